from xml.etree import ElementTree

import pytest

import exactgame

HOSTILE = "<script>alert('$1$')</script>&"
GAME = exactgame.Game(lambda f, n: [[n, 0], [0, 1]], name=HOSTILE)

RECORDS = {
    "value": lambda: exactgame.value(11, 11),
    "value of a game": lambda: exactgame.value(1, game=GAME),
    "residue": lambda: exactgame.value(3, 3, mod=998244353),
    "table": lambda: exactgame.table(max=10_000),
    "table of a game": lambda: exactgame.table(game=GAME),
    "strategies": lambda: exactgame.table(game=GAME, of="row", max=100),
    "listed states": lambda: exactgame.table(states=[(n, 1) for n in range(500)]),
    "explain": lambda: exactgame.explain(9, 9),
    "explain in symbols": exactgame.explain,
    "explain a game": lambda: exactgame.explain(1, game=GAME),
    "check": lambda: exactgame.check(run=lambda n: HOSTILE if n % 2 else 7, max=2000, game=GAME),
    "verify": lambda: exactgame.verify(max=2, precision="float32"),
    "verify a game": lambda: exactgame.verify(max=2, game=GAME),
    "audit": lambda: exactgame.audit(1, 30),
    "prove": exactgame.prove,
    "solve": lambda: exactgame.solve({HOSTILE: [1] * 5000}),
    "certify": lambda: exactgame.certify([[1, 2]], {"row": [1], "column": [0, 1]}),
    "certify a policy": lambda: exactgame.certify(GAME, lambda n: 0, max=500),
    "solve in symbols": lambda: exactgame.solve({HOSTILE: ["a", "b"], "other": ["c", "d"]}),
}


def shown(record):
    return ElementTree.fromstring(record._repr_html_().replace("<br>", "<br/>"))


@pytest.mark.parametrize("name", RECORDS)
def test_every_record_is_short_as_text_and_safe_as_html(name):
    record = RECORDS[name]()
    assert len(repr(record)) < 600
    page = shown(record)
    assert page.find(".//script") is None
    assert 0 < len("".join(page.itertext())) < 20_000


def test_a_table_shows_its_cells_and_its_games_name():
    page = shown(exactgame.table(max=2, game=GAME))
    assert page.find("p").text.startswith(HOSTILE)
    assert [cell.text for cell in page.iter("td")] == ["0", "1/2", "2/3"]


def test_a_large_table_says_that_it_shows_a_corner():
    assert "480 of 100,020,001 states shown" in exactgame.table(max=10_000)._repr_html_()
