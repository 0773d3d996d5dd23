"""The command line as a process: refusals, imports, signals and pipes."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

import exactgame

EXACTGAME = [sys.executable, "-m", "exactgame"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("value -1 2", "x must be 0 or more"),
        ("value 1.5 2", "'1.5' is not a whole number"),
        ("value 1", "two numbers"),
        ("value 20001 2", "x is past the limit: it can be at most 20,000"),
        (f"value {'9' * 5000} 2", "past every limit"),
        ("value 1 1 --digits -1", "--digits must be 0 or more"),
        ("value 1 1 --digits 100001", "at most 100,000"),
        ("value 1 1 --max-digits 0", "--max-digits must be 1 or more"),
        ("verify --max -1", "--max must be 0 or more"),
        ("verify --max 10001", "at most 10,000"),
        ("verify --tolerance 1e-99999999", "exponent"),
        ("verify --precision half", "is not one of"),
        ("table --max 0 --of call", "give --max 1 or more"),
        ("table --max 5000", "use --format csv or json"),
        ("table --format latex --digits 500", "at most 100 --digits"),
        ("table --json --format csv", "contradicts"),
        ("table --max 1 -o no/such/folder.csv", "cannot write no/such/folder.csv"),
        ("table --of bluff --game any.py", "for the card game"),
        ("explain 3", "two numbers"),
        ("shuffle", "No such command"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_usage_is_refused_in_a_line_or_two(cli, arguments, cause):
    outcome = cli(*arguments.split())
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err
    assert outcome.err.count("\n") <= 2


def test_each_command_has_help_and_a_function(cli):
    listed = cli("--help").out.partition("Commands:")[2].splitlines()[1:]
    assert len(listed) == 11
    for name in (line.split()[0] for line in listed):
        assert cli(name, "--help").out.startswith(f"Usage: exactgame {name}")
        assert getattr(exactgame, name).__doc__
    assert all(hasattr(exactgame, name) for name in exactgame.__all__)


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [("--help", {"sympy", "numpy", "flint", "rich"}), ("value 5 5", {"sympy", "numpy", "rich"})],
)
def test_quick_commands_load_nothing_heavy(arguments, unwanted):
    command = [sys.executable, "-X", "importtime", *EXACTGAME[1:], *arguments.split()]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in loaded
    assert loaded & unwanted == set()


def test_forked_checks_report_what_one_process_does():
    command = [*EXACTGAME, "verify", "--max", "4", "--precision", "float32", "--json"]
    forked = subprocess.run(command, capture_output=True, text=True)
    checks = exactgame.verify(max=4, precision="float32").checks
    assert (forked.returncode, forked.stderr) == (1, "")
    found = [(c["name"], c["ok"], c["states"]) for c in json.loads(forked.stdout)["checks"]]
    assert found == [(check.name, check.ok, check.states) for check in checks]


@posix_only
def test_a_closed_pipe_ends_quietly():
    command = [*EXACTGAME, "table", "--max", "1000", "--format", "csv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"x,y,value,fraction\n"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@posix_only
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM"])
@pytest.mark.parametrize("arguments", ["verify --max 10000", "table --max 5000 -o out.csv"])
def test_long_work_shows_progress_and_stops_cleanly(tmp_path, arguments, stop):
    screen, terminal = os.openpty()
    process = subprocess.Popen(
        [*EXACTGAME, *arguments.split()],
        cwd=tmp_path,
        env={**os.environ, "TERM": "xterm"},
        stderr=terminal,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(terminal)
    shown = b""
    with os.fdopen(screen, "rb", buffering=0) as output:
        while b"%" not in shown:
            shown += output.read(4096)
        os.killpg(process.pid, getattr(signal, stop))  # as a terminal does: the whole group
        with suppress(OSError):  # how Linux ends a terminal's output
            while chunk := output.read(4096):
                shown += chunk
    assert process.wait() == 128 + getattr(signal, stop)
    assert b"Traceback" not in shown
    assert list(tmp_path.iterdir()) == []
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)


@pytest.mark.parametrize("command", ["verify --junit", "table -o", "check --run true --junit"])
def test_an_output_never_replaces_the_game(cli, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    game, source = tmp_path / "game.py", "def stage(f, n):\n    return n\n"
    game.write_text(source)
    outcome = cli(*command.split(), "game.py", "--game", game, "--max", 1)
    assert game.read_text() == source
    assert outcome.status == 2
    assert "would be overwritten" in outcome.err


def test_redirected_output_is_utf8_whatever_the_locale():
    command = [sys.executable, "-m", "exactgame", "table", "--max", "5", "--format", "markdown"]
    printed = subprocess.check_output(command, env={**os.environ, "PYTHONIOENCODING": "cp1252"})
    assert "≈0.5388".encode() in printed


@pytest.mark.parametrize("call", ["value(3, 3)", "table(max=3)"])
def test_the_card_game_starts_without_the_engine_a_solver_or_a_reader(call):
    script = f"import sys, exactgame; exactgame.{call}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "exactgame.guess_it.values" in loaded
    assert "exactgame.engine" not in loaded
    assert "exactgame.matrix.solver" not in loaded
    assert "exactgame.formats.source" not in loaded


def test_a_bug_of_ours_is_no_verdict():
    planted = "import exactgame.cli.main as cli; cli.run = lambda arguments: 1 / 0; cli.main()"
    ended = subprocess.run([sys.executable, "-c", planted], capture_output=True, text=True)
    assert ended.returncode == 70
    assert "ZeroDivisionError" in ended.stderr
