"""Closed forms as Python source: the game's own base cases, and formulas for the other regions."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, islice, product
from typing import Any, TypeAlias

from flint import fmpq

from exactgame.expressions import Block, Branch, Expr, Formula, Kind, Loop, Op, Return, variable
from exactgame.formulas.arithmetic import negation
from exactgame.formulas.evaluate import Evaluation
from exactgame.numbers.rational import to_fmpq
from exactgame.rules.game import Game
from exactgame.rules.symbols import Symbol
from exactgame.theorems.budget import Budget, OutOfTimeError
from exactgame.theorems.building import made, number, weighted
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
            for block in (None, stage.body) if stage else (None,):
                rules = (
                    guesser.along(block, table, depth) if block else guesser.fitted(table, depth)
                )
                if rules and (source := _source(game, symbols, rules)) not in seen:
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

    def along(self, body: Block, table: Table, depth: int) -> Rules | None:
        """The base cases as the stage has them, and the rest as one region or else path by path."""
        bases: Rules = []
        others: list[tuple[tuple[Expr, ...], Table]] = []

        def sort(block: Block, path: tuple[Expr, ...], part: Table) -> None:
            end, is_plain = block.end, not any(expr.asks for expr in block.expressions())
            if isinstance(end, Branch) and not end.condition.asks and not _has_loop(block):
                then, otherwise = self._where(end.condition, part)
                sort(end.then, (*path, end.condition), then)
                sort(end.otherwise, (*path, negation(end.condition)), otherwise)  # type: ignore[arg-type]
            elif is_plain and isinstance(end, Return) and isinstance(end.value, Expr):
                bases.append((path, end.value))
            elif part:
                others.append((path, part))

        sort(body, (), table)
        together = {point: value for _, part in others for point, value in part.items()}
        if not together:
            return bases
        if rules := self.fitted(together, depth):
            return bases + rules
        return _joined(bases, ((path, self.fitted(part, depth)) for path, part in others))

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
            if len(parts) > 1:
                largest_first = sorted((part for _, part in parts), key=len, reverse=True)
                if all(self.fitted(part, depth - 1) for part in largest_first):
                    return _joined([], ((c, self.fitted(part, depth - 1)) for c, part in parts))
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
            for form, period in product(sums, range(2, _MOST_PERIOD + 1)):
                classes: dict[int, set[fmpq]] = {}
                for place, value in zip(self._values(form, table), table.values(), strict=True):
                    classes.setdefault(place % period, set()).add(value)
                if len(table) >= 3 * period and all(
                    len(values) == 1 for values in classes.values()
                ):
                    yield _residues(form, period)
        for a, b in pairs:
            yield from ([made(Op.LESS, a, b)], [made(Op.LESS, b, a)], [made(Op.EQUAL, a, b)])
            yield [made(Op.EQUAL, a, b), made(Op.LESS, a, b)]
        for k, name in ((self._names.index(name), name) for name in whole):
            least = min(int(point[k].p) for point in table)
            yield from ([made(Op.EQUAL, name, least + j) for j in range(n)] for n in (1, 2, 3))
        for period, form in product(range(2, 7 if len(whole) == 1 else 4), sums):
            yield _residues(form, period)


def _residues(form: Expr, period: int) -> list[Expr]:
    return [made(Op.EQUAL, made(Op.MODULO, form, period), r) for r in range(period)]


def _has_loop(block: Block) -> bool:
    return any(isinstance(step, Loop) for step in block.steps)


def _joined(rules: Rules, parts: Iterator[tuple[tuple[Expr, ...], Rules | None]]) -> Rules | None:
    for path, inner in parts:
        if inner is None:
            return None
        rules = rules + [((*path, *conditions), formula) for conditions, formula in inner]
    return rules


def _source(game: Game, symbols: Sequence[Symbol], rules: Rules) -> str:
    write, failed = Notation().write, set[Expr]()
    tests: list[tuple[list[str], str]] = []
    for conditions, formula in rules:
        needed = [condition for condition in conditions if negation(condition) not in failed]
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
    lines = [f"def closed_form({', '.join(['f', *game.coordinates, *defaults])}):"]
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
