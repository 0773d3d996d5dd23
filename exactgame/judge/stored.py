"""Checking results that are already computed: a file, an array, a frame or a dict."""

from dataclasses import replace

import numpy as np

from exactgame.errors import placed
from exactgame.formats.claims import Claims
from exactgame.formats.results import ResultsSpec, name_of_results, read_results
from exactgame.judge.answers import Answers
from exactgame.judge.findings import build_report, edge_note
from exactgame.judge.panel import claims_at
from exactgame.judge.records import CheckReport
from exactgame.judge.request import Request
from exactgame.judge.states import absent_states, state_at
from exactgame.states import format_state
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
    )
    claims = read_results(results, spec)
    game = game.asking(claims.of or game.of)
    request, claims = replace(request, game=game), _without_edges(claims, game)
    _require_states(claims, game, name)
    absent = None
    if selection is not None:
        absent = absent_states(selection, claims.states)
        absent = absent[absent.min(axis=1) >= game.least]
    report = build_report(name, request, Answers(claims), absent)
    if report.ok:
        return report
    first = report.failures[0]
    quantity = first.column if first.column in request.quantities else game.of
    return replace(report, replay=request.value_command(first.state, quantity))


def _without_edges(claims: Claims, game: GameValues) -> Claims:
    """A grid has cells for states without this quantity. Results with no others are refused."""
    if claims.states.min() >= game.least:
        return claims
    rows = np.flatnonzero(claims.states.min(axis=1) >= game.least)
    note = edge_note([game.of], len(claims.states) - len(rows))
    return replace(claims_at(claims, rows), notes=(*claims.notes, note)) if len(rows) else claims


def _require_states(claims: Claims, game: GameValues, name: str) -> None:
    """Every limit is on one coordinate, so only the rows at the extremes need a look."""
    for row in (*claims.states.argmin(axis=0), *claims.states.argmax(axis=0)):
        state = state_at(claims.states, row)
        with placed(f"{name}, state {format_state(state)}"):
            game.require_state(state)
