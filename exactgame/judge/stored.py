"""Checking results that are already computed: a file, an array, a frame or a dict."""

from dataclasses import replace

import numpy as np

from exactgame.errors import placed
from exactgame.formats.claims import Claims, state_array
from exactgame.formats.results import ResultsSpec, name_of_results, read_results
from exactgame.judge.answers import Answers
from exactgame.judge.findings import build_report, edge_note
from exactgame.judge.panel import claims_at
from exactgame.judge.records import CheckReport
from exactgame.judge.request import Request
from exactgame.judge.states import absent_states, each_state, having, state_at
from exactgame.states import Selection, State, format_state
from exactgame.values.game_values import GameValues


def check_results(
    results: object,
    request: Request,
    *,
    of: str | None,
    column: str | None,
    side_columns: tuple[str, ...],
) -> CheckReport:
    """Every row is judged, and no selected state may be absent. Without `of`, the results say."""
    name = name_of_results(results)
    game, selection = request.game, request.selection
    bounds = selection.bounds if selection else None
    spec = ResultsSpec(
        game.coordinates,
        game.quantities,
        of,
        column,
        game.has_complement,
        game.first_column,
        request.closeness.prime,
        side_columns,
        tuple(bound + 1 for bound in bounds) if bounds else None,
        any_states=game.has_any_states,
        has_strings=selection is not None and selection.has_strings,
    )
    claims = read_results(results, spec)
    game = game.asking(claims.of or game.of)
    request, claims = replace(request, game=game), _without_edges(claims, game)
    claims = _with_own_states(claims, game, selection, name)
    absent = None
    if selection is not None:
        absent = absent_states(selection, claims.states)
        absent = absent[having(game, absent)]
    report = build_report(name, request, Answers(claims), absent)
    if report.ok:
        return report
    first = report.failures[0]
    quantity = first.column if first.column in request.quantities else game.of
    return replace(report, replay=request.value_command(first.state, quantity))


def _without_edges(claims: Claims, game: GameValues) -> Claims:
    """A grid has cells for states without this quantity. Results with no others are refused."""
    if len(rows := np.flatnonzero(having(game, claims.states))) == len(claims.states):
        return claims
    note = edge_note([game.of], len(claims.states) - len(rows))
    return replace(claims_at(claims, rows), notes=(*claims.notes, note)) if len(rows) else claims


def _with_own_states(
    claims: Claims, game: GameValues, selection: Selection | None, name: str
) -> Claims:
    """The states as the game has them. Any that it cannot have is refused."""

    def required(state: State) -> State:
        with placed(lambda: f"{name}, state {format_state(state)}"):
            return game.require_state(selection.own(state) if selection else state)

    if claims.states.dtype == object:
        states = list(map(required, each_state(claims.states)))
        return replace(claims, states=state_array(states, len(game.coordinates)))
    # Every limit on integers is on one coordinate, so only the rows at the extremes need a look.
    for row in (*claims.states.argmin(axis=0), *claims.states.argmax(axis=0)):
        required(state_at(claims.states, row))
    return claims
