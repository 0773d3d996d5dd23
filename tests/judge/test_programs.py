"""Programs that misbehave. At (0, 0), the only state of --max 0, the right answer is 1."""

import os
import shlex
import signal
import subprocess
import sys

import pytest

from exactgame.commands.check import check
from exactgame.errors import InputError

# Right up to --max 1: f is 1 where y = 0, and 1/2 at (0, 1) and (1, 1).
ANSWER = '[ "$y" = 0 ] && echo 1 0 || echo 0.5 0.5'
LOOP = f"while read x y; do {ANSWER}; done"


def sh(script):
    return ["sh", "-c", script]


def verdicts(report):
    return [(failure.state, failure.reason) for failure in report.failures]


@pytest.mark.parametrize("batch", [False, True])
@pytest.mark.parametrize(
    "script",
    [
        "echo 1",  # never reads its input
        "printf '1 0'",
        r"printf '\357\273\2771.0E0\t0/7\r\n\r\n'",
        "head -c 755000 /dev/zero >&2; echo 1 0",
        "exec 0<&- 2>&-; echo 1",
    ],
)
def test_right_answers_in_any_dress_pass(script, batch):
    assert check(run=sh(script), max=0, batch=batch).ok


@pytest.mark.parametrize("batch", [False, True])
@pytest.mark.parametrize(
    ("script", "reason", "detail"),
    [
        ("echo 1 0; echo oops >&2; exit 3", "crashed", "status 3; standard error ends with 'oops'"),
        ("kill -KILL $$", "crashed", "signal 9"),
        ("echo nan", "malformed", "'nan'"),
        ("echo 1 inf", "malformed", "'1 inf'"),
        ("echo 1 0 0", "malformed", "one or two"),
        ("echo 1/0", "malformed", "'1/0'"),
        ("echo 1e99999999", "malformed", "1e99999999"),
        (r"printf '\377\033[2J\n'", "malformed", r"\x1b[2J"),
        ("yes 1 0", "malformed", "output"),
        ("yes ''", "malformed", "too much output"),
        ("cat /dev/zero", "malformed", "too much output"),
        ("echo 1 1", "wrong", ""),
        ("echo 1e400", "wrong", ""),
    ],
)
def test_each_failure_has_its_reason(script, reason, detail, batch):
    report = check(run=sh(script), max=0, batch=batch)
    assert verdicts(report) == [((0, 0), reason)]
    assert detail in report.failures[0].detail


@pytest.mark.parametrize("batch", [False, True])
@pytest.mark.parametrize("script", ["echo 1 0; sleep 60", "exec >&- 2>&-; sleep 60", "yes >&2"])
def test_a_program_that_never_ends_times_out(script, batch):
    assert verdicts(check(run=sh(script), max=0, timeout=0.1, batch=batch)) == [((0, 0), "timeout")]


def test_silence_is_no_answer():
    assert verdicts(check(run="true", max=0)) == [((0, 0), "malformed")]
    assert verdicts(check(run="true", max=0, batch=True)) == [((0, 0), "missing")]


class Witness:
    """A pipe that a solver's child holds open, so that its end of file proves the child dead."""

    def __init__(self, folder):
        path = folder / "witness"
        os.mkfifo(path)
        self.descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        self.spawn = f"exec 3>{shlex.quote(str(path))}; sleep 60 & echo >&3"

    def read(self):
        try:
            return os.read(self.descriptor, 4096)
        except BlockingIOError:
            return None


@pytest.fixture
def witness(tmp_path):
    witness = Witness(tmp_path)
    yield witness
    os.close(witness.descriptor)


@pytest.mark.parametrize("batch", [False, True])
@pytest.mark.parametrize(
    ("then", "timeout", "reasons"),
    [("echo 1", 30, []), ("wait", 0.5, ["timeout"]), ("yes", 30, ["malformed"])],
)
def test_no_child_outlives_its_run(witness, eventually, then, timeout, reasons, batch):
    report = check(run=sh(f"{witness.spawn}; {then}"), max=0, timeout=timeout, batch=batch)
    assert list(report.reasons) == reasons
    assert witness.read(), "the child never started"
    assert eventually(lambda: witness.read() == b"")


def test_ending_early_kills_the_runs_under_way(witness, eventually):
    # The 21 smallest states fail at once, and the later ones hang.
    script = f"read x y; {witness.spawn}; [ $((x + y)) -le 5 ] || wait"
    report = check(run=sh(script), max=30, timeout=60, jobs=8)
    assert (report.ok, report.checked, report.failed, report.skipped) == (False, 20, 20, 941)
    assert report.failures[0].state == (0, 0)
    assert eventually(lambda: witness.read() == b"")


@pytest.mark.parametrize(("number", "mode"), [(signal.SIGINT, []), (signal.SIGTERM, ["--batch"])])
def test_a_signal_to_the_judge_kills_the_solver(witness, eventually, number, mode):
    solver = shlex.join(sh(f"{witness.spawn}; wait"))
    with subprocess.Popen(
        [sys.executable, "-m", "exactgame", "check", "--run", solver, "--timeout", "60", *mode],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a runner may ignore it
    ) as judge:
        assert eventually(witness.read)
        judge.send_signal(number)
        assert judge.wait(30) == 128 + number
    assert eventually(lambda: witness.read() == b"")


def test_hanging_everywhere_ends_early():
    report = check(run="sleep 60", timeout=0.05)
    assert (report.reasons, report.stopped) == ({"timeout": 4}, "4 states timed out")


def test_runs_overlap(tmp_path):
    # Each of the four runs waits until all have started.
    meet = 'touch "$0/$x$y"; until [ $(ls "$0" | wc -l) -eq 4 ]; do sleep 0.01; done'
    assert check(run=[*sh(f"read x y; {meet}; {ANSWER}"), tmp_path], max=1, jobs=4).ok


def test_the_smallest_failure_comes_first_even_if_it_ends_last():
    report = check(run=sh('read x y; [ "$x$y" = 00 ] && sleep 0.2; echo 7'), max=1, jobs=4)
    assert [state for state, _ in verdicts(report)] == [(0, 0), (0, 1), (1, 0), (1, 1)]


@pytest.mark.parametrize("script", ["sed s/.*/7/", "sed s/.*/7/ | sort"])
def test_a_batch_larger_than_any_pipe_does_not_deadlock(script):
    assert check(run=sh(script), max=150, batch=True).reasons == {"wrong": 151**2}


def test_a_batch_that_stops_half_way():
    quits = check(run=sh(f"{LOOP} | head -n 2"), max=1, batch=True)
    assert verdicts(quits) == [((1, 0), "missing"), ((1, 1), "missing")]
    # The line that the crash cut short is not taken for an answer.
    crashes = check(run=sh("printf '1 0\\n0.'; exit 1"), max=1, batch=True)
    assert (verdicts(crashes), crashes.skipped) == ([((0, 1), "crashed")], 2)


def test_a_batch_with_too_few_or_too_many_lines_is_told_so():
    assert check(run=sh(LOOP), max=1, batch=True).ok
    assert "drop --batch" in check(run="echo 1", max=1, batch=True).diagnosis[0]
    extra = check(run=sh(f"{LOOP}; echo done"), max=1, batch=True)
    assert verdicts(extra) == [((1, 1), "malformed")]
    assert extra.diagnosis[0].startswith("Extra lines")


def test_the_replay_can_be_pasted(paste):
    report = check(run=sh("read x y; echo \"0.$y\"'5'"), max=1)
    assert paste(report.replay).stdout.strip() == report.failures[0].received == "0.05"


def test_a_failure_that_needs_the_whole_batch_is_replayed_with_it(paste):
    report = check(run=sh(f"read x y; {ANSWER}; sed s/.*/7/"), max=1, batch=True)
    replayed = paste(report.replay)
    assert replayed.returncode == 1
    assert "Smallest failing state (0, 1): wrong" in replayed.stdout
    assert "Check again without --batch" in replayed.stdout


def test_no_shell_reads_the_command():
    assert "'$HOME'" in check(run="echo $HOME", max=0).failures[0].detail


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("./absent", "cannot start './absent'"),
        ("solver.txt", "write ./solver.txt"),
        ("./solver.txt", "make it executable"),
        (" ", "empty"),
        ("echo 'open", "no closing quotation"),
        ("cat < solver.txt", "without a shell"),
    ],
)
def test_a_command_that_cannot_start_is_a_usage_error(command, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "solver.txt").touch()
    with pytest.raises(InputError, match=message):
        check(run=command, max=1)
