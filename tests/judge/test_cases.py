from pathlib import Path

import pytest

from exactgame.commands.cases import cases
from exactgame.errors import InputError
from exactgame.guess_it.sample import contest_sample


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
