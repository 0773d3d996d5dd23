from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from exactgame.commands.solve import solve
from exactgame.errors import InputError


@pytest.mark.parametrize("tenth", ["0.1", " 1/10 ", "1e-1", 0.1, Decimal("0.1"), Fraction(1, 10)])
def test_decimals_mean_what_they_spell(tenth):
    solution = solve([[tenth, 0], [0, 1]])
    # A diagonal game: the value is 1 / (10 + 1), and each chance is the value over its entry.
    assert solution.value == Fraction(1, 11)
    assert solution.row == solution.column == (Fraction(10, 11), Fraction(1, 11))


@pytest.mark.parametrize("kind", [np.float32, np.float64, np.longdouble, np.int8, np.uint64])
def test_an_array_means_what_it_stores_as_does_its_file(kind, tmp_path):
    array = np.array([[1.1, 7]]).astype(kind)
    np.save(tmp_path / "game.npy", array)
    stored = Fraction(*array[0, 0].item().as_integer_ratio())
    assert solve(array).value == solve(tmp_path / "game.npy").value == stored


def test_fixed_width_integers_do_not_overflow():
    assert solve(np.array([[127, -128], [-128, 127]], np.int8)).value == Fraction(-1, 2)  # the mean


@pytest.mark.parametrize(
    ("game", "message"),
    [
        ([], "empty"),
        ([[]], "empty"),
        (5, "the game must be a list"),
        ([1, 2], "row 1 of the game must be a list"),
        (["12", "34"], "row 1 of the game must be a list"),
        ([{1, 2}], "row 1 of the game must be a list"),
        ([[1, 2], [3]], "row 2: 1 cell where the table has 2"),
        ([[1, None]], "row 1, column 2: expected a number, not NoneType"),
        ([[True]], "not bool"),
        ([[1j]], "not complex"),
        ([[1, 2, "p"]], "row 1, column 3: 'p' is not a number"),
        ([[1, 2], [float("nan"), 3]], "row 2, column 1: .* not 'nan'"),
        (np.array([[1, -np.inf], [2, 3]]), "row 1, column 2: .* not '-inf'"),
        (np.zeros((2, 2, 2)), "row 1, column 1: expected a number"),
        (np.ma.masked_equal([[1, 2]], 2), "masked"),
        ([["1/0"]], "row 1, column 1: '1/0' divides by zero"),
        ([["1e99999"]], "row 1, column 1: the exponent"),
    ],
)
def test_bad_games_are_refused_with_their_place(game, message):
    with pytest.raises(InputError, match=message):
        solve(game)


def test_answers_past_the_interpreter_limit_on_digits(cli, tmp_path):
    game, answer = tmp_path / "game.txt", tmp_path / "answer.json"
    game.write_text("1e5000 0\n0 1\n")
    assert "~1.000000000000000" in repr(solve(game))
    solved = cli("solve", game, "--json")
    assert solved.json["value"] == f"1{'0' * 5000}/1{'0' * 4999}1"  # ab / (a + b)
    answer.write_text(solved.out)
    assert cli("solve", game).status == cli("certify", game, answer).status == 0


def test_labels_and_a_constant_sum_appear_in_the_answer(cli, tmp_path):
    game = tmp_path / "game.nfg"
    game.write_text(
        'NFG 1 R "Duel" { "A" "B" } { { "up" "down\x1b[2J" } { "left" "right" } }\n'
        "4 1 1 4 1 4 2 3\n"
    )
    # [[4, 1], [1, 2]] by the 2×2 formula: (4·2 - 1·1) / (4 + 2 - 1 - 1), first choices 1/4.
    lines = [line.split() for line in cli("solve", game, "--digits", 2).out.splitlines()]
    assert (lines[0], lines[1][:3]) == (["Duel"], ["Read", "a", "2×2"])
    assert lines[3] == ["value", "1.75", "7/4"]
    assert lines[4][-2:] == ["3.25", "13/4"]
    assert [r"down\x1b[2J", "0.75", "3/4"] in lines
    assert ["left", "0.25", "1/4"] in lines
    assert cli("solve", game, "--json", "--digits", 1).json == {
        "format": "exactgame-solution",
        "version": 1,
        "shape": [2, 2],
        "value": "7/4",
        "row": ["1/4", "3/4"],
        "column": ["1/4", "3/4"],
        "decimals": {"value": "1.8", "row": ["0.2", "0.8"], "column": ["0.2", "0.8"]},
        "title": "Duel",
        "row_labels": ["up", "down\x1b[2J"],
        "column_labels": ["left", "right"],
        "constant": "5",
        "notes": [],
    }


def test_a_bad_cell_in_a_file_is_refused_with_its_line(cli, tmp_path):
    (tmp_path / "game.csv").write_text("1,2,3\n4,oops,6\n")
    status, out, err = cli("solve", tmp_path / "game.csv")
    assert (status, out) == (2, "")
    assert "line 2" in err
    assert "'oops'" in err


@pytest.mark.parametrize(
    ("count", "rest"), [(10, []), (11, ["The other 9 strategies are not played."])]
)
def test_a_large_answer_lists_the_strategies_in_play(cli, tmp_path, count, rest):
    # Every row but the last two is dominated, and those are matching pennies.
    (game := tmp_path / "game.csv").write_text("-5,-5\n" * (count - 2) + "1,0\n0,1\n")
    rows = cli("solve", game, "--digits", 1).out.split("\n\n")[2].split("\n  ")[1:]
    unplayed = [] if rest else [[str(k), "0.0", "0"] for k in range(1, count - 1)]
    played = [[str(k), "0.5", "1/2"] for k in (count - 1, count)]
    assert [row.split() for row in rows] == unplayed + played + [line.split() for line in rest]
    assert len(cli("solve", game, "--json").json["row"]) == count
