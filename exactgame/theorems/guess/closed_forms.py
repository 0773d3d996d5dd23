"""Closed forms as Python source: the game's own base cases, and formulas for the other regions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, islice, product
from typing import Any, TypeAlias

from flint import fmpq

from exactgame.expressions import Block, Branch, Expr, Formula, Kind, Loop, Op, Return, variable
from exactgame.formulas.evaluate import Evaluation
from exactgame.numbers.rational import to_fmpq
from exactgame.rules.game import Game
from exactgame.rules.symbols import Symbol
from exactgame.theorems.budget import Budget, OutOfTimeError
from exactgame.theorems.building import made, number, opposite, weighted
from exactgame.theorems.guess.factorials import with_factorials
from exactgame.theorems.guess.fitting import Table, as_expr, rational, with_features
from exactgame.theorems.notation import Notation
from exactgame.theorems.search.samples import as_python
from exactgame.theorems.trial import Trial

Rules: TypeAlias = list[tuple[tuple[Expr, ...], Expr]]  # the first whose conditions hold applies

_SIDES = {1: 100, 2: 15, 3: 8, 4: 5}  # of the table, by its number of coordinates and symbols
_MOST_PERIOD = 24


def guesses(
    game: Game, symbols: Sequence[Symbol], stage: Formula | None, budget: Budget
) -> Iterator[str]:
    """The simplest come first. Each agrees with a table of the game's exact values."""
    kinds = {s.name: Kind.FRACTION if s.interval else Kind.INT for s in symbols}
    names = [*map(variable, game.coordinates), *(variable(*pair) for pair in kinds.items())]
    if not (table := _table(game, symbols, budget.share(0.4))):
        return
    guesser, seen = _Guesser(names, budget), set()
    with suppress(OutOfTimeError):
        for depth in (0, 1, 2):
            for rules in guesser.candidates(stage, table, depth):
                if (source := _source(game, symbols, rules)) not in seen:
                    seen.add(source)
                    yield source


def _table(game: Game, symbols: Sequence[Symbol], budget: Budget) -> Table:
    arity = len(game.coordinates)
    side, table = _SIDES.get(arity + len(symbols), 3), {}

    def numbers(symbol: Symbol) -> Sequence[int | Fraction]:
        if symbol.interval is None:
            return range(side)
        low, high = symbol.interval
        return [low + (high - low) * Fraction(k, 13) for k in range(1, min(side, 12) + 1)]

    states = sorted(islice(product(range(side), repeat=arity), 1000), key=sum)
    for setting in islice(product(*map(numbers, symbols)), 100):
        trial = Trial(game, {s.name: n for s, n in zip(symbols, setting, strict=True)}, budget)
        try:
            for state in states:
                if (value := trial.true_value(state)).is_exact:
                    table[tuple(map(to_fmpq, (*state, *setting)))] = value.lower
        except OutOfTimeError:
            break
    return table


class _Guesser:
    def __init__(self, names: Sequence[Expr], budget: Budget) -> None:
        self._names, self._budget = names, budget
        self._formulas: dict[frozenset[object], Expr | None] = {}

    def _values(self, expr: Expr, table: Table) -> Iterator[Any]:
        for point in table:
            names = {name.data: as_python(x) for name, x in zip(self._names, point, strict=True)}
            yield Evaluation(names, Fraction).value(expr)

    def _where(self, condition: Expr, table: Table) -> tuple[Table, Table]:
        pairs = list(zip(table.items(), self._values(condition, table), strict=True))
        return dict(p for p, holds in pairs if holds), dict(p for p, holds in pairs if not holds)

    def candidates(self, stage: Formula | None, table: Table, depth: int) -> Iterator[Rules]:
        """With no regard to the stage, or with its base cases and perhaps its other paths too."""
        if rules := self.fitted(table, depth):
            yield rules
        paths = list(self._paths(stage.body, (), table)) if stage else []
        others = [(where, part) for where, part, base in paths if base is None and part]
        together = {point: value for _, part in others for point, value in part.items()}
        rest = self.fitted(together, depth) if together else []
        if rest is None:
            rest = _joined((where, self.fitted(part, depth)) for where, part in others)
        if rest is not None:
            # A base case that the table does not reach may be far away, or may never happen.
            for is_lean in (True, False):
                bases = [
                    (where, base) for where, part, base in paths if base and (part or not is_lean)
                ]
                yield from [bases + rest] if bases or rest else []

    def _paths(
        self, block: Block, where: tuple[Expr, ...], table: Table
    ) -> Iterator[tuple[tuple[Expr, ...], Table, Expr | None]]:
        """Each with its conditions, its part of the table, and its result if it is a base case."""
        end, has_loop = block.end, any(isinstance(step, Loop) for step in block.steps)
        if isinstance(end, Branch) and not (end.condition.asks or has_loop):
            then, otherwise = self._where(end.condition, table)
            yield from self._paths(end.then, (*where, end.condition), then)
            yield from self._paths(end.otherwise, (*where, opposite(end.condition)), otherwise)
        else:
            value = end.value if isinstance(end, Return) else None
            yield where, table, value if isinstance(value, Expr) and not value.asks else None

    def fitted(self, table: Table, depth: int) -> Rules | None:
        """One formula, or else a split into regions, `depth` times over at most."""
        if (formula := self._formula(table)) is not None:
            return [((), formula)]
        for conditions in self._splits(table, is_last=depth == 1) if depth else ():
            parts, rest = list[tuple[tuple[Expr, ...], Table]](), table
            for condition in conditions:
                part, rest = self._where(condition, rest)
                parts += [((condition,), part)] if part else []
            parts += [((), rest)] if rest else []
            largest_first = sorted((part for _, part in parts), key=len, reverse=True)
            if len(parts) > 1 and all(self.fitted(part, depth - 1) for part in largest_first):
                rules = _joined((where, self.fitted(part, depth - 1)) for where, part in parts)
                if (
                    rules and depth == 1 and not rest
                ):  # these exclude each other, so like may join like
                    formulas = [formula for _, formula in rules]
                    rules.sort(key=lambda rule: (formulas.count(rule[1]), formulas.index(rule[1])))
                return rules
        return None

    def _formula(self, table: Table) -> Expr | None:
        if (key := frozenset(table)) not in self._formulas:
            names, budget = self._names, self._budget
            fitted = rational(table, budget)
            self._formulas[key] = (
                (fitted and as_expr(fitted, names))
                or with_factorials(table, names, budget)
                or next(with_features(table, names, budget), None)
            )
        return self._formulas[key]

    def _splits(self, table: Table, *, is_last: bool) -> Iterator[list[Expr]]:
        """Conditions that are tried in turn: a period, a diagonal, or an edge."""
        whole = [name for name in self._names if name.is_whole]
        pairs = list(combinations(whole, 2))
        sums = [*whole, *(weighted([(1, a), (sign, b)]) for a, b in pairs for sign in (1, -1))]
        if is_last:  # a period shows in the values themselves, so long ones are cheap to find
            for form in sums:
                places = list(zip(self._values(form, table), table.values(), strict=True))
                span = max(place for place, _ in places) - min(place for place, _ in places)
                for period in range(2, min(span // 3, _MOST_PERIOD) + 1):
                    first: dict[int, fmpq] = {}
                    if all(first.setdefault(place % period, y) == y for place, y in places):
                        yield _residues(form, period)
        for a, b in pairs:
            yield from ([made(Op.EQUAL, a, b)], [made(Op.LESS, a, b)], [made(Op.LESS, b, a)])
            yield [made(Op.EQUAL, a, b), made(Op.LESS, a, b)]
        for k, name in ((self._names.index(name), name) for name in whole):
            least = min(int(point[k].p) for point in table)
            yield from ([made(Op.EQUAL, name, least + j) for j in range(n)] for n in (1, 2, 3))
        for period, form in product(range(2, 7 if len(whole) == 1 else 4), sums):
            yield _residues(form, period)


def _residues(form: Expr, period: int) -> list[Expr]:
    return [made(Op.EQUAL, made(Op.MODULO, form, period), r) for r in range(period)]


def _joined(parts: Iterable[tuple[tuple[Expr, ...], Rules | None]]) -> Rules | None:
    rules: Rules = []
    for where, inner in parts:
        if inner is None:
            return None
        rules += [((*where, *conditions), formula) for conditions, formula in inner]
    return rules


def _source(game: Game, symbols: Sequence[Symbol], rules: Rules) -> str:
    write, failed = Notation().write, set[Expr]()
    tests: list[tuple[list[str], str]] = []
    for conditions, formula in rules:
        needed = [condition for condition in conditions if opposite(condition) not in failed]
        failed.update(needed if len(needed) == 1 else ())
        test = " and ".join(
            f"({text})" if " or " in text and len(needed) > 1 else text
            for text in map(write, needed)
        )
        if tests and tests[-1][1] == write(formula):
            tests[-1][0].append(test)
        else:
            tests.append(([test], write(formula)))
    defaults = (f"{s.name}={write(number(game.default_of(s.name)))}" for s in symbols)
    f = "f_" if "f" in (*game.coordinates, *(s.name for s in symbols)) else "f"
    lines = [f"def closed_form({', '.join([f, *game.coordinates, *defaults])}):"]
    for alternatives, result in tests[:-1]:
        lines += [f"    if {' or '.join(alternatives)}:", f"        return {result}"]
    text = "\n".join([*lines, f"    return {tests[-1][1]}\n"])
    counting = ", ".join(name for name in ("comb", "factorial", "prod") if f"{name}(" in text)
    imports = ["from fractions import Fraction\n"] * ("Fraction(" in text)
    imports += [f"from math import {counting}\n"] * bool(counting)
    return "".join([*imports, "\n\n" * bool(imports), text])


def compiled(source: str) -> Callable[..., Any]:
    """What is proved is the very text that is printed. Its only names are the game's own."""
    namespace: dict[str, Any] = {"__source__": source}
    exec(compile(source, "the guessed closed form", "exec", dont_inherit=True), namespace)
    closed_form: Callable[..., Any] = namespace["closed_form"]
    return closed_form
