"""`--of all`, and results that are held in memory."""

import sys
from itertools import product

import numpy as np
import pandas as pd
import pytest

from exactgame import InputError, check
from exactgame.reports.check import check_text
from exactgame.testing import assert_matches

QUANTITIES = ("value", "bluff", "call")
STATES = list(product(range(6), range(4)))


@pytest.fixture
def three(reference):
    return lambda x, y: tuple(reference(x, y, of) for of in QUANTITIES)


@pytest.fixture
def frame(three):
    rows = [(*state, *(None if n is None else float(n) for n in three(*state))) for state in STATES]
    return pd.DataFrame(rows, columns=["x", "y", *QUANTITIES])


def blamed(report):
    return [(failure.state, failure.column, failure.reason) for failure in report.failures]


def test_the_verdict_names_the_columns_that_it_leaves_out(cli, frame, tmp_path):
    path = tmp_path / "results.csv"
    frame.assign(bluff=0.99, call=0.99).to_csv(path, index=False)
    assert "bluff and call not judged" in cli("check", path).out.splitlines()[0]
    assert cli("check", path, "--json").json["unjudged"] == ["bluff", "call"]
    assert "value and call not judged" in cli("check", path, "--of", "bluff").out.splitlines()[0]
    found = cli("check", path, "--of", "all", "--json").json
    assert (found["of"], found["checked"], found["failed"], found["unjudged"]) == (
        "all",
        24,
        15,
        [],
    )
    with pytest.warns(UserWarning, match="bluff and call not judged"):
        assert_matches(frame)


@pytest.mark.parametrize("of", QUANTITIES)
@pytest.mark.parametrize(("change", "reason"), [(1e-8, "wrong"), (np.nan, "malformed")])
def test_one_bad_cell_in_any_column_is_found(frame, of, change, reason):
    assert_matches(frame, (5, 3), of="all")
    frame.loc[(frame.x == 4) & (frame.y == 2), of] += change
    report = check(frame, of="all")
    assert blamed(report) == [((4, 2), of, reason)]
    assert report.error_map.states[report.error_map.failed].tolist() == [[4, 2]]
    assert (report.worst_state == (4, 2)) == (reason == "wrong")


def test_a_state_counts_once_and_names_its_first_bad_quantity(three):
    bad = {(1, 1): (0.5, 0, 0), (1, 2): (0, 0, 0), (2, 1): three(2, 1)[:2], (0, 1): (0, None, None)}
    report = check(run=lambda *state: bad.get(state) or three(*state), max=3, of="all")
    assert blamed(report) == [
        ((0, 1), "value", "wrong"),
        ((1, 1), "bluff", "wrong"),
        ((1, 2), "value", "wrong"),
        ((2, 1), "call", "missing"),
    ]
    assert report.failed == 4


@pytest.mark.parametrize("edge", [(), (None, None), (0, 0), (np.nan, np.nan)])
def test_a_function_may_return_anything_for_a_strategy_at_an_edge(three, edge):
    report = check(
        run=lambda x, y: three(x, y) if x and y else (three(x, y)[0], *edge), max=3, of="all"
    )
    assert report.ok
    assert report.notes == ("Skipped: the bluff and call at 7 edge states, which have none.",)


def test_a_function_may_name_its_numbers(three):
    assert_matches(
        lambda *s: dict(zip(QUANTITIES[::-1], three(*s)[::-1], strict=True)), 3, of="all"
    )


def test_a_blank_does_not_shift_the_numbers_after_it(three):
    value, bluff, call = three(2, 2)
    assert not check(run=lambda x, y: (value, None, bluff, call), states=[(2, 2)], of="all").ok


def test_exchanged_strategies_and_a_forgotten_option_are_pointed_out(three):
    report = check(run=lambda x, y: [three(x, y)[i] for i in (0, 2, 1)], max=4, of="all")
    assert "No value is wrong, but the bluff is.\n  Another table" in check_text(report)
    assert "--of all takes" in check(run=three, max=0).failures[0].detail


@pytest.mark.parametrize("batch", [False, True])
def test_a_program(batch):
    # By hand at (1, 1), from the stage game [[1/4, 3/4], [1, 0]].
    def program(interior):
        line = f"{interior!r} if '0' not in l else 1 / (int(l.split()[1]) + 1)"
        return [sys.executable, "-c", f"for l in open(0): print({line})"]

    assert check(run=program("1/2 1/3 1/2"), max=1, of="all", batch=batch).ok
    report = check(run=program("1/2 1/3 1/3"), max=1, of="all", batch=batch)
    assert blamed(report) == [((1, 1), "call", "wrong")]


def test_a_strategy_grid_has_its_edges_skipped_and_the_rest_judged(frame):
    grid = frame.call.fillna(0).to_numpy().reshape(6, 4).copy()
    report = check(grid, of="call", max=(5, 3))
    assert (report.ok, report.checked) == (True, 15)
    assert "the call at 9 edge states" in report.notes[-1]
    grid[5, 1] = 0.99
    assert blamed(check(grid, of="call")) == [((5, 1), "value", "wrong")]


def test_results_need_cover_a_range_only_if_one_is_given(exact):
    results = {state: exact(*state) for state in STATES}
    assert_matches(results)
    with pytest.raises(AssertionError, match="937 missing"):
        assert_matches(results, max=30)


def test_results_without_strategies_are_refused(exact, three_piles):
    with pytest.raises(InputError, match="bluff"):
        check({state: exact(*state) for state in STATES}, of="all")
    with pytest.raises(InputError, match="only the value"):
        check(run=max, of="all", game=three_piles)


def test_your_own_games_strategies_may_stand_beside_its_value(three_piles):
    report = check([{"a": 1, "b": 0, "c": 0, "value": 1, "bluff": 0.5}], game=three_piles)
    assert report.ok
    assert "Not read: 'bluff'" in report.notes[0]


def test_all_three_modulo_a_prime(three):
    def residues(x, y):
        return [n and n.numerator * pow(n.denominator, -1, 1009) % 1009 for n in three(x, y)]

    assert_matches(residues, (3, 2), of="all", mod=1009)
    report = check(run=lambda x, y: [*residues(x, y)[:2], 0], max=1, of="all", mod=1009)
    assert blamed(report) == [((1, 1), "call", "wrong")]


def test_swapping_the_first_argument_and_run_is_explained():
    with pytest.raises(InputError, match="as run="):
        check(max)
    with pytest.raises(InputError, match="a command or a function"):
        check(run=np.ones((2, 2)))


def test_states_at_the_edges_alone_do_not_pass_for_all_three():
    with pytest.raises(InputError, match="none of these states has a bluff"):
        check({(0, 1): (0.5, 0.99, 0.99)}, of="all")
