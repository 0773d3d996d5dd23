"""`explain`: a stage game and its solution, as steps that a lecture can follow."""

from typing import TYPE_CHECKING, overload

from exactgame.commands.open_game import GameLike, Parameters, users_game
from exactgame.engine.engine_values import EngineValues
from exactgame.errors import InputError
from exactgame.limits import DEFAULT_DIGITS, DEFAULT_MAX_DIGITS, require_digits, require_max_digits
from exactgame.progress import Progress, silent
from exactgame.reports.json_output import dumps
from exactgame.reports.stage_view import stage_json, stage_latex, stage_text
from exactgame.states import Coordinate
from exactgame.values.stage_view import StageView, view_stage

if TYPE_CHECKING:
    from exactgame.guess_it.lecture import Explanation

FORMATS = ("text", "latex", "json")


@overload
def explain(
    *state: Coordinate,
    digits: int = ...,
    max_digits: int = ...,
    game: None = ...,
    set: None = ...,
    format: None = ...,
    progress: Progress = ...,
) -> "Explanation": ...
@overload
def explain(
    *state: Coordinate,
    digits: int = ...,
    max_digits: int = ...,
    game: GameLike,
    set: Parameters | None = ...,
    format: None = ...,
    progress: Progress = ...,
) -> StageView: ...
@overload
def explain(
    *state: Coordinate,
    digits: int = ...,
    max_digits: int = ...,
    game: GameLike | None = ...,
    set: Parameters | None = ...,
    format: str,
    progress: Progress = ...,
) -> str: ...
def explain(
    *state: Coordinate,
    digits: int = DEFAULT_DIGITS,
    max_digits: int = DEFAULT_MAX_DIGITS,
    game: GameLike | None = None,
    set: Parameters | None = None,
    format: str | None = None,
    progress: Progress = silent,
) -> "Explanation | StageView | str":
    """The stage game at a state; for the card game with no state, that of every x, y ≥ 1.

    With a `format`, the result is the text that the command prints.
    """
    digits, max_digits = require_digits(digits), require_max_digits(max_digits)
    if format not in (None, *FORMATS):
        raise InputError(f"--format must be one of {', '.join(FORMATS)}, not {format!r}")
    if (own := users_game(game, set)) is None:
        return _card_game(state, digits, max_digits, format, progress)
    values = EngineValues(own, max_digits, progress)
    view = view_stage(values, values.require_state(state), digits)
    if format == "json":
        return dumps(stage_json(view))
    return view if format is None else (stage_latex if format == "latex" else stage_text)(view)


def _card_game(
    state: tuple[int, ...], digits: int, max_digits: int, format: str | None, progress: Progress
) -> "Explanation | str":
    from exactgame.guess_it.lecture import lecture  # loads sympy
    from exactgame.reports.lecture import lecture_json, lecture_latex, lecture_text

    steps = lecture(state, digits, max_digits, progress)
    if format == "json":
        return dumps(lecture_json(steps))
    return (
        steps if format is None else (lecture_latex if format == "latex" else lecture_text)(steps)
    )
