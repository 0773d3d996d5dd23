"""From the checker's variables back to the game's coordinates."""

from collections.abc import Mapping
from itertools import chain, count
from typing import Any

from exactgame.checkers.closed_form.certificate import Claim
from exactgame.checkers.closed_form.loops import Series
from exactgame.checkers.closed_form.space import Signs, Space
from exactgame.checkers.closed_form.terms import (
    ONE,
    RING,
    VARIABLES,
    ZERO,
    Fact,
    Polynomial,
    Term,
    constant_part,
    variables_of,
)
from exactgame.expressions import Expr, Kind, Op, expression, variable
from exactgame.theorems.building import looped, made, of_polynomial, of_quotient


class Description:
    """Each of a region's variables is solved for a coordinate, or else gets a letter of its own."""

    def __init__(self, claim: Claim, space: Space, calls: Mapping[str, Expr] | None = None):
        """`calls` are the ways in which the user writes some states, by their `repr`."""
        self._space, self._calls, region = space, calls or {}, space.region
        taken = [*claim.stage.coordinates, *claim.symbols]
        self._images, self._names = list(VARIABLES), dict[int, Expr]()
        dependent = []
        for name, value in sorted(zip(taken, region.values, strict=False), key=lambda p: len(p[1])):
            kind = Kind.FRACTION if claim.symbols.get(name) else Kind.INT
            if not self._solve(variable(name, kind), self._moved(value)):
                dependent.append((name, value))
        used = {k for value in region.values for k in variables_of(value)}
        letters = (c for c in chain("kqrstuvw", map("k{}".format, count(1))) if c not in taken)
        lettered = {k: next(letters) for k in sorted(used - self._names.keys())}
        self._used = sorted(used)
        self._names |= {k: variable(letter) for k, letter in lettered.items()}
        self._fixed = [
            made(Op.EQUAL, variable(name), self._expanded(value)) for name, value in dependent
        ]
        for k, meaning in enumerate(space.atoms, region.size):
            self._name_atom(k, meaning)

    def _moved(self, polynomial: Polynomial) -> Polynomial:
        return polynomial.compose(*self._images)

    def _expanded(self, polynomial: Polynomial) -> Expr:
        return of_polynomial(self._moved(polynomial), self._names)

    def _solve(self, name: Expr, value: Polynomial) -> bool:
        """If value is ±v + what has a name already, let v's place hold the coordinate."""
        unnamed = [k for k in variables_of(value) if k not in self._names]
        if len(unnamed) != 1 or (slope := value.derivative(k := unnamed[0])) not in (ONE, -ONE):
            return False
        step = list(VARIABLES)
        step[k] = (VARIABLES[k] - (value - slope * VARIABLES[k])) / slope
        self._images = [image.compose(*step) for image in self._images]
        self._names[k] = name
        return True

    def _name_atom(self, k: int, meaning: Any) -> None:
        match meaning:
            case Op.CALL, state, base, side:
                call = expression(Op.CALL, tuple(map(self.expr, state)), Kind.VALUE)
                self._names[k] = self._calls.get(repr(state), call)
                offset = None if base is None else Term.of(base).numerator
                self._images[k] = ZERO if offset is None else (VARIABLES[k] - offset) * side
            case Series() as series, side:
                names = {n: self.expr(t) for n, t in series.scope.names.items() if n[0] != "#"}
                ends = self.expr(series.start), self.expr(series.start + series.length)
                self._names[k] = expression(
                    series.op, (), Kind.FRACTION, looped(series.loop, *ends, names)
                )
                self._images[k] = VARIABLES[k] if side > 0 else ZERO
            case op, *args:
                self._names[k] = made(op, *map(self.expr, args))

    def expr(self, term: Term) -> Expr:
        above, below = self._moved(term.numerator), self._moved(term.denominator)
        if below.is_one() and above.total_degree() <= 1 and all(c.q == 1 for c in above.coeffs()):
            return of_polynomial(above, self._names)
        return of_quotient(above, below, self._names)

    def comparison(self, term: Term, wanted: Signs) -> Expr:
        """That the term has one of the signs. Factors that are evidently positive are left out."""
        facts, polynomial = self._space.facts, term.numerator * term.denominator
        content, factors = polynomial.factor()
        polynomial = ONE if content > 0 else -ONE
        for factor, power in factors:
            signs = [s for s in (1, -1) if (fact := facts.evident(s * factor)) and fact.is_strict]
            polynomial *= signs[0] ** power if signs else factor**power
        if wanted in ({0}, {-1, 1}):
            return self._compared(Op.EQUAL if 0 in wanted else Op.UNEQUAL, polynomial)
        return self._compared(
            Op.AT_MOST if 0 in wanted else Op.LESS, polynomial * (1 if 1 in wanted else -1)
        )

    def _compared(self, op: Op, polynomial: Polynomial) -> Expr:
        """0 against the polynomial, with the negative parts taken to the other side."""
        moved = self._moved(polynomial)
        if len(moved) == 2 and moved.total_degree() == 1 and constant_part(moved):
            moved /= abs(moved.leading_coefficient())
        gains = sum((RING.term(c, powers) for powers, c in moved.terms() if c > 0), ZERO)
        is_whole, adds_one = self._space.region.is_whole(polynomial), constant_part(moved) == -1
        if op is Op.AT_MOST and is_whole and adds_one and len(moved - gains) > 1:
            op, moved = Op.LESS, moved + 1  # x + 1 <= y reads better as x < y
        return made(op, *(of_polynomial(side, self._names) for side in (gains - moved, gains)))

    def conditions(self) -> tuple[Expr, ...]:
        facts = self._space.region.facts
        lows = [Fact(VARIABLES[k]) for k in self._used if k not in facts.positive]
        found = (
            self._compared(Op.LESS if strict else Op.AT_MOST, p)
            for p, strict in (*lows, *facts.listed)
            if set(variables_of(p)) <= set(self._used)
        )
        return (*self._fixed, *found)
