"""What a contest judge would not read is malformed, or gets a note. f(0, 1) is 1/2."""

import pytest

from exactgame.commands.check import check


def printing(text, **options):
    return check(run=["echo", text], states=[(0, 1)], **options)


@pytest.mark.parametrize("batch", [False, True])
@pytest.mark.parametrize("text", ["50%", "50 %", "0.5 50%", "5e1%"])
def test_a_percentage_from_a_program_is_malformed(text, batch):
    (failure,) = printing(text, batch=batch).failures
    assert failure.reason == "malformed"
    assert failure.detail.endswith("print no percentage")


def test_so_is_a_percentage_for_a_strategy_or_from_a_function():
    strategies = check(run=["echo", "1/2 1/3 50%"], states=[(1, 1)], of="all")
    assert strategies.reasons == {"malformed": 1}
    assert check(run=lambda x, y: "100%", max=0).reasons == {"malformed": 1}


def test_a_stored_table_or_a_function_faces_no_contest(tmp_path):
    (tmp_path / "results.csv").write_text("x,y,value\n0,1,50%\n1,1,1/2\n")
    for report in (check(tmp_path / "results.csv"), check(run=lambda x, y: "1/1", max=0)):
        assert (report.ok, report.notes) == (True, ())


@pytest.mark.parametrize("batch", [False, True])
@pytest.mark.parametrize("word", ["1/2", "5D-1", "5e−1", "\ufeff0.5", "0.5\xa0"])
def test_a_spelling_that_only_we_accept_gets_a_note(word, batch):
    report = printing(f"{word} 0.5", batch=batch)
    assert report.ok
    assert report.notes == (
        f"A contest judge would reject the spelling at (0, 1), {word!r}. "
        "Print decimals such as 0.5 or 5e-1.",
    )


@pytest.mark.parametrize("text", ["0.5", ".5\t+0.50\r", "5e-1 5.E-01"])
def test_plain_decimals_get_none(text):
    report = printing(text)
    assert (report.ok, report.notes) == (True, ())


@pytest.mark.parametrize(
    ("text", "notes"), [("4 4", 0), ("4 4.0", 1), ("04", 1), ("+4", 1), ("4e0", 1), ("8/2", 1)]
)
def test_a_contest_compares_residues_as_text(text, notes):
    report = printing(text, mod=7)
    assert (report.ok, len(report.notes)) == (True, notes)


def test_the_note_counts_the_answers_that_passed(cli):
    outcome = cli("check", "--run", "echo 1/1", "--max", 2)  # right at (0, 0), (1, 0) and (2, 0)
    assert "spelling at (0, 0), '1/1', and at 2 more states. Print" in outcome.out
