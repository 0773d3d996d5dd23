import pytest

from exactgame.errors import InputError
from exactgame.formats.json_text import parse_json


def test_numbers_keep_their_spelling():
    long = "9" * 5000  # past what int() takes
    document = parse_json(f' {{"a": [0.10, -1E-400, NaN, {long}, null, true]}}\n', "f")
    assert document == {"a": ["0.10", "-1E-400", "NaN", long, None, True]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "f is empty"),
        ("[1,\n 2,]", "f, line 2, column [34]: not valid JSON"),
        ("[1,\n 2\n\n", "f, line 2, column 3: .* ends too early"),
        ("[1]\n[2]", "f, line 2, column 1: .* more follows"),
        ('{"a": {"a": "a"},\n "b": "}",\n "\\u0061": 2}', "f: the key 'a' occurs twice"),
        ("\n" + "[" * 200_000, "f: the JSON nests too deeply"),
    ],
    ids=lambda text: text[:20],
)
def test_errors_have_their_line(text, message):
    with pytest.raises(InputError, match=message):
        parse_json(text, "f")
