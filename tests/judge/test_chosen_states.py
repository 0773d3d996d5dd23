"""Which states a check covers, and what it says of them."""

import pytest

from exactgame import Game, check
from exactgame.reports.check import check_text
from exactgame.testing import assert_matches

SUM = Game(lambda f, a, b, bonus=0: a + b + bonus)


def wrong_past_100(a, b):
    return min(a, 100) + b


def test_a_pass_on_the_default_range_says_how_small_it_is():
    verdict = check_text(check(run=wrong_past_100, game=SUM)).splitlines()[0]
    assert verdict.startswith("PASS")
    assert "only up to 30" in verdict
    assert "only" not in check_text(check(run=wrong_past_100, game=SUM, max=30))


@pytest.mark.parametrize(
    ("options", "count", "said"),
    [
        ({"max": (101, 1)}, 204, "every state up to (101, 1)"),
        ({"max": 1000, "sample": 9}, 9, "0 to 1000, 9 of its 1,002,001 states"),
        ({"states": [(500, 2), (1, 1)]}, 2, "the 2 listed"),
    ],
)
def test_chosen_states_find_what_the_default_misses(options, count, said):
    report = check(run=wrong_past_100, game=SUM, **options)
    assert (report.ok, report.checked) == (False, count)
    assert said in check_text(report)
    with pytest.raises(AssertionError):
        assert_matches(wrong_past_100, game=SUM, **options)


def test_results_must_hold_the_chosen_states_and_the_others_are_judged_too():
    report = check({(1, 1): 2, (7, 7): 0}, game=SUM, states=[(1, 1), (2, 2)])
    assert [(f.state, f.reason) for f in report.failures] == [
        ((2, 2), "missing"),
        ((7, 7), "wrong"),
    ]
    assert "the 2 listed, and 1 more in the results" in check_text(report)
    assert check({(0, 0): 0}, game=SUM, sample=5).reasons == {"missing": 4}


def test_coordinates_whose_sum_passes_64_bits_keep_their_order():
    most = 2**63 - 1
    states = [(most, most), (most, 1), (5, 5)]
    report = check(run=lambda a, b: 0, game=SUM, states=states)
    assert [failure.state for failure in report.failures] == states[::-1]
    report = check(run=lambda a, b: 0, game=SUM, states=[(-most - 1, 0), (most + 9, 0), (5, 5)])
    assert [failure.state[0] for failure in report.failures] == [5, -most - 1, most + 9]


@pytest.mark.parametrize(
    "options",
    ["--max 9,5 --sample 7 --relative 1e-3", "--states states.txt --mod 101", "--sample 7"],
)
def test_the_replay_of_a_batch_repeats_every_option(cli, paste, tmp_path, monkeypatch, options):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.py").write_text("def stage(f, a, b, bonus=0):\n    return a + b + bonus")
    (tmp_path / "states.txt").write_text("1 2\n3 4\n")
    forgets_to_reset = "awk '{ total += $1 + $2 + 5; print total }'"
    line = ["check", "--run", forgets_to_reset, "--batch", "--game", "game.py", "--set", "bonus=5"]
    first = cli(*line, *options.split())
    assert "game.py with bonus=5" in first.out
    assert paste(first.out.partition("replay")[2].splitlines()[0]).stdout == first.out


def test_states_that_only_this_process_has_give_no_replay():
    report = check(run=["awk", "{ print NR }"], states=[(0, 0), (1, 0)], batch=True)
    assert (report.failures[0].state, report.replay) == ((1, 0), None)


def test_the_library_draws_the_picture_and_keeps_its_repr_short(tmp_path):
    report = check(run=lambda x, y: 2, max=30, plot=tmp_path / "errors.pdf")
    assert (tmp_path / "errors.pdf").read_bytes().startswith(b"%PDF")
    assert repr(report) == "<CheckReport FAIL: 961 of 961 states failed, first at (0, 0)>"
    assert all(len(repr(p)) < 80 for p in (report.failures[-1], report.stage, report.error_map))
