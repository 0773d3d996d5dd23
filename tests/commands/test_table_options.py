import csv
import io
import pickle
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import exactgame
from exactgame import Game, InputError

PRIME = 998244353
# At n, each player of diag(n, 1) takes the first action with chance 1/(n+1).
DIAGONAL = Game(lambda f, n: [[n, 0], [0, 1]] if n else 0)


@pytest.mark.parametrize("format_", ["text", "csv", "json", "markdown", "latex"])
def test_the_library_writes_what_the_command_does(cli, tmp_path, format_):
    printed = cli("table", "--max", "2,3", "--format", format_).out
    assert exactgame.table(max=(2, 3), format=format_) == printed
    exactgame.table(max=(2, 3), format=format_, output=tmp_path / "table")
    assert (tmp_path / "table").read_text(encoding="utf-8") == printed


def test_a_bound_for_each_coordinate(reference):
    cells = {state: cell.fraction for state, cell in exactgame.table(max=(1, 3))}
    assert list(cells.items()) == [((x, y), reference(x, y)) for x in range(2) for y in range(4)]


def test_listed_states_keep_their_order(cli, tmp_path):
    (tmp_path / "states.txt").write_text("3 3\n1000 1000\n0 1\n3 3\n")
    assert cli("table", "--states", tmp_path / "states.txt", "--digits", 6).out.split("\n")[3:] == [
        "      x, y      value",
        "      3, 3      23/42",
        "1000, 1000  ~0.500484",
        "      0, 1        1/2",
        "",
    ]


def test_a_table_does_not_replace_its_list_of_states(cli, tmp_path):
    (path := tmp_path / "states.csv").write_text("3 3\n")
    assert cli("table", "--states", path, "-o", path).status == 2
    assert path.read_text() == "3 3\n"


def test_decimals_only():
    page = exactgame.table(max=2, decimals=True, digits=3, format="text")
    assert page.endswith("    2  1.000  0.667  0.556\n")
    assert "correctly rounded to 3 decimals" in page
    assert "/" not in exactgame.table(max=2, decimals=True, format="csv")


def test_residues(cli, reference):
    rows = list(
        csv.DictReader(io.StringIO(cli("table", "--max", 4, "--mod", PRIME, "--format", "csv").out))
    )
    assert len(rows) == 25
    for row in rows:
        true = reference(int(row["x"]), int(row["y"]))
        assert (int(row["residue"]) * true.denominator - true.numerator) % PRIME == 0
    assert "modulo 998244353" in cli("table", "--max", 1, "--mod", PRIME).out


@pytest.mark.parametrize("player", ["row", "column"])
def test_strategies_are_listed_where_a_matrix_game_is_played(player):
    found = {
        state: cell.chances for state, cell in exactgame.table(max=3, of=player, game=DIAGONAL)
    }
    assert found == {(n,): (Fraction(1, n + 1), Fraction(n, n + 1)) for n in (1, 2, 3)}


def test_each_player_gets_their_own_strategy():
    game = Game(lambda f, n: [[3, -1, 9], [-2, 1, 9]])  # worked by hand: (3/7, 4/7) and (2/7, 5/7)
    assert exactgame.table(max=0, of="row", game=game, format="csv", digits=2) == (
        "n,action,label,chance,fraction,gap\n0,1,,0.43,3/7,0\n0,2,,0.57,4/7,0\n"
    )
    assert exactgame.table(max=0, of="column", game=game).to_numpy().tolist() == [[2 / 7, 5 / 7, 0]]


def test_a_strategy_that_is_only_near_optimal_shows_no_fraction():
    game = Game(lambda f, n: [[f(0), 0], [0, 1]] if n else Fraction(1, 13))
    strategy = exactgame.table(max=1, of="row", game=game, max_digits=1)[1]
    assert strategy.gap > 0
    assert [str(chance) for chance in strategy.chances] == [
        "~0.928571428571429",
        "~0.071428571428571",
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"of": "row"}, "is for --game"),
        ({"of": "row", "game": Game(lambda f, n: n)}, "a matrix game at none of these states"),
        ({"of": "row", "game": DIAGONAL, "mod": 7}, "--mod does not go with --of row"),
        ({"mod": 7, "decimals": True}, "--mod does not go with --decimals"),
        ({"mod": 1001}, "7 divides 1001"),
        ({"format": "csv", "fragment": True}, "--fragment is for LaTeX"),
        ({"format": "html"}, "--format must be one of"),
        ({"states": [(1, 1)], "max": 5}, "drop --max"),
        ({"set": {"goal": 1}}, "--set is for your own game"),
    ],
)
def test_what_cannot_be_meant_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        exactgame.table(**options)


def test_a_table_is_indexed_by_state():
    table = exactgame.table(max=3, of="bluff")
    assert (table[3, 3], len(table)) == (Fraction(2, 7), 9)
    assert ((1, 1) in table, (0, 1) in table, (1,) in table) == (True, False, False)
    with pytest.raises(KeyError):
        table[4, 1]
    assert exactgame.table(max=10_000, digits=6)[1000, 1000].decimal == "0.500484"
    assert dict(pickle.loads(pickle.dumps(table))) == dict(table)


def test_an_array_has_each_cell_at_its_state():
    array = np.asarray(exactgame.table(max=(2, 3), of="bluff"))
    assert (array.shape, array[2, 1], array[1, 2]) == ((3, 4), 1 / 2, 1 / 4)
    assert np.isnan(array[0]).all()
    assert exactgame.table(states=[(2, 2), (1, 0)]).to_numpy().tolist() == [5 / 9, 1]
    assert exactgame.table(max=3, mod=PRIME).to_numpy()[3, 3] == 118838614


def test_records_make_a_frame():
    frame = pd.DataFrame(exactgame.table(max=2).to_records())
    assert frame.iloc[-1].to_dict() == {"x": 2, "y": 2, "value": 5 / 9, "fraction": "5/9"}


def test_a_coordinate_is_never_named_like_another_column():
    game = Game(lambda f, residue: residue + 1)
    assert exactgame.table(max=0, game=game, mod=7).to_records() == [{"x1": 0, "residue": 1}]


def test_the_names_of_actions_are_shown_and_stay_text(cli, tmp_path):
    (path := tmp_path / "game.py").write_text(
        "rows = ['=1+1', 'wait, \"then\"\\x1b']\ndef stage(f, n): return [[2, 0], [0, 1]]"
    )
    text = cli("value", 0, "--game", path).out
    assert 'row    = (=1+1: 1/3, wait, "then"\\x1b: 2/3)\ncolumn = (1/3, 2/3)\n' in text
    assert cli("value", 0, "--game", path, "--json").json["row_labels"][0] == "=1+1"
    assert "=1+1  2  0" in cli("explain", 0, "--game", path).out
    options = ["--game", path, "--max", 0, "--of", "row"]
    rows = csv.DictReader(io.StringIO(cli("table", *options, "--format", "csv").out))
    assert [row["label"] for row in rows] == ["'=1+1", 'wait, "then"\x1b']
    (row,) = cli("table", *options, "--json").json["rows"]
    assert (row["labels"][0], row["strategy"][0]["fraction"], row["gap"]) == ("=1+1", "1/3", "0")


def test_a_table_says_which_parameters_its_game_had():
    game = Game(lambda f, n, p=1, goal=1: p, name="dice")
    table = exactgame.table(game=game, set={"p": 0.2, "goal": 4})
    assert table.game == "dice with p=1/5, goal=4"
