"""The moves that a function makes, region by region: which states it asks for, from where."""

from dataclasses import dataclass
from math import inf

from exactgame.checkers.closed_form.case import Case, Point
from exactgame.checkers.closed_form.certificate import Box, Certificate, Task
from exactgame.checkers.closed_form.claim import region_of
from exactgame.checkers.closed_form.space import NOT_NEGATIVE, Space
from exactgame.checkers.closed_form.terms import Facts, Polynomial
from exactgame.expressions import Formula
from exactgame.theorems.search.cases import Search

_MOST_ROUNDS = 40
_WIDEN_AFTER = 24  # rounds; a box that is still growing then gets no lower bound


@dataclass(frozen=True)
class Move:
    """Both ends have the coordinates, and then the whole symbols."""

    facts: Facts
    source: tuple[Polynomial, ...]
    target: tuple[Polynomial, ...]
    negative: tuple[bool, ...]  # for each coordinate of the target
    ends: bool  # whether the function makes no call at the target


def moves_of(search: Search, formula: Formula, box: Box) -> list[Move]:
    claim = search.concrete.claim
    seen, of_leaves = list[Move](), list[Move]()

    def note(case: Case, target: Point) -> Move:
        space = case.space
        negative = tuple(not space.holds(x, NOT_NEGATIVE) for x in target)
        ends = not case.scope(formula, target).asks(formula.body)
        fixed = [case.symbols[name] for name, limits in claim.symbols.items() if not limits]
        here, there = (tuple(map(space.whole, [*state, *fixed])) for state in (case.state, target))
        seen.append(Move(space.region.facts, here, there, negative, ends))
        return seen[-1]

    def goal(space: Space) -> None:
        case = Case(claim, Certificate(), Task.EQUATION, space)
        of_leaves.extend(case.scope(formula, case.state).visit_calls(formula.body, note))

    # A branch on a value may stay open here, and then the moves before it are all that is known.
    moves = of_leaves if search.whole_tree(region_of(claim, box), goal) else seen
    return list({repr(move): move for move in moves}.values())


def survey(search: Search) -> tuple[tuple[Box, ...], list[Move], list[Move]]:
    """Boxes for the negative states that play reaches, the stage's moves and the closed form's."""
    claim = search.concrete.claim
    surveyed: dict[Box, tuple[list[Move], list[Move]]] = {}
    first, more = Certificate().domain(claim)[0], list[Box]()
    for rounds in range(_MOST_ROUNDS):
        if not (new := [box for box in (first, *more) if box not in surveyed]):
            break
        for box in new:
            stage = moves_of(search, claim.stage, box)
            own = moves_of(search, claim.closed_form, box) if claim.is_recursive else []
            surveyed[box] = stage, own
            for move in (*stage, *(move for move in own if not move.ends)):
                reached = _box(move, widens=rounds >= _WIDEN_AFTER)
                more = more if _is_inside(reached, first) else _joined(more, reached)
    kept = [surveyed[box] for box in (first, *more) if box in surveyed]
    return tuple(more), [m for stage, _ in kept for m in stage], [m for _, own in kept for m in own]


def _box(move: Move, *, widens: bool) -> Box:
    limits: list[tuple[int | None, int | None]] = []
    for x, is_negative in zip(move.target, move.negative, strict=False):
        least, most = move.facts.least(x), move.facts.least(-x)
        low = None if least is None else int(least.ceil())
        high = None if most is None else int((-most).floor())
        if is_negative:
            limits.append((None if widens else low, -1 if high is None else min(high, -1)))
        else:
            limits.append((max(low or 0, 0), high))
    return tuple(limits)


def _ends(box: Box) -> list[tuple[float, float]]:
    return [(-inf if low is None else low, inf if high is None else high) for low, high in box]


def _is_inside(box: Box, other: Box) -> bool:
    return all(c <= a and b <= d for (a, b), (c, d) in zip(_ends(box), _ends(other), strict=True))


def _joined(boxes: list[Box], new: Box) -> list[Box]:
    """Two boxes become one where that adds no state."""
    if any(_is_inside(new, box) for box in boxes):
        return boxes
    boxes = [box for box in boxes if not _is_inside(box, new)]
    for box in boxes:
        differing = [k for k in range(len(new)) if box[k] != new[k]]
        (a, b), (c, d) = sorted(_ends(one)[differing[0]] for one in (box, new))
        if len(differing) == 1 and c <= b + 1 and (a >= 0 or max(b, d) < 0):
            both = tuple(None if abs(end) == inf else int(end) for end in (a, max(b, d)))
            merged = (*new[: differing[0]], (both[0], both[1]), *new[differing[0] + 1 :])
            return _joined([other for other in boxes if other != box], merged)
    return [*boxes, new]
