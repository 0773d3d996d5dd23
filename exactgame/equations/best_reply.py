"""A cycle in which only the minimiser chooses, and play that never ends adds 0.

Where that player can move about for ever at no cost, all states are worth the same. Each such set
becomes one state, with the option to stay for ever at 0. What remains has one solution, unless a
total has no bound, and is solved like any cycle.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple, cast

from flint import fmpq

from exactgame.checkers.fixed_point import Box, Equation, Form, System
from exactgame.equations.box import safe_mix
from exactgame.equations.graphs import (
    Options,
    end_components,
    lasting,
    may_end,
    option_users,
    reaching,
    successors,
)
from exactgame.equations.solve import solve_cycle
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import Effort

_STAY = Form({}, 0, 1, 0)


class Reply(NamedTuple):
    values: dict[int, Enclosure]
    options: dict[int, int]  # the place of the one to take


def free_options(system: System) -> Options:
    """The entries that pay nothing, and surely stay in the cycle."""
    return {
        unknown: {place: form.terms.keys() for place, form in enumerate(forms) if is_free(form)}
        for unknown, (forms, _) in system.items()
    }


def is_free(form: Form) -> bool:
    if may_end(form):
        return False
    constant = Enclosure.of(form.constant)
    return constant.is_exact and not constant.lower


def best_reply(system: System, effort: Effort, on_long_fractions: Callable[[], None]) -> Reply:
    """No weight may be negative. Raises `CycleError` if the values have no proven bounds."""
    components = end_components(free_options(system))
    inside = {node: own for component in components for node, own in component.items()}
    leader = {node: next(iter(component)) for component in components for node in component}
    # For each state of the merged cycle, where each of its options comes from.
    sources: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for node, (forms, _) in system.items():
        leaving = (place for place in range(len(forms)) if place not in inside.get(node, ()))
        sources[leader.get(node, node)] += [(node, place) for place in leaving]
    merged = {}
    for node, options in sources.items():
        forms = [_renamed(system[source].forms[place], leader) for source, place in options]
        forms += [_STAY] * (node in leader)
        merged[node] = Equation(forms, len(forms))
    values, places = _solved(merged, effort, on_long_fractions)
    chosen: dict[int, int] = {}
    for node, options in sources.items():
        chosen |= dict(options[places[node] : places[node] + 1])  # none, for staying
    for component in components:
        chosen |= _ways_to([node for node in component if node in chosen], component)
    return Reply({node: values[leader.get(node, node)] for node in system}, chosen)


def _solved(system: System, effort: Effort, on_long_fractions: Callable[[], None]) -> Reply:
    """For a system in which no play is endless and free."""
    values, options = _extreme_states(system)
    rest = {
        node: Equation([_with_values(form, values) for form in forms], columns)
        for node, (forms, columns) in system.items()
        if node not in values
    }
    if rest:
        solution = solve_cycle(rest, effort, on_long_fractions)
        values |= solution.values
        options |= dict.fromkeys(rest, 0)
        for node in rest if (box := solution.box) else ():
            _, odds = solution.mixes.get(node) or safe_mix(rest[node], cast(Box, box))
            options[node] = list(odds).index(1)
    return Reply(values, options)


def _extreme_states(system: System) -> Reply:
    """Where the best payoff can be forced, or the worst not be avoided; found on the graph alone.

    Most options tie at such states, and play among them can last too long for any arithmetic.
    """
    payoffs: dict[tuple[int, int], fmpq] = {}  # of each option that may end play, if it does
    for node, (forms, _) in system.items():
        for place, form in enumerate(forms):
            if may_end(form) and (paid := Enclosure.of(form.constant)).is_exact:
                payoffs[node, place] = paid.lower / (form.denominator - sum(form.terms.values()))
            elif not is_free(form):
                return Reply({}, {})
    best, worst = min(payoffs.values()), max(payoffs.values())
    forcing = lasting(
        {
            node: {k: f.terms for k, f in enumerate(forms) if payoffs.get((node, k), best) == best}
            for node, (forms, _) in system.items()
        }
    )
    hopeful = reaching(
        (node for (node, _), payoff in payoffs.items() if payoff < worst),
        {node: successors(forms) for node, (forms, _) in system.items()},
    )
    values = dict.fromkeys(system.keys() - hopeful, Enclosure(worst))
    options = dict.fromkeys(values, 0) | {node: next(iter(own)) for node, own in forcing.items()}
    return Reply(values | dict.fromkeys(forcing, Enclosure(best)), options)


def _with_values(form: Form, values: Mapping[int, Enclosure]) -> Form:
    if values.keys().isdisjoint(form.terms):
        return form
    paid = sum(
        (values[k] * weight for k, weight in form.terms.items() if k in values), form.constant
    )
    terms = {k: weight for k, weight in form.terms.items() if k not in values}
    return Form(terms, paid, form.denominator, 0)


def _renamed(form: Form, names: Mapping[int, int]) -> Form:
    if names.keys().isdisjoint(form.terms):
        return form
    terms: dict[int, int] = {}
    for unknown, weight in form.terms.items():
        name = names.get(unknown, unknown)
        terms[name] = terms.get(name, 0) + weight
    return Form(terms, form.constant, form.denominator, 0)


def _ways_to(goals: Collection[int], component: Options) -> dict[int, int]:
    """At each other node, an option that may lead nearer to the goals; with none, any option."""
    if not goals:
        return {node: next(iter(own)) for node, own in component.items()}
    users, distance, queue = option_users(component), dict.fromkeys(goals, 0), list(goals)
    for end in queue:
        for node, _ in users[end]:
            if node not in distance:
                distance[node] = distance[end] + 1
                queue.append(node)

    def promise(ends: Collection[int]) -> tuple[int, float]:
        # The mean breaks ties, or play might drift away and take exponentially long to arrive.
        distances = [distance[end] for end in ends]
        return min(distances), sum(distances) / len(distances)

    return {
        node: min((promise(ends), place) for place, ends in own.items())[1]
        for node, own in component.items()
        if distance[node]
    }
