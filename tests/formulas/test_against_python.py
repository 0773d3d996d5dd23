"""Generated programs must give what Python gives: value, type, states asked for, failing line."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from exactgame.expressions import Kind
from exactgame.formulas.read import read_formula
from exactgame.formulas.source import UnreadableError

PRELUDE = """\
ROW = (3, -1, 4, 0, 5)
SHARES = [Fraction(1, 2), 2, Fraction(-3, 4)]
RAGGED = [[1, 2, 3], [4], [], [5, 6]]
MAP = ["ab.", "b.a"]
JUMPS = {2: 5, -1: 0, 7: 1}
MOVES = {0: [(1, Fraction(1, 3)), (2, Fraction(2, 3))], 1: [(0, Fraction(1))]}
def twice(a, b=2, *, c=0):
    return a * b + c if a else c
"""
# W is a whole number, N any number, C a condition, S a short whole number, L an iterable of
# numbers, and R a range. In a comprehension, the names `i` and `j` are in scope.
GRAMMAR = {
    "W": """<W> + <W>; <W> - <W>; <W> * <S>; <W> // <W>; <W> % <W>; -<W>; ~<W>; abs(<W>);
        min(<W>, <W>); max(<W>, <W>, <W>); int(<C>); <C>; <W> if <C> else <W>; <W> or <W>;
        <W> and <W>; ROW[<W>]; RAGGED[<W>][<W>]; len(RAGGED[<W>]); JUMPS[<W>]; JUMPS.get(<W>, <W>);
        comb(<S>, <S>); factorial(<S>); <S> ** <S>; <W> & <W>; <W> ^ <W>; <W> | <W>; <W> >> <S>;
        1 << <S>; twice(<W>); twice(<W>, c=<W>); divmod(<W>, <W>)[1]; math.floor(<N>); len(<R>);
        math.ceil(<N>); int(Fraction(<W>, 3)); (<W>, <W>, 1)[<W>]; sorted([<W>, <W>, <W>])[1];
        sum(RAGGED[<W>]); (lambda q: q - <W>)(<W>); <W> - 1; <W> + 2""",
    "N": """<W>; f(<W>, <W>); f(*(<W>, y)); <N> + <N>; <N> - <N>; <N> * <N>; <N> / <N>; abs(<N>);
        Fraction(<W>, <W>); Fraction(<W>, 3) % 2; p ** <S>; <N> ** 2; SHARES[<W>]; p * <N>;
        min(<N>, <N>); max(<N>, <N>); max(-math.inf, <W>); sum(<L>); min(<L>);
        max(<L>, default=<N>); sum(<L>, <N>) / 2; math.prod(<L>); <N> if <C> else <N>;
        Fraction(<W>) ** <S>;
        sum(share * f(to, 0) for to, share in MOVES[<W>]); f(x - 1, y); f(x, <W>) / 2""",
    "C": """<W> < <W>; <W> <= <W>; <W> == <W>; <W> != <W>; <N> > <N>; <N> >= <N>; not <W>;
        <W> < <W> <= <W>; <C> and <C>; <C> or <C>; <W> in (1, <W>); <W> not in {0, 2};
        <W> in range(<W>, <W>); (<W>, <W>) == (0, <W>); MAP[<W>][<W>] == 'a'; <W> in JUMPS;
        MAP[<W>][<W>] in 'a.'; any(<W> > k for k in (1, 2)); all([<C>, <W>]); bool(RAGGED[<W>]);
        2 * x <= <W>; x + y > 2; x - y == 1; x < 2""",
    "S": "x; y; 2; 0; -1; x % 3; y - 1; min(x, 3)",
    "R": """range(<S>); range(<S>, <S>); range(1, min(x, 3) + 1); range(<S>, -1, -2); range(3);
        range(0, <S>, 2)""",
    "L": """<N> for i in <R>; <N> for i in <R> if <C>; [<N> for i in <R>] + [<N>]; [<N>, <N>];
        <N> for i in <R> for j in (0, 1) if <C>; <N> for i, j in enumerate(ROW[1:3], <W>);
        <N> for i, j in zip((1, 2), reversed([x, y]));
        <N> for i, j in itertools.product((0, 1), [y]); [<N> for j in (1, 2) for i in <R>]""",
}
STATEMENTS = [
    "a = <W>",
    "b = <N>",
    "a, b = <W>, <N>",
    "a, *rest = <W>, <W>, 1; b += sum(rest)",
    "a += <W>",
    "<N>",
    "assert <C>",
    "found.append(<N>)",
    "found += [<N>]",
    "found[0] -= <N>",
    "if <C>:\n  return <N>",
    "if <C>:\n  a = <W>\nelse:\n  b = <N>",
    "if <C>:\n  late = <W>",
    "if <C>:\n  raise ValueError(f'{a}')",
    "for k in (1, 2, 3):\n  if k > <W>:\n    break\n  b += <N>\nelse:\n  a = <W>",
    "for k in range(min(x, 3)):\n  if <C>:\n    continue\n  found.append(k)",
    "k = 0\nwhile k < 2 and <C>:\n  k += 1\na += k",
    "def inner(q=<W>):\n  return q + a\na = <W>\nb = inner()",
    "lazy = (k + a for k in (1, 2))\na = <W>\nb = sum(lazy) + sum(lazy)",
]
RETURNS = ["<N>", "<N>", "b + a", "max(found) + b", "[[<N>, b], [a, <N>]]", "a + late"]


def _expanded(rng, template, depth, names):
    if "for i" in template:
        names = [*names, "i", "i"]
    head, *parts = template.split("<", 1) if "<" in template else [template]
    if not parts:
        return head
    if parts[0][1:2] != ">":  # the operator, and no placeholder
        return f"{head}<{_expanded(rng, parts[0], depth, names)}"
    sort, rest = parts[0][0], parts[0][2:]
    if sort == "R" or rest.startswith(")") and "enumerate" in head:  # noqa: RUF021
        names = [name for name in names if name != "i"]
    if depth <= 0 and sort in "WN":
        text = rng.choice([*names, "0", "1", "2", "-3"])
    else:
        chosen = rng.choice(GRAMMAR[sort].split(";")).strip()
        text = _expanded(rng, chosen, depth - rng.randint(1, 2), names)
    return f"{head}({text}){_expanded(rng, rest, depth, names)}"


def program(rng):
    lines = ["a, b, found = x, 1, [y]"]
    for template in [
        *rng.choices(STATEMENTS, k=rng.randint(0, 3)),
        "return " + rng.choice(RETURNS),
    ]:
        lines += _expanded(rng, template, rng.randint(1, 3), ["x", "y", "x", "a"]).split("\n")
    body = "".join(f"    {line}\n" for line in lines)
    return f"{PRELUDE}def stage(f, x, y, p=Fraction(2, 3)):\n{body}"


@pytest.mark.parametrize("seed", range(4))
def test_generated_programs(seed, game_of, agrees):
    rng, outcomes = random.Random(seed), Counter()
    for _ in range(150):
        stage = game_of(text := program(rng)).stage
        symbols = rng.choice([{}, {"p": Fraction(rng.randint(-1, 3), 2)}])
        try:
            formula = read_formula(stage, "xy", dict.fromkeys(symbols, Kind.FRACTION))
        except UnreadableError:
            outcomes["declined"] += 1
            continue
        for _ in range(12):
            state = rng.randint(-3, 6), rng.randint(-3, 6)
            try:
                outcomes[agrees(stage, formula, state, **symbols)] += 1
            except BaseException as error:
                error.add_note(f"{text}\nat {state} with {symbols}")
                raise
    assert outcomes["declined"] < 25
    assert outcomes[True] > 700
    assert outcomes[False] > 200
