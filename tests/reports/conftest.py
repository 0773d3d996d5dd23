from xml.etree import ElementTree

import pytest


@pytest.fixture
def game_file(tmp_path):
    """Save a game whose value is the given expression, and return its path."""

    def save(coordinates, value, name="game.py"):
        path = tmp_path / name
        path.write_text(f"def stage(f, {coordinates}):\n    return {value}\n", encoding="utf-8")
        return path

    return save


@pytest.fixture
def words():
    """Every piece of text in an SVG file, which must be well-formed XML."""
    return lambda path: [node.text for node in ElementTree.parse(path).iterfind(".//{*}text")]
