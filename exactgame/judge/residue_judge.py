"""Judging residues: an answer is the true one, or it is not."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from exactgame.formats.claims import Claims
from exactgame.judge.judge import CODES, PASSED, Codes, Comparison, Judge
from exactgame.judge.mixups import Mixup, Suspect, tested_rows
from exactgame.judge.records import Reason
from exactgame.judge.states import RowNumbers, States, are_natural, each_state
from exactgame.numbers.balls import Floats
from exactgame.numbers.residue import residue_of
from exactgame.numbers.text import quoted
from exactgame.states import Selection
from exactgame.values.game_values import GameValues

_USUAL_PRIMES = (998_244_353, 1_000_000_007)


class ResidueJudge(Judge):
    def __init__(self, game: GameValues, claims: Claims, prime: int) -> None:
        super().__init__(game, claims)
        self._prime = prime
        true = _residues(game, claims.states, prime)
        self._true = [(1 - true) % prime if n == "complement" else true for n in self.columns]
        self.codes = np.array(list(map(self._judge, self.columns, self._true)))

    def _judge(self, name: str, true: NDArray[np.int64]) -> Codes:
        column, codes = self.columns[name], np.full(len(true), CODES[Reason.WRONG], np.int8)
        without_residue = []
        for row, residue in enumerate(true.tolist()):
            if column.text(row) == str(residue):
                codes[row] = PASSED
            elif (claimed := self._claimed(name, row)) is None:
                without_residue.append(row)
            elif claimed == residue:
                codes[row] = PASSED
        rows = np.array(without_residue, np.intp)
        codes[rows] = self.codes_without_number(name, rows)
        return codes

    def _claimed(self, name: str, row: int) -> int | None:
        """The whole number in a cell. Only a column of fractions is reduced for the solver."""
        number = self.columns[name].exact(row)
        if number is not None and name == "fraction":
            return residue_of(number, self._prime)
        return number.numerator if number is not None and number.denominator == 1 else None

    def compare(self, index: int, rows: RowNumbers) -> dict[int, Comparison]:
        name, true = list(self.columns)[index], self._true[index]
        return {
            row: Comparison(residue, None, self._detail(name, row, residue))
            for row, residue in zip(rows.tolist(), true[rows].tolist(), strict=True)
        }

    def _detail(self, name: str, row: int, residue: int) -> str:
        column, claimed = self.columns[name], self._claimed(name, row)
        if claimed is None:
            is_number = column.exact(row) is not None
            return f"{quoted(column.text(row))} is no residue" if is_number else ""
        if claimed % self._prime == residue:
            return f"not reduced to the range 0 to {self._prime - 1}"
        return f"unequal modulo {self._prime}"

    def plotted_errors(self) -> Floats:
        codes = self.row_codes()
        return np.select([codes == PASSED, codes == CODES[Reason.WRONG]], [0.0, 1.0], np.nan)

    def diagnose(self, index: int) -> list[str]:
        name, prime, failed = list(self.columns)[index], self._prime, self.codes[index] != PASSED
        if name != "value":
            return []
        tested = tested_rows(self.states, failed, np.ones_like(failed)).tolist()
        claimed = {row: n for row in tested if (n := self.columns[name].exact(row)) is not None}
        if any(number.denominator != 1 for number in claimed.values()):
            return [
                f"Not residues: modulo {prime}, p/q is written as the whole number that gives p "
                "when multiplied by q. To judge fractions or decimals, drop --mod."
            ]
        rows = np.array(list(claimed), np.intp)
        answers = np.array([number.numerator for number in claimed.values()], object)
        states, wrong = self.states[rows], answers % prime != self._true[index][rows]
        if failed[rows].any() and not wrong.any():
            return [f"Not reduced: the answers are right, but must lie from 0 to {prime - 1}."]

        def fits(mixup: Mixup, among: RowNumbers) -> bool:
            modulus = mixup.prime or prime
            meant = mixup.answers(partial(_residues, prime=modulus), states[among])
            return bool((answers[among] % modulus == meant % modulus).all())

        other_primes = [
            Mixup("Another prime", f"the answers are right modulo {other}", self.game, prime=other)
            for other in _USUAL_PRIMES
            if other != prime
        ]
        suspect = Suspect(self.game, states, answers, wrong, fits)
        mixup = suspect.mixup(*other_primes)
        return [mixup.text] if mixup else suspect.partial_mixup()


def _residues(game: GameValues, states: States, prime: int) -> NDArray[np.int64]:
    def in_turn(selection: Selection) -> NDArray[np.int64]:
        found = (residue for _, residue in game.residues(selection, prime))
        return np.fromiter(found, np.int64, selection.count)

    whole = are_natural(states) and Selection(tuple(states.max(axis=0).tolist()), game.least)
    if not whole or whole.count > len(states):
        return in_turn(Selection(None, game.least, tuple(each_state(states))))
    # No state occurs twice, so these fill the range, which a game can sweep in less memory.
    grid = in_turn(whole).reshape([len(axis) for axis in whole.axes])
    residues: NDArray[np.int64] = grid[tuple((states - game.least).T)]
    return residues
