"""`--inputs`: a problem's own tests, read by the game file's `answer`."""

import sys
import weakref
from fractions import Fraction
from itertools import product
from math import prod
from pathlib import Path
from xml.etree import ElementTree

import pytest

import exactgame
from exactgame.numbers.text import format_decimal

PRIME = 998244353
COINS = """
def stage(f, tossed, heads, p=(), margin=0):
    if tossed == len(p):
        return int(2 * heads > len(p) + margin)
    return p[tossed] * f(tossed + 1, heads + 1) + (1 - p[tossed]) * f(tossed + 1, heads)

def answer(game, text):
    _, chances, _ = text.split("\\n")
    f = game(p=[Fraction(word) for word in chances.split()])
    return RESULT
"""
# AtCoder's three samples for Coins, with the answers 0.612, 0.5 and 0.3821815872.
SAMPLES = {"a": "3\n0.30 0.60 0.80\n", "b": "1\n0.50\n", "c 1": "5\n0.42 0.01 0.42 0.99 0.42\n"}


def majority(text):
    """By listing every outcome."""
    p = [Fraction(word) for word in text.split()[1:]]
    outcomes = (o for o in product((0, 1), repeat=len(p)) if 2 * sum(o) > len(p))
    return sum(prod(c if up else 1 - c for c, up in zip(p, o, strict=True)) for o in outcomes)


def residue(number, prime=PRIME):
    return number.numerator * pow(number.denominator, -1, prime) % prime


def files_in(folder):
    return {path.name: path.read_text() for path in Path(folder).iterdir() if path.suffix != ".in"}


@pytest.fixture
def problem(game):
    def write(result="f(0, 0)", tests=SAMPLES):
        path = game(COINS.replace("RESULT", result))
        Path("t").mkdir(exist_ok=True)
        for name, text in tests.items():
            Path(f"t/{name}.in").write_bytes(text if isinstance(text, bytes) else text.encode())
        return {"game": path, "inputs": "t"}

    return write


def program(source):
    Path("solver.py").write_text(source)
    return [sys.executable, "-S", "solver.py"]


def test_answers_are_written_beside_the_inputs(cli, problem):
    problem()
    Path("t/._a.in").write_bytes(b"\0\5\26\7")
    outcome = cli("cases", "--inputs", "t", "--game", "game.py")
    assert (outcome.status, outcome.out) == (0, "Wrote 3 cases to t: a.out to c 1.out\n")
    assert files_in("t") == {
        "a.out": "0.61200000000000000000\n",
        "b.out": "0.50000000000000000000\n",
        "c 1.out": "0.38218158720000000000\n",
    }


def test_another_folder_gets_the_inputs_too(problem):
    written = exactgame.cases("data/secret", layout="kattis", **problem(tests={"x": b"1\r\n1"}))
    assert [(p.as_posix(), p.read_bytes()) for p in written.files] == [
        ("data/secret/x.in", b"1\r\n1"),
        ("data/secret/x.ans", b"1\n"),
    ]
    assert files_in("t") == {}


@pytest.mark.parametrize(
    "saved", [b"1\r\n0.25\r\n", b"1\n0.25", b"\xef\xbb\xbf1\n0.25\n", "1\r\n0.25".encode("utf-16")]
)
def test_answer_gets_clean_text_and_a_program_the_bytes(problem, saved):
    echo = f"import sys; print(0.25 * (sys.stdin.buffer.read() == {saved!r}))"
    report = exactgame.check(**problem(tests={"x": saved}), run=program(echo))
    assert report.ok
    assert ("byte-order mark" in "".join(report.notes)) == (saved[0] > 127)


@pytest.mark.parametrize(
    ("result", "text"),
    [
        ("f(0, 0), 1 - f(0, 0), 7", "0.61200000000000000000 0.38800000000000000000 7\n"),
        ("[[3], (f(1, 1) / f(1, 0), -1)]", "3\n1.91666666666666666667 -1\n"),
        ("sum(f(2, k) for k in range(3))", "1.80000000000000000000\n"),
        ("int(f(0, 0) > game(p=[1])(0, 0)), max(f(0, 0), 1)", "0 1\n"),
        ("f(0, 0) / 10**30", f"0.{'0' * 30}612{'0' * 17}\n"),
    ],
)
def test_answer_may_calculate_and_return_several_numbers(problem, result, text):
    exactgame.cases(**problem(result, {"a": SAMPLES["a"]}))
    assert files_in("t") == {"a.out": text}


LONG = {"long": "7\n" + " ".join(f"1/{10**9 + k}" for k in range(7)) + "\n"}


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        ("f(0, 0) * 10**60", majority(LONG["long"]) * 10**60),  # more bits
        ("1 / f(0, 0)", 1 / majority(LONG["long"])),  # a divisor that first looks like 0
        ("Fraction(1 + (f(0, 0) == f(0, 0) * 3 / 3), 7)", Fraction(2, 7)),  # only as fractions
    ],
    ids=["bits", "divisor", "tie"],
)
def test_answer_is_run_again_while_something_is_undecided(problem, result, expected):
    exactgame.cases("real", **problem(result, LONG))
    assert files_in("real") == {"long.out": format_decimal(expected, 20) + "\n"}
    exactgame.cases("mod", mod=PRIME, **problem(result, LONG))
    assert files_in("mod") == {"long.out": f"{residue(expected)}\n"}


def test_the_digits_of_a_negligible_answer_are_not_sought(problem):
    written = exactgame.cases(**problem("f(0, 0) / 10**200, f(0, 0) / 10**400", LONG))
    resolved, negligible = files_in("t")["long.out"].split()
    assert abs(Fraction(resolved) * 10**200 / majority(LONG["long"]) - 1) < 1e-19
    assert (negligible, "At t/long.in, a number is 0 or tiny" in written.notes[0]) == ("0", True)


def test_a_multiple_of_the_prime_may_cancel_in_answer(problem):
    tests = {"x": "1\n1/7\n"}
    exactgame.cases(mod=7, **problem("21 * f(0, 0)", tests))
    assert files_in("t") == {"x.out": "3\n"}
    with pytest.raises(exactgame.InputError, match=r"t/x\.in: game\.py, line 10: 7 divides"):
        exactgame.cases("other", mod=7, **problem("f(0, 0)", tests))


def test_set_gives_the_parameters_that_answer_does_not(problem):
    exactgame.cases(set={"margin": 2, "p": [1]}, **problem(tests={"a": SAMPLES["a"]}))
    assert files_in("t") == {"a.out": "0.14400000000000000000\n"}


@pytest.mark.parametrize("mod", [None, PRIME])
def test_a_game_is_freed_before_the_next_input(problem, mod):
    class Chances(list):
        pass

    earlier = []

    def answer(game, text):
        assert not any(kept() is not None for kept in earlier)
        earlier.append(weakref.ref(p := Chances([Fraction(1, 3)])))
        return game(p=p)(1)

    problem()
    game = exactgame.Game(lambda f, n, p=(): p[0] * f(n - 1) if n else 1, answer=answer)
    exactgame.cases(inputs="t", game=game, mod=mod)
    assert len(earlier) == 3


@pytest.mark.parametrize(
    ("result", "message"),
    [
        ("1 / Fraction(len(text) - 17)", "t/a.in: game.py, line 10: ZeroDivisionError"),
        ("0.5", "t/b.in: game.py, line 10: the float 0.5 is not exact"),
        ("None", "t/b.in: game.py, line 10: answer must return a number"),
        ("[]", "answer must return a number"),
        ("'Yes'", "line 10: expected an int or a Fraction, not str"),
        ("float(f(0, 0))", "What f returns is no float"),
        ("f(0)", "t/b.in: game.py, line 10: a state of game.py has 2 coordinate(s)"),
        ("game(q=1)", "line 10: q: stage has no such parameter"),
        ("game(p=[0.5])(0, 0)", "t/b.in: game.py, line 10: game.py, line 5, at state (0, 0)"),
        ("f(2, 0)", "line 5, at state (2, 0): IndexError"),
    ],
)
def test_an_error_names_the_input_and_the_line_and_writes_nothing(cli, problem, result, message):
    problem(result)
    outcome = cli("cases", "out", "--inputs", "t", "--game", "game.py")
    assert (outcome.status, message in outcome.err) == (2, True), outcome.err
    assert not Path("out").exists()


@pytest.mark.parametrize("step", ["game(p=[0.5])(0, 0)", "float(f(0, 0))", "f(0, 0) * 0.5"])
def test_a_handler_in_answer_cannot_hide_an_error(cli, game, problem, step):
    problem()
    game(COINS.replace("return RESULT", f"try:\n        return {step}\n    except: return 0"))
    assert cli("cases", "--inputs", "t", "--game", "game.py").status == 2


def test_an_answer_that_changes_is_refused(game, problem):
    problem(tests=LONG)
    game(COINS.replace("RESULT", "f(0, 0) * 10**60 + CALLS.pop()") + "CALLS = [0, 10**40]")
    with pytest.raises(exactgame.InputError, match="another result for the same test"):
        exactgame.cases(inputs="t", game="game.py")


def test_no_answer_file_is_overwritten(cli, problem):
    problem()
    Path("t/b.out").write_text("mine")
    outcome = cli("cases", "t", "--inputs", "t", "--game", "game.py")
    assert (outcome.status, files_in("t")) == (2, {"b.out": "mine"})
    assert "t/b.out exists" in outcome.err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("cases", "name the folder DIR"),
        ("cases --inputs t", "--inputs needs --game"),
        ("cases --inputs t --game game.py --max 3", "drop --max"),
        ("cases --inputs . --game game.py", "has no .in files; give the folder that holds them"),
        ("cases --inputs t/a.in --game game.py", "--inputs takes a folder of tests; t/a.in"),
        ("check --run true --inputs t --game game.py --batch", "drop --batch"),
        ("check t/a.in --inputs t --game game.py", "drop FILE"),
        ("check --run true --inputs t --game game.py --junit t/a.in", "would be overwritten"),
    ],
)
def test_options_that_do_not_fit_are_refused(cli, problem, line, message):
    problem()
    outcome = cli(*line.split())
    assert (outcome.status, message in outcome.err) == (2, True), outcome.err


@pytest.mark.parametrize("own", ["answer = 42", "def answer(n): return 42"])
def test_a_file_may_use_the_name_for_its_own_purpose(cli, game, problem, own):
    problem()
    game(f"{own}\ndef stage(f, n, k=1): return k")
    assert cli("value", 0, "--game", "game.py", "--set", "k=5").out == "f(0) = 5\n"
    assert "needs def answer(game, text)" in cli("cases", "--inputs", "t", "--game", "game.py").err


def test_a_right_solver_passes(problem):
    report = exactgame.check(run=lambda text: float(majority(text)), **problem())
    assert (report.ok, report.checked, report.max_error < 1e-15) == (True, 3, True)
    report = exactgame.check(run=lambda text: residue(majority(text)), mod=PRIME, **problem())
    assert report.ok


def test_a_wrong_number_fails_its_input_once(problem):
    def solver(text):
        true = majority(text)
        return (true, 1 - true, 1) if text[0] == "1" else (true, true, 2)

    report = exactgame.check(run=solver, **problem("f(0, 0), 1 - f(0, 0), 1"))
    assert (report.ok, report.checked, report.failed) == (False, 3, 2)
    assert [(f.state, f.column, f.expected) for f in report.failures] == [
        (("t/a.in",), "number 2 of 3", Fraction("0.388")),
        (("t/c 1.in",), "number 2 of 3", Fraction("0.6178184128")),
    ]
    assert (report.max_error, report.worst_state) == (1, ("t/a.in",))
    assert report.error_map.failed.tolist() == [False, True, True]


@pytest.mark.parametrize("given", [(), (1,), (1, 2, 3), (1, "two"), (1, float("nan"))])
def test_an_answer_of_another_length_is_malformed(problem, given):
    report = exactgame.check(run=lambda _: given, **problem("1, 2"))
    assert report.reasons == {"malformed": 3}


def test_the_tolerance_is_met_exactly(problem):
    tests, true = problem("f(0, 0) * 10**40", LONG), majority(LONG["long"]) * 10**40
    edge = true * (1 + Fraction(1, 1000))
    assert exactgame.check(run=lambda _: edge, relative="1e-3", **tests).ok
    beyond = exactgame.check(run=lambda _: edge + Fraction(1, 10**90), relative="1e-3", **tests)
    assert beyond.reasons == {"wrong": 1}


def test_the_report_names_the_smallest_failing_input_and_its_replay(cli, problem):
    problem()
    program("n = input()\nassert n != '3'\nprint({'1': 0.5, '5': 0.38}[n])")
    run = f"{sys.executable} -S solver.py"
    line = ["check", "--run", run, "--inputs", "t", "--game", "game.py", "--junit", "r.xml"]
    outcome = cli(*line)
    assert outcome.status == 1
    assert "2 of 3 inputs failed (1 wrong, 1 crashed)" in outcome.out
    assert "Smallest failing input t/a.in: crashed\n  expected  0.612" in outcome.out
    assert f"replay    {run} < t/a.in\n" in outcome.out
    names = [case.get("name") for case in ElementTree.parse("r.xml").iter("testcase")]
    assert names == ["all inputs", "input t/a.in", "input t/c 1.in"]
    found = cli(*line, "--json").json
    assert (found["inputs"], found["failures"][1]["state"]) == ("t", ["t/c 1.in"])


def test_a_program_may_print_many_lines(problem):
    tests = problem("[[k] for k in range(500)]", {"b": SAMPLES["b"]})
    assert exactgame.check(run=program("for k in range(500): print(k)"), **tests).ok


def test_a_hopeless_solver_is_stopped(problem):
    report = exactgame.check(run=lambda _: 1 / 0, **problem(tests=dict.fromkeys(range(25), "1\n1")))
    assert (report.checked, report.skipped) == (20, 5)
    assert report.stopped == "20 inputs in a row got no number"


def test_the_usual_mistakes_are_diagnosed(problem):
    tests = problem(tests={k: f"3\n0.{k}1 1/7 0.8\n" for k in range(8)})
    short = exactgame.check(run=lambda text: f"{float(majority(text)):.4f}", **tests)
    assert "rounded to 4 decimals" in short.diagnosis[0]
    other = exactgame.check(run=lambda t: residue(majority(t), 10**9 + 7), mod=PRIME, **tests)
    assert "right modulo 1000000007" in other.diagnosis[0]
