from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest

from exactgame.commands.cases import cases
from exactgame.errors import InputError
from exactgame.guess_it.sample import contest_sample
from exactgame.rules.game import Game


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.mark.parametrize(("layout", "suffix"), [("oj", ".out"), ("kattis", ".ans")])
def test_each_layout(cli, tmp_path, layout, suffix):
    assert cli("cases", tmp_path / "a" / "b", "--layout", layout, "--max", 2).status == 0
    files = contents(tmp_path / "a" / "b")
    assert len(files) == 18
    assert files["9-2-2.in"] == "2 2\n"
    assert files[f"9-2-2{suffix}"] == "0.55555555555555555556 0.44444444444444444444\n"  # 5/9


def test_the_default_is_the_sample_that_check_asks(cli, tmp_path):
    written = cli("cases", tmp_path, "--json").json
    assert written["cases"] == contest_sample().count
    assert written["files"] == sorted(map(str, tmp_path.iterdir()))
    # f(1000, 1000) = 0.500484359201440917577566..., computed apart from this package.
    assert Path(written["files"][-1]).read_text().startswith("0.50048435920144091758 0.4995")


def test_a_users_game_has_the_value_only(tmp_path, three_piles):
    written = cases(tmp_path / "cases", max=1, game=three_piles)
    assert [path.read_text() for path in written.files[-2:]] == [
        "1 1 1\n",
        "1.83333333333333333333\n",
    ]


@pytest.mark.parametrize(
    ("options", "answer"),
    [
        ("--answer value", "0.55555555555555555556"),
        ("--mod 7", "6 2"),  # 9·6 = 5 and 9·2 = 4, modulo 7
        ("--mod 7 --answer value", "6"),
    ],
)
def test_forms_of_the_answer(cli, tmp_path, options, answer):
    (tmp_path / "states.txt").write_text("2 2\n0 1\n2 2\n")
    cli("cases", tmp_path / "test", "--states", tmp_path / "states.txt", *options.split())
    files = contents(tmp_path / "test")
    assert (len(files), files["1-0-1.in"], files["2-2-2.out"]) == (4, "0 1\n", f"{answer}\n")


def test_a_sample_of_a_range_past_64_bits_with_a_parameter(tmp_path):
    game = Game(lambda f, n, step=1: n * step)
    written = cases(tmp_path, max=10**30, sample=2, game=game, set={"step": 2}, answer="pair")
    assert written.states == ((0,), (10**30,))
    assert list(map(Fraction, written.files[-1].read_text().split())) == [
        2 * 10**30,
        1 - 2 * 10**30,
    ]
    assert repr(written) == f"<CaseFiles: 2 in {str(tmp_path)!r}>"
    assert "Wrote 2 cases" in written._repr_html_()


def test_a_small_default_range_is_pointed_out(cli, tmp_path, three_piles):
    assert "only up to 9" in cli("cases", tmp_path / "a", "--game", three_piles, "--sample", 3).out
    assert "only" not in cli("cases", tmp_path / "b", "--game", three_piles, "--max", 1).out


def test_no_case_is_written_if_one_has_no_residue(cli, tmp_path):
    outcome = cli("cases", tmp_path / "test", "--max", 2, "--mod", 3)  # f(0, 2) = 1/3
    assert (outcome.status, list(tmp_path.iterdir())) == (2, [])


def test_nothing_is_overwritten(cli, tmp_path):
    (tmp_path / "4-1-1.out").write_text("mine")
    outcome = cli("cases", tmp_path, "--max", 1)
    assert outcome.status == 2
    assert "4-1-1.out exists" in outcome.err
    assert contents(tmp_path) == {"4-1-1.out": "mine"}


@pytest.mark.parametrize(
    ("trouble", "raised"),
    [(OSError(28, "No space left"), InputError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_failure_half_way_leaves_nothing(tmp_path, monkeypatch, trouble, raised):
    real_open = Path.open

    def failing_open(path, *arguments, **options):
        if path.name == "3-1-0.out":
            raise trouble
        return real_open(path, *arguments, **options)

    monkeypatch.setattr(Path, "open", failing_open)
    with pytest.raises(raised):
        cases(tmp_path / "new" / "cases", max=1)
    assert list(tmp_path.iterdir()) == []


def test_refusals(cli, tmp_path):
    (tmp_path / "file").touch()
    assert "cannot create" in cli("cases", tmp_path / "file", "--max", 0).err
    assert "20,000 cases" in cli("cases", tmp_path, "--max", 1000).err
    with pytest.raises(InputError, match="oj or kattis"):
        cases(tmp_path, layout="polygon")
    with pytest.raises(InputError, match="pair or value"):
        cases(tmp_path, answer="both")
    assert "must be a prime" in cli("cases", tmp_path, "--mod", 1000000008).err


def answer_file(folder, stage, state, **options):
    return cases(folder, states=[state], game=Game(stage), **options).files[1].read_text().split()


# 3^-50 = 1.392955569098538346336...e-24
THIRD_TO_THE_50 = "0." + "0" * 23 + "13929555690985383463"


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (Fraction(1, 3**50), [THIRD_TO_THE_50, "1.00000000000000000000"]),
        (1 - Fraction(1, 3**50), ["1.00000000000000000000", THIRD_TO_THE_50]),
        (-Fraction(1, 3**50), [f"-{THIRD_TO_THE_50}", "1.00000000000000000000"]),
        (Fraction(1, 10**6), ["0.0000010000000000000000000", "0.99999900000000000000"]),
        (Fraction(1, 10**5), ["0.00001000000000000000", "0.99999000000000000000"]),
        (0, ["0.00000000000000000000", "1.00000000000000000000"]),
    ],
)
def test_a_tiny_number_has_20_significant_digits(tmp_path, value, written):
    assert answer_file(tmp_path, lambda f, n: value, (0,), answer="pair") == written


@pytest.mark.parametrize("n", [100, 5000])
def test_a_tiny_number_that_is_first_known_only_by_bounds(tmp_path, n):
    (written,) = answer_file(tmp_path, lambda f, n: f(n - 1) / 3 if n else 1, (n,))
    assert len(written.lstrip("0.")) == 20
    assert abs(Fraction(Decimal(written)) * 3**n - 1) < Fraction(1, 10**19)


def test_the_card_games_smallest_numbers_keep_20_decimals(tmp_path):
    written = cases(tmp_path, states=[(0, 20_000), (20_000, 0)])
    assert [path.read_text() for path in written.files[1::2]] == [
        "0.00004999750012499375 0.99995000249987500625\n",  # 1/20001
        "1.00000000000000000000 0.00000000000000000000\n",
    ]


def test_a_zero_that_bounds_cannot_prove_is_written_with_a_note(cli, tmp_path):
    game = tmp_path / "game.py"
    # f(0) = 2 - √2 is known only by its bounds.
    game.write_text("def stage(f, n): return f(0) - f(0) if n else [[f(0) / 2, 1], [1, 0]]")
    outcome = cli("cases", tmp_path / "test", "--game", game, "--max", 1)
    assert (tmp_path / "test" / "2-1.out").read_text() == "0.00000000000000000000\n"
    assert "At (1), a number is 0 or tiny" in outcome.out
