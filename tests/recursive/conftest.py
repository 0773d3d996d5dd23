import textwrap

import pytest


@pytest.fixture
def game(tmp_path, monkeypatch):
    """Write a game file, whose own text begins on line 2."""
    monkeypatch.chdir(tmp_path)

    def write(source, encoding="utf-8"):
        text = "from fractions import Fraction\n" + textwrap.dedent(source).strip()
        (tmp_path / "game.py").write_text(text, encoding=encoding)
        return "game.py"

    return write
