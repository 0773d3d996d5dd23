import random
import re
from fractions import Fraction

import pytest

from exactgame.errors import InputError, LimitError
from exactgame.formats.trees import tree as trees
from exactgame.formats.trees.efg import looks_like_tree, read_tree
from exactgame.trees.solver import solve_tree

POKER = """EFG 2 R "One card" { "Ann" "Bob" }
"a comment"
c "deal" 1 "" { "high" 1/2 "low" 0.5 } 0
p "" 1 1 "high" { "bet" "fold" } 0
p "" 2 1 "reply" { "call" "fold" } 0
t "" 1 "big win" { 2, -2 }
t "" 2 "win" { 1, -1 }
t "" 3 "loss" { -1, 1 }
p "" 1 2 "low" { "bet" "fold" } 0
p "" 2 1 "reply" { "call" "fold" } 0
t "" 4 "big loss" { -2, 2 }
t "" 2 "win" { 1, -1 }
t "" 3 "loss" { -1, 1 }
"""


def last_replaced(old, new):
    before, found, after = POKER.rpartition(old)
    assert found
    return before + new + after


def outline(text):
    nodes = read_tree(text, "game.efg").nodes
    return [(n.player, n.key, n.label, n.actions) if hasattr(n, "key") else n for n in nodes]


@pytest.mark.parametrize(
    "text",
    [
        POKER.replace("\n", " "),
        POKER.replace(" {", "\n\t{").replace(" }", "}"),
        POKER.replace(",", ""),
        POKER.replace(", ", ","),
        POKER.replace(" R ", " D "),
        POKER.replace('"a comment"', ""),
        POKER.replace("a comment", 'two\nlines, a \\"quote\\" and } t'),
        last_replaced(' "reply" { "call" "fold" }', ""),
        last_replaced(' "loss" { -1, 1 }', ""),
        last_replaced(' "reply" {', " {"),
        last_replaced(' "loss" {', " {"),
        POKER.replace('1 "" {', "1 {").replace('"big win" ', ""),
        last_replaced("{ -1, 1 }", "{ -1.0 2/2 }"),
        # An outcome on the way adds to those below it.
        POKER.replace(
            '"fold" } 0\nt "" 4 "big loss" { -2, 2 }\nt "" 2 "win" { 1, -1 }', "@"
        ).replace("@", '"fold" } 2\nt "" 4 "" { -3 3 }\nt "" 0'),
    ],
)
def test_other_spellings_give_the_same_tree(text):
    assert outline(text) == outline(POKER)


def test_a_slip_in_the_header_is_still_a_tree_and_a_table_is_not():
    for slip in ('EFG 2 "One card"', 'EFG R "One card"', "EFG 2 R One card", 'EFG 2 X "One card"'):
        assert looks_like_tree(POKER.replace('EFG 2 R "One card"', slip))
    assert not any(map(looks_like_tree, ["EFG 2 3\nHIJ 4 5", 'EFG "a b"\n1 2']))


def test_labels_are_kept():
    tree = read_tree(POKER.replace('"low" {', r'"a \"low\" {card}" {'), "game.efg")
    assert (tree.title, tree.players, tree.notes) == ("One card", ("Ann", "Bob"), ())
    assert [found.label for found in tree.sets(0)] == ["high", 'a "low" {card}']


def test_a_set_needs_no_label():
    text = """EFG 2 R "" { "" "" } c "" 1 { "ace" 1/4 "other" 3/4 } 0
    p "" 1 1 { "take" "pass" } 0 t "" 1 "" { 1 -1 } t "" 0 t "" 0"""
    tree = read_tree(text, "game.efg")
    assert (tree.sets(0)[0].name, solve_tree(tree).value) == ("set 1", Fraction(1, 4))


def test_the_constant_is_that_of_whole_paths():
    text = """EFG 2 R "" { "" "" }
    p "" 1 1 "" { "" "" } 1 "" { 1 1 } t "" 2 "" { 3 0 } p "" 2 1 "" { "" } 1 t "" 3 "" { 0 1 }"""
    tree = read_tree(text, "game.efg")
    assert (tree.constant, tree.nodes[1], tree.nodes[3]) == (5, 4, 2)


def test_rounded_chances_get_one_note():
    thirds = 'c "" 7 "" { "" 0.333333 "" 0.333333 "" 0.333333 } 0\n'
    text = 'EFG 2 R "" { "" "" }\n' + thirds + thirds.replace("7", "8") + 't "" 0 ' * 5
    (note,) = read_tree(text, "game.efg").notes
    assert "2 chance nodes, such as line 2: 0.333333 was read as 1/3" in note


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("EFG 2", "EFG 3", 1, "expected version 2"),
        ('"Bob"', '"Bob" "Cy"', 1, "two players .* has 3"),
        ('"Bob"', "Bob", 1, "name in quotes"),
        ("0.5", "0.4", 3, "chances add up to 1 - 0.1"),
        ("0.5", "half", 3, "'half' is not a number"),
        (" 0.5", "", 3, "a name in quotes and a chance"),
        ('p "" 1 2', 'p "" 3 2', 9, "no player 3"),
        ('p "" 1 2', 'p "" 1', 9, "expected the number of an information set"),
        ('p "" 1 2', "p 1 2", 9, "expected the node's name"),
        ('p "" 1 2', 'q "" 1 2', 9, "expected a node"),
        ('"low" { "bet" "fold" }', "", 9, "set 2 has no actions"),
        ('"low" { "bet" "fold" }', '"low" { }', 9, "set 2 has no actions"),
        ('"low" { "bet" "fold" }', '"low" { "bet" "fold"', 9, "expected the set's label and"),
        ('"low" { "bet" "fold" } 0', '"low" { "bet" "fold" }', 10, "the number of an outcome"),
        ('"call" "fold"', '"fold" "call"', 10, "set 1 does not match"),
        ('2 1 "reply" { "call" "fold" }', "1 1", 10, "imperfect recall.* 'bet' in set 2.* line 4"),
        ("{ -2, 2 }", "{ -2, 3 }", 11, "not constant-sum.* 1 here, but to 0 at line 6"),
        ("{ -2, 2 }", "{ -2 }", 11, "each of 2 players, not 1"),
        ("{ -2, 2 }", "{ -2,5 2,5 }", 11, "each of 2 players, not 4"),
        ("{ -2, 2 }", "{ nan nan }", 11, "'nan' is not a number"),
        ('4 "big loss" { -2, 2 }', "4", 11, "outcome 4 has no payoffs"),
        ('4 "big loss"', '0 "big loss"', 11, "outcome 0 means no outcome"),
        ("{ 1, -1 }", "{ 2, -2 }", 12, "outcome 2 does not match"),
        ('t "" 3 "loss" { -1, 1 }', "", 12, "expected a node .* the end of the file"),
        ('"loss" { -1, 1 }', '"loss { -1, 1 }', 13, "expected the outcome's label"),
        ("{ -1, 1 }", '{ -1, 1 }\nt "" 0', 14, "the tree is complete, but found"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(old, new, line, cause):
    with pytest.raises(InputError, match=rf"^game\.efg, line {line}: .*{cause}"):
        read_tree(last_replaced(old, new), "game.efg")


def test_a_chance_set_may_be_repeated_but_not_changed():
    text = 'EFG 2 R "" { "" "" } c "" 1 "" { "" 1/4 "" 3/4 } 0 c "" 1 @ 0' + ' t "" 0' * 3
    assert outline(text.replace("@", ""))[1] == outline(text.replace("@", ""))[0]
    with pytest.raises(InputError, match="does not match"):
        outline(text.replace("@", '"" { "" 1/2 "" 1/2 }'))


def test_the_limit_on_nodes(monkeypatch):
    assert trees.MAX_NODES > 10**6
    monkeypatch.setattr(trees, "MAX_NODES", 11)
    assert len(outline(POKER)) == 11
    monkeypatch.setattr(trees, "MAX_NODES", 10)
    with pytest.raises(LimitError, match="past the limit of 10 nodes"):
        outline(POKER)


JUNK = [
    *'cpt{}",\\\n012',
    '""',
    "-1",
    "1/0",
    "1e99999",
    "9" * 5000,
    "0.333",
    "1e-3",
    "é",
    "٣",
    "5%",
]


def test_fuzz_a_damaged_file_is_solved_or_refused_with_its_line():
    pick, tokens, refusals = random.Random(1), re.findall(r'"[^"]*"|\S+|\n', POKER), []
    for _ in range(3000):
        damaged = list(tokens)
        for _ in range(pick.randint(1, 2)):
            start = pick.randrange(len(damaged))
            new = pick.choices(pick.choice([JUNK, tokens]), k=pick.randint(0, 1))
            damaged[start : start + pick.choice([0, 1, 1, 1, 4])] = new
        try:
            solve_tree(read_tree(" ".join(damaged), "game.efg"))
        except InputError as error:
            refusals.append(str(error))
    assert 2000 < len(refusals) < 2950
    assert [
        text for text in refusals if not re.fullmatch(r"game\.efg, line \d+: .{9,300}", text)
    ] == []
