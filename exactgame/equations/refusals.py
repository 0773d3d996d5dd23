"""Why a cycle's equations could not be shown to fix one value. This only words a refusal."""

from exactgame.checkers.fixed_point import Form, System, Vector
from exactgame.equations.graphs import Graph, end_components, lasting, may_end, reaching, successors
from exactgame.equations.lines import Plays, Problem, is_turn_based, lone_chooser
from exactgame.errors import ExactGameError, InputError, UndecidedError
from exactgame.matrix.integer_games import cells_in_play
from exactgame.numbers.enclosure import Enclosure

_HINT = "If that is meant, say what it is worth, as in endless = 0"
_ENDLESS = (
    f"play can go on for ever in it, so the equations cannot be shown to fix one value. {_HINT}"
)


class TiedLoopError(InputError):
    """Endless play is as good as the best choice, as far as the present precision shows."""


class CycleUndecidedError(UndecidedError):
    """No proof was found at the present precision."""


class CycleError(Exception):
    """Each unknown of `path` depends on the next, and the last, which is blamed, on the first."""

    def __init__(self, path: list[int], cause: ExactGameError) -> None:
        self.path, self.cause = path, cause


def refuse_if_never_ending(system: System) -> None:
    """Refuse states from which no choice leads out of the cycle."""
    graph = {k: successors(equation.forms) for k, equation in system.items()}
    exits = [k for k, equation in system.items() if any(map(may_end, equation.forms))]
    if trapped := graph.keys() - reaching(exits, graph):
        raise CycleError(_loop_from(min(trapped), graph), InputError(_ENDLESS))


def refuse_if_tied(system: System, problem: Problem, values: Vector, tolerance: int) -> None:
    """Refuse a game of one player whose best options, at these values, can go on for ever.

    Moving all values of such a loop the way that the player likes gives another solution.
    """
    if not lone_chooser(system):
        return
    best: dict[int, dict[int, list[int]]] = {unknown: {} for unknown in system}
    for unknown, (lines, _) in problem.items():
        for place, (terms, constant, denominator) in enumerate(lines):
            weights = [weight for _, weight in terms]
            if sum(weights) == denominator and min(weights) >= 0:
                paid = (constant + sum(weight * values[k] for k, weight in terms)) // denominator
                if abs(paid - values[unknown]) <= tolerance:
                    best[unknown][place] = [k for k, weight in terms if weight]
    if loops := lasting(best):
        graph = {unknown: next(iter(own.values())) for unknown, own in loops.items()}
        raise CycleError(_loop_from(min(graph), graph), TiedLoopError(_ENDLESS))


def unproven(system: System, problem: Problem, plays: Plays, bits: int) -> CycleError:
    """The refusal for a guess that got no further than these choices."""
    if loop := endless_loop(problem, plays, bits):
        return CycleError([k for k in loop if k in system], TiedLoopError(_ENDLESS))
    # Under one player's choices play ends, if very late, so more precision may help. Where both
    # choose at once, the chance that it ends is likely to shrink as the precision grows.
    if is_turn_based(system):
        cause: ExactGameError = CycleUndecidedError("cannot show that its equations fix one value")
    else:
        cause = TiedLoopError(
            f"play may go on for ever in it; no one value could be proven. {_HINT}"
        )
    return CycleError(loop_through(min(system), system), cause)


def despite_endless(refusal: CycleError | None, system: System, seats: System) -> CycleError:
    """The refusal in a game that does say what endless play is worth."""
    if refusal and _HINT not in str(refusal.cause):
        cause = refusal.cause
    else:
        kind = type(refusal.cause) if refusal else InputError
        cause = kind(_why_endless_is_not_enough(system, seats))
    path = refusal.path if refusal else loop_through(min(system), system)
    return CycleError([k if k >= 0 else ~k for k in path], cause)


def _why_endless_is_not_enough(system: System, seats: System) -> str:
    staying = {
        k: {place: form.terms.keys() for place, form in enumerate(forms) if not may_end(form)}
        for k, (forms, _) in seats.items()
    }
    loops = (loop for loop in end_components(staying) if max(loop) >= 0)
    paid = [seats[k].forms[place].constant for loop in loops for k in loop for place in loop[k]]
    signs = {bound > 0 for amount in paid for bound in Enclosure.of(amount).corners() if bound}
    if not signs:
        return "play can go on for ever in it, and no strategies were found that bound its values"
    if len(signs) == 1:
        return "play can go on for ever in it and pays on the way, so the total has no proven bound"
    cause = (
        "play can go on for ever in it with payments of both signs on the way, and no theorem "
        "says what that is worth"
    )
    if any(w < 0 for forms, _ in system.values() for form in forms for w in form.terms.values()):
        cause += ". A draw needs endless = 0 with -f(...), and Fraction(1, 2) with 1 - f(...)"
    return cause


def endless_loop(problem: Problem, plays: Plays, bits: int) -> list[int]:
    """A loop that these plays never leave, or all but never; empty if there is none."""
    graph: dict[int, list[int]] = {}
    exits = []
    for unknown, play in plays.items():
        cells = cells_in_play(play)
        negligible = max(odds for _, odds in cells) >> (bits // 4)
        lines = [problem[unknown][0][place] for place, odds in cells if odds > negligible]
        forms = [Form(dict(terms), 0, denominator, 0) for terms, _, denominator in lines]
        graph[unknown] = successors(forms)
        if any(map(may_end, forms)):
            exits.append(unknown)
    trapped = graph.keys() - reaching(exits, graph)
    return _loop_from(min(trapped), graph) if trapped else []


def expanding(system: System) -> CycleError:
    def excess(unknown: int) -> bool:
        forms = system[unknown].forms
        return any(
            sum(map(abs, form.terms.values())) - form.weight_error > form.denominator
            for form in forms
        )

    if (culprit := next(filter(excess, system), None)) is None:
        unsure = "its chances are known only by their bounds, and play may go on for ever in it"
        return CycleError(loop_through(min(system), system), CycleUndecidedError(unsure))
    cause = InputError(
        "it expands: the weights of its values add up to more than 1 here, so the equations "
        "cannot be shown to fix one value"
    )
    path = loop_through(culprit, system)
    return CycleError([*path[1:], path[0]], cause)


def loop_through(start: int, system: System) -> list[int]:
    """A shortest way from the unknown back to itself, or the unknown alone if there is none."""
    came_from, queue = dict[int, int](), [start]
    for node in queue:
        for successor in successors(system[node].forms):
            if successor not in came_from:
                came_from[successor] = node
                queue.append(successor)
    path = [came_from.get(start, start)]
    while path[-1] != start:
        path.append(came_from[path[-1]])
    return path[::-1]


def _loop_from(node: int, graph: Graph) -> list[int]:
    """Follow first successors until a node repeats; begin the loop at its earliest node."""
    seen: dict[int, int] = {}
    while node not in seen:
        seen[node] = len(seen)
        node = next(iter(graph[node]))
    loop = list(seen)[seen[node] :]
    first = loop.index(min(loop))
    return loop[first:] + loop[:first]
