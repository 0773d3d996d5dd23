"""A game's formula as compiled code. `formulas/evaluate.py` defines what it must do."""

from collections import ChainMap, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, reduce
from itertools import chain
from typing import Any, Protocol

from exactgame.engine.compiled import wholes
from exactgame.engine.compiled.code import Int, Truth, as_value, choose, leave, local, span, when
from exactgame.engine.compiled.machine import Register, Vector
from exactgame.engine.compiled.numbers import (
    Number,
    Numbers,
    Outcome,
    UnsupportedError,
    Variable,
    either,
    require,
)
from exactgame.engine.compiled.reals import REALS
from exactgame.engine.compiled.self_loops import own_value, self_loops
from exactgame.engine.compiled.survey import lets_players_mix
from exactgame.engine.compiled.wholes import RATIOS, WHOLES
from exactgame.expressions import (
    COMPARISONS,
    Ask,
    Block,
    Branch,
    Expr,
    Failure,
    Formula,
    Kind,
    Loop,
    Matrix,
    Op,
    Place,
    Require,
    Return,
    Step,
    Yield,
    constant,
    expression,
    variable,
    with_parts,
)

_FOLDS = {Op.SUM: Op.ADD, Op.PRODUCT: Op.MULTIPLY, Op.LEAST: Op.MIN, Op.GREATEST: Op.MAX}
_MOST_RATIO_BITS = 31  # of a constant that is compared exactly; the products must fit


class Surroundings(Protocol):
    """What a stage needs of the search that calls it."""

    def ask(self, state: list[Int]) -> Number:
        """Meaningless while the value is missing."""

    def wait_for_missing(self) -> None:
        """Leave the stage if a value that it asked for is missing."""

    def count_pass(self) -> None: ...

    def answer(self, value: Number) -> None: ...


class StageWriter:
    """The code that it writes reads this object's tables, so it must live as long."""

    def __init__(self, formula: Formula, numbers: Numbers, surroundings: Surroundings) -> None:
        self._formula, self._numbers, self._surroundings = formula, numbers, surroundings
        self._self_loops = {} if numbers is WHOLES else self_loops(formula)
        self._unasked = own_value(formula) if self._self_loops else None
        self._folds: dict[Loop, list[Expr]] = defaultdict(list)
        for expr in with_parts(formula.body.expressions()):
            if expr.op in _FOLDS:
                self._folds[expr.data].append(expr)
        self._known: ChainMap[tuple[Expr, Numbers], Number] = ChainMap()
        self._tables: dict[tuple[int, Numbers], Vector] = {}
        self.places: list[Place] = []  # in the order of writing
        self.reached = Register(Int)  # which of them the code got to last

    def write(self, state: list[Int]) -> None:
        """The body of a function whose result is an `Outcome`."""
        with self._scope():
            for name, coordinate in zip(self._formula.coordinates, state, strict=True):
                self._known[variable(name), WHOLES] = (coordinate,)
            self._block(self._formula.body, self._return)

    @contextmanager
    def _scope(self) -> Iterator[None]:
        """What one branch has calculated is not there for another."""
        self._known = self._known.new_child()
        yield
        self._known = self._known.parents

    def _block(self, block: Block, finish: Callable[[Any], None]) -> None:
        for step in block.steps:
            self._step(step)
        end = block.end
        if not isinstance(end, Yield):
            self._reach(end.place)
        if isinstance(end, Branch):
            holds = self._truth(end.condition)
            for taken, branch in ((holds, end.then), (~holds, end.otherwise)):
                with when(taken), self._scope():
                    self._block(branch, finish)
        elif isinstance(end, Failure):
            leave(Outcome.FAILED)
        else:
            finish(end)

    def _reach(self, place: Place) -> None:
        self.reached.value = len(self.places)
        self.places.append(place)

    def _step(self, step: Step) -> None:
        self._reach(step.place)
        if isinstance(step, Require):
            require(self._truth(step.condition), Outcome.FAILED)
        elif not isinstance(step, Ask):
            self._loop(step)
        elif step.call is not self._unasked and (step.call, self._numbers) not in self._known:
            state = list(map(self._whole, step.call.args))
            self._known[step.call, self._numbers] = self._surroundings.ask(state)

    def _loop(self, loop: Loop) -> None:
        folds = {fold: self._exact_numbers(fold) for fold in self._folds[loop]}
        totals = {
            fold: Variable(numbers.constant(int(fold.op is Op.PRODUCT)))
            for fold, numbers in folds.items()
        }
        count = local(0)

        def add_entries(end: Any) -> None:
            for entry in end.entries:
                for fold, numbers in folds.items():
                    item = self._value(entry, numbers)
                    total = numbers.apply(_FOLDS[fold.op], totals[fold].value, item)
                    totals[fold].value = either(count.value == 0, item, total)
                count.value += 1

        for index in span(self._whole(loop.start), self._whole(loop.stop)):
            self._surroundings.count_pass()
            with self._scope():
                self._known[variable(loop.index), WHOLES] = (index,)
                self._block(loop.body, add_entries)
        for fold, numbers in folds.items():
            self._known[fold, numbers] = totals[fold].value

    def _return(self, end: Return) -> None:
        self._surroundings.wait_for_missing()
        numbers, value = self._numbers, end.value
        if not isinstance(value, Expr):
            result = self._matrix_value(value)
        elif value in self._self_loops:
            weight, rest = self._self_loops[value]
            size = expression(Op.ABS, (weight,), weight.kind)
            contracts = partial(self._truth, expression(Op.LESS, (size, constant(1)), Kind.BOOL))
            parts = self._value(weight, numbers), self._value(rest, numbers)
            result = numbers.self_loop(*parts, contracts)
        else:
            result = self._value(value, numbers)
        self._surroundings.answer(result)
        leave(Outcome.DONE)

    def _matrix_value(self, matrix: Matrix) -> Number:
        entries = [self._value(entry, self._numbers) for entry in chain(*matrix)]
        if not lets_players_mix(matrix):
            pick = Op.MIN if len(matrix) == 1 else Op.MAX
            return reduce(partial(self._numbers.apply, pick), entries)
        if len(entries) > 4:
            raise UnsupportedError("a matrix game larger than 2×2")
        return self._numbers.two_by_two(entries)

    def _truth(self, comparison: Expr) -> Truth:
        if comparison.asks:
            self._surroundings.wait_for_missing()
        numbers = self._numbers_to_settle(comparison)
        return numbers.compare(comparison.op, *(self._value(a, numbers) for a in comparison.args))

    def _numbers_to_settle(self, expr: Expr) -> Numbers:
        """For the arguments of an expression that is whole, though they may not be."""
        if all(arg.is_whole for arg in expr.args):
            return WHOLES
        inner = with_parts(expr.args)
        if expr.asks or any(part.op in _FOLDS for part in inner):
            return self._numbers
        return RATIOS if all(map(_stays_short, inner)) else REALS

    def _exact_numbers(self, expr: Expr) -> Numbers:
        return WHOLES if expr.is_whole else self._numbers

    def _whole(self, expr: Expr) -> Int:
        whole: Int = as_value(*self._value(expr, WHOLES))
        return whole

    def _value(self, expr: Expr, numbers: Numbers) -> Number:
        if (expr, numbers) not in self._known:
            self._known[expr, numbers] = self._calculated(expr, numbers)
        return self._known[expr, numbers]

    def _calculated(self, expr: Expr, numbers: Numbers) -> Number:
        op = expr.op
        if op is Op.CONSTANT:
            return numbers.constant(expr.data)
        if op is Op.ENTRY:
            return self._entry(expr.data, self._whole(expr.args[0]), numbers)
        if expr.is_whole and numbers is not WHOLES:
            return numbers.of_whole(self._whole(expr))
        if op in COMPARISONS:
            return (choose(self._truth(expr), 1, 0),)
        if op is Op.FLOOR_DIVIDE:
            return self._floor(expr)
        if op is Op.FACTORIAL:
            return (wholes.factorial(self._whole(expr.args[0])),)
        if op is Op.POWER:
            return numbers.power(self._value(expr.args[0], numbers), self._whole(expr.args[1]))
        args = [self._value(arg, numbers) for arg in expr.args]
        if op is Op.ABS:
            op, args = Op.MAX, [*args, numbers.apply(Op.SUBTRACT, numbers.constant(0), *args)]
        return reduce(partial(numbers.apply, op), args)

    def _floor(self, expr: Expr) -> Number:
        if expr.asks:
            self._surroundings.wait_for_missing()
        numbers = self._numbers_to_settle(expr)
        return numbers.apply(Op.FLOOR_DIVIDE, *(self._value(a, numbers) for a in expr.args))[:1]

    def _entry(self, table: tuple[Any, ...], index: Int, numbers: Numbers) -> Number:
        if (key := (id(table), numbers)) not in self._tables:
            self._tables[key] = Vector(numbers.code, chain(*map(numbers.constant, table)))
        require((index >= 0) & (index < len(table)))  # so that no mistake can read past its end
        return self._tables[key].row(index, numbers.width)


def _stays_short(expr: Expr) -> bool:
    if expr.op is Op.POWER:
        return expr.is_whole
    given = {Op.CONSTANT: [expr.data], Op.ENTRY: expr.data}.get(expr.op, ())
    return all(max(abs(n.numerator), n.denominator) >> _MOST_RATIO_BITS == 0 for n in given)
