from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

import exactgame
from exactgame.rules.game_file import load_game
from exactgame.theorems import prove as prove_module

EXAMPLES = Path(__file__).parents[2] / "examples"
GAMES = sorted((Path(__file__).parent / "games").glob("*.py"))
DIAGONAL = "def stage(f, n): return [[1, 0], [0, f(n - 1)]] if n else 1\n"


@pytest.mark.parametrize("path", [*GAMES, EXAMPLES / "card_game.py"], ids=lambda path: path.stem)
def test_true_claims_are_proved(path):
    proof = exactgame.prove(game=path)
    assert (proof.verdict, proof.state, proof.closed_form) == ("proved", None, None)
    assert proof


def test_the_example_is_the_card_game(reference):
    found = exactgame.value(4, 3, game=EXAMPLES / "card_game.py")
    assert found.value.fraction == reference(4, 3)


@pytest.mark.parametrize("name", ["card_game", "inspection"])
def test_a_lemma_is_found_if_none_is_given(name):
    proof = exactgame.prove(game=replace(load_game(EXAMPLES / f"{name}.py"), lemma=None))
    assert proof.argument.induction.lemma


@pytest.mark.parametrize(
    ("name", "symbol"),
    [("ruin", "goal"), ("ruin", ["goal", "p"]), ("dice", "p"), ("corridor", "length")],
)
def test_symbols(games, name, symbol):
    assert exactgame.prove(game=games / f"{name}.py", symbol=symbol).ok


def test_a_claim_that_holds_for_part_of_an_interval(file_of):
    path = file_of("""
        def stage(f, n, p=Fraction(1, 3)): return max(p, 1 - p) * f(n - 1) if n else 1
        def closed_form(f, n, p=Fraction(1, 3)): return (1 - p) ** n
    """)
    assert exactgame.prove(game=path, symbol="p=0..1/2").ok
    found = exactgame.prove(game=path, symbol="p=0..0.5000001").counterexample
    assert found.parameters["p"] > Fraction(1, 2)
    assert exactgame.prove(game=path, set={"p": "0.6"}).state == (1,)


def test_a_remainder_of_a_loops_index(file_of):
    """Empty and divide: the mover loses if both boxes hold an odd number of chips."""
    path = file_of("""
        def stage(f, a, b):
            best = [max(-f(k, n - 1 - k) for k in range(n)) for n in (a, b) if n]
            return max(best) if best else -1
        def closed_form(f, a, b): return 1 if a % 2 or b % 2 else -1
    """)
    assert exactgame.prove(game=path).ok


def test_a_game_with_one_state():
    for claim, verdict in ((lambda f: 2, "proved"), (lambda f: 3, "refuted")):
        assert exactgame.prove(game=exactgame.Game(lambda f: 1 + f() / 2, claim)).verdict == verdict


def test_a_game_from_python():
    game = exactgame.Game(
        lambda f, n: [[1, 0], [0, f(n - 1)]] if n else 1, lambda f, n: Fraction(1, n + 1)
    )
    assert exactgame.prove(game=game).ok


@pytest.mark.parametrize(
    ("error", "state"),
    [
        ("n == 3", 3),
        ("n >= 5000", 5000),
        ("n > 10**9", 10**9 + 1),
        ("n == 123456789012", 123456789012),
        ("n * n == 10**20", 10**10),
        ("n % 1000003 == 777777", 777777),
        ("2**n > 10**60", 200),
    ],
)
def test_a_far_fault_is_found(file_of, error, state):
    claim = f"def closed_form(f, n): return Fraction(1, n + 1) + Fraction({error}, 10**40)"
    proof = exactgame.prove(game=file_of(DIAGONAL + claim))
    assert (proof.verdict, proof.state) == ("refuted", (state,))
    assert not proof
    assert next(iter(dict(proof.counterexample.numbers))) in ("the game", "the stage")


def test_a_far_refutation_says_what_was_confirmed(file_of):
    claim = "def closed_form(f, n): return Fraction(1, min(n, 10**10) + 1)"
    found = exactgame.prove(game=file_of(DIAGONAL + claim)).counterexample
    assert "could not be computed" in found.reason
    assert found.numbers[:2] == (("the stage", "1/10000000002"), ("closed form", "1/10000000001"))


def test_a_fault_at_one_far_pair(file_of):
    proof = exactgame.prove(
        game=file_of("""
            def stage(f, x, y): return f(x - 1, y) + y if x else 0
            def closed_form(f, x, y): return x * y + (x == 5000 and y == 3 * x + 1)
        """)
    )
    assert proof.state == (5000, 15001)


def test_a_pole_that_cancels_is_a_counterexample(file_of):
    claim = "def closed_form(f, n): return Fraction(n - 900, (n + 1) * (n - 900))"
    found = exactgame.prove(game=file_of(DIAGONAL + claim)).counterexample
    assert (found.state, found.numbers) == ((900,), (("the game", "1/901"),))
    assert "line 4: ZeroDivisionError" in found.reason


def test_a_negative_state_counts_only_if_play_reaches_it(file_of):
    stage = "def stage(f, n): return 1 + f(n - 2) if n > 0 else 0\n"
    assert exactgame.prove(game=file_of(stage + "def closed_form(f, n): return (n + 1) // 2")).ok
    wrong = file_of(stage + "def closed_form(f, n): return (abs(n) + 1) // 2")
    assert exactgame.prove(game=wrong).state == (-1,)


@pytest.mark.parametrize(
    ("stage", "claim"),
    [
        ("f(n + 1)", "7"),
        ("f(n - 1)", "7"),
        ("f((n + 1) % 3)", "7"),
        ("(f(n + 1) + f(n - 1)) / 2 if n else 0", "n"),
        ("max(f(n), 0)", "1"),
        ("f(n) * f(n)", "1"),
        ("1 if f(n) > 0 else 0", "1"),
        ("f(n) if n == 10**12 else 0", "0"),
    ],
)
def test_one_solution_of_many_is_not_proved(file_of, stage, claim):
    path = file_of(f"def stage(f, n): return {stage}\ndef closed_form(f, n): return {claim}")
    proof = exactgame.prove(game=path)
    assert proof.verdict == "undecided"
    assert "play is not shown to end" in proof.obstacle


@pytest.mark.parametrize(
    "claim", ["f(n)", "f(n + 1) + 0", "f(n) if n == 10**9 else Fraction(1, n + 1)"]
)
def test_a_closed_form_cannot_borrow_the_value(file_of, claim):
    assert not exactgame.prove(game=file_of(f"{DIAGONAL}def closed_form(f, n): return {claim}"))


def test_a_false_lemma_is_named(file_of):
    claim = "def closed_form(f, n): return Fraction(1, n + 1)\n"
    lemma = "def lemma(f, n): return f(n) > Fraction(1, 10**6)"
    proof = exactgame.prove(game=file_of(DIAGONAL + claim + lemma))
    assert (proof.verdict, proof.obstacle) == ("undecided", "the lemma is false at (999999)")
    with pytest.raises(exactgame.InputError, match=r"lemma\(f, n\)"):
        exactgame.prove(game=file_of(DIAGONAL + claim + "lemma = 'a word'"))


def test_what_cannot_be_read_is_undecided_or_refuted(file_of):
    text = """
        def stage(f, n): return int(isinstance(n, int) and n > {})
        def closed_form(f, n): return 0
    """
    assert exactgame.prove(game=file_of(text.format(100))).state == (101,)
    proof = exactgame.prove(game=file_of(text.format(10**9)))
    assert proof.obstacle.endswith("line 3: cannot read a call of `isinstance`")


def test_a_stage_that_raises_is_bad_input(file_of):
    path = file_of("def stage(f, n): return 0 // (n - 10**6)\ndef closed_form(f, n): return 0")
    with pytest.raises(exactgame.InputError, match=r"line 3, at state \(1000000\): ZeroDivision"):
        exactgame.prove(game=path)


def test_formulas_that_misread_the_functions_are_caught(file_of, monkeypatch):
    true = load_game(file_of(DIAGONAL + "def closed_form(f, n): return Fraction(1, n + 1)"))
    false = load_game(file_of(DIAGONAL + "def closed_form(f, n): return Fraction(1, n % 9 + 1)"))
    read = prove_module.read_formula
    swapped = {false.closed_form: true.closed_form}
    monkeypatch.setattr(prove_module, "read_formula", lambda f, *a: read(swapped.get(f, f), *a))
    monkeypatch.setattr(prove_module._Prover, "_compare", lambda *_: None)
    assert exactgame.prove(game=false).state == (9,)


def test_a_search_stops_when_its_time_is_up(games, monkeypatch):
    monkeypatch.setattr(prove_module, "SECONDS", 0)
    assert exactgame.prove(game=games / "points.py").obstacle.endswith("the time ran out")


def test_a_power_with_too_many_terms_is_not_multiplied_out(file_of):
    path = file_of("""
        def stage(f, a, b, c, d, e): return 1 if a < 100 else (a + b + c + d + e + 1) ** 150
        def closed_form(f, a, b, c, d, e): return 1
    """)
    assert exactgame.prove(game=path).verdict == "refuted"


def test_a_state_of_thousands_of_digits_refutes():
    game = exactgame.Game(lambda f, n: int(n == 10**5000), lambda f, n: 0)
    assert f"At (1{'0' * 5000})" in exactgame.prove(game=game, format="text").replace("\n", " ")


def test_a_range_too_long_for_len_is_declined():
    game = exactgame.Game(lambda f, n: range(0, 10**30, 2)[n], lambda f, n: 2 * n)
    assert "a range this long" in exactgame.prove(game=game).obstacle
