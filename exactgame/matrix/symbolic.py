"""A 2×2 game with symbols: each saddle point and the mixed equilibrium, with its conditions."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from exactgame.checkers.matrix import RejectedError
from exactgame.errors import LimitError, placed
from exactgame.formats.payoffs.game import Heading, MatrixGame
from exactgame.matrix.formula import Formula
from exactgame.matrix.grammar import MAX_SYMBOLS, parse_formula, symbols_in
from exactgame.matrix.two_by_two import Kind, mixed_equilibrium, saddle_margins
from exactgame.numbers.rational import to_fmpq
from exactgame.record import Record

_CELLS = list(product((0, 1), repeat=2))


@dataclass(frozen=True)
class Case:
    """The solution for all real values of the symbols that meet every condition."""

    kind: str  # "saddle point" or "fully mixed"
    conditions: tuple[str, ...]
    value: str
    row: tuple[str, ...]
    column: tuple[str, ...]


@dataclass(frozen=True, repr=False)
class SymbolicSolution(Record):
    """Wherever the entries are defined, one case at least applies."""

    symbols: tuple[str, ...]
    cases: tuple[Case, ...]
    heading: Heading

    @property
    def shape(self) -> tuple[int, int]:
        return 2, 2

    def __repr__(self) -> str:
        cases = "1 case" if len(self.cases) == 1 else f"{len(self.cases)} cases"
        return f"<SymbolicSolution in {', '.join(self.symbols)}, with {cases}>"


def solve_symbolic(game: MatrixGame) -> SymbolicSolution:
    names = _symbols(game)
    matrix: list[list[Formula]] = [[], []]
    defined: list[str] = []
    for i, j in _CELLS:
        if isinstance(cell := game.cells[i][j], str):
            with placed(game.place(i, j)):
                entry, divisors = parse_formula(cell, names)
            defined += [f"{factor} != 0" for d in divisors for factor in d.vanishing_factors()]
        else:
            entry = Formula.of(to_fmpq(cell), names)
        matrix[i].append(entry)
    cases = [*(_saddle(matrix, i, j, defined) for i, j in _CELLS), _mixed(matrix, defined)]
    return SymbolicSolution(names, tuple(case for case in cases if case), game.heading)


def _symbols(game: MatrixGame) -> tuple[str, ...]:
    names: set[str] = set()
    for i, j in _CELLS:
        if isinstance(cell := game.cells[i][j], str):
            with placed(game.place(i, j)):
                names.update(symbols_in(cell))
                if len(names) > MAX_SYMBOLS:
                    raise LimitError(f"a game can have at most {MAX_SYMBOLS} symbols")
    return tuple(sorted(names))


def _saddle(matrix: list[list[Formula]], i: int, j: int, defined: list[str]) -> Case | None:
    margins = saddle_margins(matrix, i, j)
    if any(margin.constant is not None and margin.constant < 0 for margin in margins):
        return None
    pure = ("1", "0"), ("0", "1")
    conditions = _conditions(defined, margins, ">=")
    return Case(Kind.SADDLE.value, conditions, str(matrix[i][j]), pure[i], pure[j])


def _mixed(matrix: list[list[Formula]], defined: list[str]) -> Case | None:
    # There is no saddle point just if one diagonal lies wholly above the other: if these four
    # differences have the same sign.
    (a, b), (c, d) = matrix
    gaps = [a - b, d - c, a - c, d - b]
    signs = {(k > 0) - (k < 0) for gap in gaps if (k := gap.constant) is not None}
    if 0 in signs or len(signs) == 2 or (gaps[0] + gaps[1]).constant == 0:
        return None
    if signs:
        margins = gaps if 1 in signs else [-gap for gap in gaps]
    else:  # both pairs have the same sum, so if each agrees in sign, all four do
        margins = [gaps[0] * gaps[1], gaps[2] * gaps[3]]
    kind, value, (top, bottom), (left, right) = mixed_equilibrium(matrix)
    replies = top * a + bottom * c, top * b + bottom * d, a * left + b * right, c * left + d * right
    if not all(reply.equals(value) for reply in replies):
        raise RejectedError
    conditions = _conditions(defined, margins, ">")
    return Case(
        kind.value, conditions, str(value), (str(top), str(bottom)), (str(left), str(right))
    )


def _conditions(defined: list[str], margins: Sequence[Formula], relation: str) -> tuple[str, ...]:
    open_ones = (f"{margin} {relation} 0" for margin in margins if margin.constant is None)
    return tuple(dict.fromkeys([*defined, *open_ones]))
