"""What a sheet's values do not show is named or refused, in every format."""

from fractions import Fraction as F

import pytest

import exactgame
from exactgame.errors import InputError, LimitError
from exactgame.formats.state_list import read_states

HEADER = ["x", "y", "value"]


def solved(cli, path, *options):
    document = cli("solve", path, *options, "--json").json
    return F(document["value"]), " ".join(document["notes"])


def test_a_formula_that_was_never_calculated_is_refused(workbook):
    with pytest.raises(InputError, match="line 2, cell 2: the formula was never calculated"):
        exactgame.solve(workbook([3, -1], [-2, "=A1-2"]), blank=0)


def test_a_calculated_formula_is_its_result(cli, workbook):
    assert solved(cli, workbook([3, -1], [-2, ("=A1-2", 1)])) == (F(1, 7), "")


def test_a_column_of_formulas_is_not_dropped(workbook):
    with pytest.raises(InputError, match="line 1, cell 3: the formula was never calculated"):
        exactgame.solve(workbook([3, 4, "=1+1"], [5, 6, "=1+1"]))


def test_a_sheet_of_formulas_is_not_passed_over(workbook):
    with pytest.raises(InputError, match="never calculated"):
        exactgame.solve(workbook([1, 0], [0, 1], first_sheet=("=1+1", "visible")))


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (["=1+1", "=1+1", "=1/3"], "line 3: x is a formula that was never calculated"),
        (["#N/A"] * 3, "line 3: x is '#N/A'"),
    ],
)
def test_check_drops_no_row(workbook, row, message):
    with pytest.raises(InputError, match=message):
        exactgame.check(workbook(HEADER, [1, 1, 0.5], row))


def test_a_first_row_of_formulas_is_no_title(workbook):
    with pytest.raises(InputError, match="line 1"):
        exactgame.check(workbook(["=1+1"] * 3, [1, 1, 0.5], [0, 3, 0.25]))


def test_a_formula_fails_as_an_answer_but_may_stand_beside_one(cli, workbook):
    failed = cli("check", workbook(HEADER, [1, 1, 0.5], [0, 3, "=1/4"]))
    passed = cli("check", workbook([*HEADER, "error"], [1, 1, 0.5, "=C2-1/2"]))
    assert (failed.status, passed.status) == (1, 0)
    assert "never calculated: C3." in failed.out
    assert "never calculated: D2." in passed.out


def test_an_error_is_named_and_is_no_blank(workbook):
    with pytest.raises(InputError, match=r"line 3, cell 1: .* not '#DIV/0!'"):
        exactgame.solve(workbook([1, 0], [0, 1], ["#DIV/0!", "#N/A"]), blank=0)


def test_an_error_names_no_strategy(workbook):
    with pytest.raises(InputError, match="line 2, cell 1: the strategy has no name, only '#N/A'"):
        exactgame.solve(workbook(["a", "b", 1], ["#N/A", "b", 2]), pairs=True, blank=0)


def test_hidden_rows_and_columns_are_read_and_named(cli, workbook):
    rows = [1, 0, 9], [0, 1, 9], [5, 5, 9]
    value, notes = solved(cli, workbook(*rows, hidden_rows=[2], hidden_columns=[2, 4]))
    assert value == 5
    assert notes.startswith("Hidden, but read: row 3; column C. ")


def test_a_hidden_sheet_is_named(cli, workbook):
    value, notes = solved(cli, workbook([3, -1], [-2, 1], first_sheet=("=1+1", "hidden")))
    assert (value, notes) == (F(1, 7), "The sheet 'Game' was read. Hidden, and not read: 'First'.")


def test_merged_cells_are_named(cli, workbook):
    value, notes = solved(cli, workbook([3], [0, 1], merged=[(0, 0, 0, 1)]), "--blank", 0)
    assert value == F(3, 4)
    assert notes.startswith("Merged, but read as separate cells: A1:B1. ")


def test_certify_shows_the_notes(cli, workbook, tmp_path):
    (claim := tmp_path / "claim.json").write_text('{"row": [0, 1], "column": [1, 0]}')
    outcome = cli("certify", workbook([1, 0], [5, 5], hidden_rows=[1]), claim)
    assert outcome.status == 0
    assert "Hidden, but read: row 2." in outcome.out


def test_a_list_of_states_is_read_only_if_it_needs_no_note(workbook):
    rows = ["y", "x"], [1, 2], [3, ("=2*2", 4)]
    assert read_states(workbook(*rows), ("x", "y")) == [(2, 1), (4, 3)]
    with pytest.raises(InputError, match="Hidden, but read: row 2"):
        read_states(workbook(*rows, hidden_rows=[1]), ("x", "y"))


def test_a_stray_space_is_ignored_unless_it_would_fill_the_memory(workbook, capfd):
    assert exactgame.solve(workbook([1, 0], [0, 1], also={(9999, 25): " "})).value == F(1, 2)
    with pytest.raises(LimitError, match="a stray cell lies far from the others"):
        exactgame.solve(workbook([1, 0], [0, 1], also={(65535, 255): " "}))
    assert capfd.readouterr().err == ""
