"""A judge for each quantity that is checked, and their verdicts put together state by state."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from exactgame.formats.claims import Claims
from exactgame.judge.judge import PASSED, Codes, Judge
from exactgame.judge.number_judge import NumberJudge
from exactgame.judge.request import Request
from exactgame.judge.residue_judge import ResidueJudge
from exactgame.judge.states import RowNumbers, having
from exactgame.numbers.tolerance import Closeness, Tolerance
from exactgame.values.game_values import GameValues


class Part(NamedTuple):
    judge: Judge
    rows: RowNumbers  # the rows of the claims that it judged, in the order of its own


class Panel:
    """`codes` has each state's code: that of the first of the `parts` that fails it."""

    def __init__(self, request: Request, claims: Claims) -> None:
        self.parts = list(_parts(request, claims))
        self.codes: Codes = np.full(len(claims.states), PASSED, np.int8)
        self.blamed = np.zeros(len(claims.states), np.int8)  # by row, which part failed it
        for place, (judge, rows) in reversed(list(enumerate(self.parts))):
            codes = judge.row_codes()
            failing = codes != PASSED
            self.codes[rows[failing]], self.blamed[rows[failing]] = codes[failing], place

    def fail_once(self, starts: Sequence[int]) -> None:
        """Count only the first failure in each run of rows from one of the `starts` to the next."""
        failing = np.flatnonzero(self.codes != PASSED)
        runs = np.searchsorted(starts, failing, side="right")
        self.codes[failing[1:][runs[1:] == runs[:-1]]] = PASSED


def _parts(request: Request, claims: Claims) -> Iterator[Part]:
    """The first part judges every row. The others leave out the states without their quantity."""
    judge = judge_for(request.game, claims, request.closeness)
    yield Part(judge, np.arange(len(claims.states)))
    for quantity in request.quantities:
        if quantity != request.game.of:
            game = request.game.asking(quantity)
            rows = np.flatnonzero(having(game, claims.states))
            own = claims_at(Claims(claims.states, claims.others[quantity]), rows)
            if len(rows):
                yield Part(judge_for(game, own, request.closeness), rows)


def judge_for(game: GameValues, claims: Claims, closeness: Closeness) -> Judge:
    if isinstance(closeness, Tolerance):
        return NumberJudge(game, claims, closeness)
    return ResidueJudge(game, claims, closeness.prime)


def claims_at(claims: Claims, rows: RowNumbers) -> Claims:
    return replace(
        claims,
        states=claims.states[rows],
        value=claims.value.at(rows),
        complement=claims.complement and claims.complement.at(rows),
        fraction=claims.fraction and claims.fraction.at(rows),
        others={quantity: column.at(rows) for quantity, column in claims.others.items()},
    )
