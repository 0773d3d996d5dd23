"""A stream that cannot be written gives no traceback, and no status that looks like a verdict."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")

PASSES, FAILS, REFUSED = "certify game.csv right.json", "certify game.csv wrong.json", "value 1"
CHATTY = "value 1 --game chatty.py"
FILES = {
    "game.csv": "1,0\n0,1\n",
    "right.json": '{"row": [0.5, 0.5], "column": [0.5, 0.5]}',
    "wrong.json": '{"row": [1, 0], "column": [0.5, 0.5]}',
    "chatty.py": "def stage(f, n):\n    print('at', n)\n    return 7\n",
}


@pytest.fixture
def shell(tmp_path):
    """Run a command line with its redirections. `>&0` is a pipe whose reader has left."""
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    reader, writer = os.pipe()
    os.close(reader)

    def run(line, unbuffered=""):
        return subprocess.run(
            ["sh", "-c", f'"$0" -m exactgame {line}', sys.executable],
            cwd=tmp_path,
            env={**os.environ, "PYTHONUNBUFFERED": unbuffered},
            stdin=writer,
            capture_output=True,
            text=True,
        )

    yield run
    os.close(writer)


@pytest.mark.parametrize("line", [PASSES, FAILS, "table --max 1 --format csv", "--help"])
@pytest.mark.parametrize(
    ("redirection", "status", "message"),
    [
        (">&-", 2, "exactgame: cannot write to standard output: Bad file descriptor\n"),
        (">/dev/full", 2, "exactgame: cannot write to standard output: No space left on device\n"),
        (">&0", 141, ""),
    ],
)
def test_a_lost_result_is_no_verdict(shell, line, redirection, status, message):
    ended = shell(f"{line} {redirection}")
    assert (ended.returncode, ended.stderr) == (status, message)


@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full", "2>&0"])
@pytest.mark.parametrize(("line", "status"), [(PASSES, 0), (FAILS, 1), (REFUSED, 2), (CHATTY, 0)])
def test_lost_messages_change_no_status(shell, line, redirection, status):
    ended = shell(f"{line} {redirection}")
    assert (ended.returncode, bool(ended.stdout)) == (status, status != 2)


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("redirection", [">&- 2>&-", ">/dev/full 2>&1"])
def test_both_streams_lost(shell, redirection, unbuffered):
    assert shell(f"{PASSES} {redirection}", unbuffered).returncode == 2


def test_a_command_that_prints_nothing_needs_no_streams(shell, tmp_path):
    assert shell("table --max 1 -o out.csv <&- >&- 2>&-").returncode == 0
    assert (tmp_path / "out.csv").read_text().count("\n") == 5
