"""`prove` for a user's game: refute the closed form, or have the checker accept a proof."""

import inspect
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice
from typing import Any

from exactgame.checkers.closed_form.certificate import Claim, Task
from exactgame.checkers.closed_form.claim import check
from exactgame.errors import InputError
from exactgame.expressions import Formula, Kind
from exactgame.formulas.read import read_formula
from exactgame.formulas.source import UnreadableError
from exactgame.progress import Progress
from exactgame.rules.game import Game, takes
from exactgame.rules.symbols import Symbol
from exactgame.signals import watching_signals
from exactgame.states import format_state
from exactgame.theorems.budget import Budget
from exactgame.theorems.concrete import Concrete, Instance
from exactgame.theorems.guess.closed_forms import compiled, guesses
from exactgame.theorems.records import Counterexample, GameProof
from exactgame.theorems.search.proof import find_proof
from exactgame.theorems.telling import argument, open_cases
from exactgame.theorems.trial import Trial, small_states, unless_refused

_Ranges = Mapping[str, tuple[Fraction, Fraction] | None]

SECONDS = 7.5

_SMALL_STATES = 60
_MOST_DEEP_TRIALS = 10
_STUCK = {
    Task.DEFINED: "the closed form calls itself, and is not shown to be defined everywhere",
    Task.LEMMA: "the lemma is not shown",
    Task.EQUATION: "the closed form is not shown to meet the game's equations",
    Task.ENDING: (
        "the closed form meets the game's equations, but play is not shown to end, "
        "so they may have other solutions"
    ),
}


class _SettledError(Exception):
    """A state refutes the closed form or the lemma, so the search can stop."""


@watching_signals()
def prove_game(game: Game, symbols: Sequence[Symbol], progress: Progress) -> GameProof:
    report = GameProof(game.name, game.coordinates, {s.name: s.interval for s in symbols})
    budget = Budget(SECONDS, progress)
    if game.lemma is not None:
        try:
            inspect.signature(game.lemma).bind(None, *game.coordinates)
        except (TypeError, ValueError):
            state = ", ".join(game.coordinates)
            raise InputError(f"{game.name}: lemma must be a function lemma(f, {state})") from None
    if game.closed_form is not None:
        return _Prover(game, report, budget).verdict()
    stage = None
    with suppress(UnreadableError):
        stage = _read(game, game.stage, report.symbols)
    conjecture = None
    for source in guesses(game, symbols, stage, budget.share(0.5)):
        guessed = replace(game, closed_form=compiled(source))
        found = _Prover(guessed, replace(report, closed_form=source), budget.share(0.7)).verdict()
        if found.ok:
            return found
        if found.verdict == "undecided" and conjecture is None:
            conjecture = found
    obstacle = "there is no closed_form, and none was found in the game's values; write one"
    return replace(report, obstacle=obstacle) if conjecture is None else conjecture


def _read(game: Game, function: Any, symbols: _Ranges) -> Formula:
    kinds = {name: Kind.FRACTION if symbols[name] else Kind.INT for name in symbols}
    return read_formula(
        function, game.coordinates, {n: kinds[n] for n in kinds if takes(function, n)}
    )


def _settings(symbols: _Ranges) -> list[tuple[tuple[str, int | Fraction], ...]]:
    """A few numbers for the symbols."""
    settings = (
        tuple(
            (name, ends[0] + (ends[1] - ends[0]) * share if ends else whole)
            for name, ends in symbols.items()
        )
        for whole, share in ((3, Fraction(1, 3)), (5, Fraction(1, 2)), (1, Fraction(4, 5)))
    )
    return list(dict.fromkeys(settings))


class _Prover:
    def __init__(self, game: Game, report: GameProof, budget: Budget) -> None:
        self._game, self._report, self._budget = game, report, budget
        self._trials: dict[object, Trial] = {}
        self._seen: set[Instance] = set()
        self._deep_trials = 0

    def verdict(self) -> GameProof:
        with suppress(_SettledError):
            self._compare(_SMALL_STATES, 0.4)
            self._report = self._searched()
            if not self._report.ok:
                self._compare(None, 1)
        return self._report

    def _searched(self) -> GameProof:
        game, symbols = self._game, self._report.symbols
        try:
            stage, closed_form = (_read(game, f, symbols) for f in (game.stage, game.closed_form))
            lemma = None if game.lemma is None else _read(game, game.lemma, symbols)
        except UnreadableError as error:
            return replace(self._report, obstacle=str(error))
        claim = Claim(stage, closed_form, lemma, symbols)
        attempt = find_proof(claim, self._budget, partial(self._inspect, Concrete(claim)))
        if attempt.stuck:
            obstacle = _STUCK[attempt.stuck] + "; the time ran out" * attempt.ran_out_of_time
            return replace(self._report, obstacle=obstacle, open_cases=open_cases(attempt))
        cases = check(attempt.claim, attempt.certificate)
        self._last_guard()
        return replace(self._report, argument=argument(attempt, cases))

    def _trial(self, parameters: tuple[tuple[str, Any], ...], seconds: float) -> Trial:
        if parameters not in self._trials:
            self._trials[parameters] = Trial(self._game, dict(parameters), self._budget)
        self._trials[parameters].budget = self._budget.anew(seconds)
        return self._trials[parameters]

    def _settle(self, found: Counterexample | None) -> None:
        if found:
            self._report = replace(self._report, counterexample=found, obstacle=None, open_cases=())
            raise _SettledError

    def _compare(self, most: int | None, seconds: float) -> None:
        """The smallest states give the counterexample that is easiest to see."""
        for parameters in (chosen := _settings(self._report.symbols)):
            states = islice(small_states(len(self._game.coordinates)), most)
            self._settle(self._trial(parameters, seconds / len(chosen)).first_mismatch(states))

    def _last_guard(self) -> None:
        """If the formulas were ever not what the functions do, this would be likely to show it."""
        for parameters in _settings(self._report.symbols):
            for state in islice(small_states(len(self._game.coordinates)), _SMALL_STATES):
                self._settle(self._trial(parameters, SECONDS).unmet_equation(state))

    def _inspect(self, concrete: Concrete, instances: list[Instance]) -> None:
        for at in instances:
            if at in self._seen:
                continue
            self._seen.add(at)
            self._budget.check()
            if (is_suspect := concrete.is_suspect(at)) is None:
                self._deep_trials += 1
            if is_suspect or (is_suspect is None and self._deep_trials <= _MOST_DEEP_TRIALS):
                with unless_refused():
                    self._try(at, 1 if is_suspect else 0.2)

    def _try(self, at: Instance, seconds: float) -> None:
        trial = self._trial(at.parameters, min(seconds, max(self._budget.left, 0)))
        if (
            min(at.state, default=0) < 0
        ):  # play may never get there, so see if the fault shows above
            self._settle(trial.first_mismatch([tuple(max(x, 0) for x in at.state)]))
            return
        self._settle(trial.unmet_equation(at.state))
        if not trial.lemma_holds(at.state):
            setting = "".join(f", with {name} = {number}" for name, number in at.parameters)
            obstacle = f"the lemma is false at {format_state(at.state)}{setting}"
            self._report = replace(self._report, obstacle=obstacle)
            raise _SettledError
