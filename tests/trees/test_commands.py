import json
import runpy

import exactgame


def test_what_solve_stores_is_certified_and_a_changed_copy_is_not(cli, kuhn, tmp_path):
    answer, path = cli("solve", kuhn, "--json").json, tmp_path / "answer.json"
    assert (answer["format"], answer["version"]) == ("exactgame-tree-solution", 1)
    assert (answer["value"], answer["strategies"][1]["4"]) == ("-1/18", ["2/3", "1/3"])
    assert answer["labels"][1]["4"] == {"set": "Q, facing a bet", "actions": ["fold", "call"]}
    path.write_text(json.dumps(answer))
    passed = cli("certify", kuhn, path, "--json")
    assert passed.status == 0
    assert [passed.json[k] for k in ("ok", "lower", "upper", "gap")] == [
        True,
        "-1/18",
        "-1/18",
        "0",
    ]

    answer["strategies"][1]["6"] = ["1", "0"]
    path.write_text(json.dumps(answer))
    failed = cli("certify", kuhn, path, "--json")
    assert (failed.status, failed.json["ok"]) == (1, False)
    assert {"player", "set", "action", "gain"} == set(failed.json["gains"][0])


def test_a_refused_tree_ends_with_status_2(cli, kuhn, tmp_path):
    path = tmp_path / "game.efg"
    path.write_text(kuhn.read_text().replace('"Bob" }', '"Bob" "Cy" }'))
    status, out, err = cli("solve", path)
    assert (status, out) == (2, "")
    assert "line 1: only games of two players" in err


def test_a_large_answer_lists_the_moves_in_play_and_counts_the_rest(cli, kuhn, tmp_path):
    path = tmp_path / "cards.efg"
    path.write_text("\n".join(runpy.run_path(kuhn.with_name("card_game.py"))["card_game"](1, 2)))
    out = cli("solve", path, "--digits", 2).out
    assert "player 2 gets  0.50  1/2" in out
    assert out.count("never reaches the other") == 2
    assert "0.00  0" not in out


def test_many_problems_are_counted_in_the_text_and_listed_in_json(cli, kuhn, tmp_path):
    path = tmp_path / "empty.json"
    path.write_text('{"strategies": [{}, {}]}')
    assert "FAILED: 9 more" in cli("certify", kuhn, path).out
    assert len(cli("certify", kuhn, path, "--json").json["problems"]) == 12


def test_labels_stay_text(cli, kuhn, tmp_path):
    game, claim = tmp_path / "game.efg", tmp_path / "claim.json"
    text = kuhn.read_text()
    for label in ("Kuhn poker", "Ann", "facing a bet", "call"):
        text = text.replace(label, "\x1b[2J<b>\n")
    game.write_text(text)
    claim.write_text(json.dumps({"strategies": [{key: [0.5, 0.5] for key in range(1, 7)}] * 2}))
    for out in (cli("solve", game).out, cli("certify", game, claim).out):
        assert "<b>" in out
        assert "\x1b" not in out
    for record in (exactgame.solve(game), exactgame.certify(game, claim)):
        assert len(repr(record)) < 600
        assert "&lt;b&gt;" in record._repr_html_()
