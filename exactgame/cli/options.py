"""Options and argument types that several commands share."""

import re
from typing import Any, NoReturn

import click
from click.core import ParameterSource

from exactgame import limits
from exactgame.guess_it.limits import DEFAULT_PRECISION, PRECISIONS
from exactgame.states.parsing import TypedState, parse_coordinate


class _WholeNumber(click.ParamType):  # type: ignore[type-arg]  # generic only in newer click
    """Checks the spelling only: the library checks the range, for every caller alike."""

    name = "integer"

    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> int:
        text = str(value).strip()
        if not re.fullmatch(r"[-+]?[0-9]+", text):
            self.fail(f"{text[:40]!r} is not a whole number", param, ctx)
        if len(text) > 100:
            self.fail(f"a number of {len(text):,} digits is past every limit", param, ctx)
        return int(text)


class _Bounds(_WholeNumber):
    """One bound for all coordinates, or one for each with commas between them."""

    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> Any:
        number = super().convert
        bounds = tuple(number(part, param, ctx) for part in str(value).split(","))
        if len(bounds) > 1 and re.search(r",\s*0[0-9]", str(value)):
            self.fail(f"write {str(value)[:40]!r} with no comma between the thousands", param, ctx)
        return bounds if len(bounds) > 1 else bounds[0]


class _Coordinate(click.ParamType):  # type: ignore[type-arg]
    name = "coordinate"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return parse_coordinate(value)


def _read_settings(
    ctx: click.Context, param: click.Parameter, settings: tuple[str, ...]
) -> dict[str, str]:
    found: dict[str, str] = {}
    for setting in settings:
        name, equals, value = (part.strip() for part in setting.partition("="))
        if not (name and equals):
            raise click.BadParameter(f"write {param.metavar}, such as n=50, not {setting[:40]!r}")
        if name in found:
            raise click.BadParameter(f"{name[:40]!r} is set twice")
        found[name] = value
    return found


def _read_fixed(
    ctx: click.Context, param: click.Parameter, settings: tuple[str, ...]
) -> dict[str, Any] | None:
    typed = _read_settings(ctx, param, settings)
    if blank := [name for name, text in typed.items() if not text]:
        raise click.BadParameter(f"{blank[0][:40]!r} has no value")
    return {name: parse_coordinate(text) for name, text in typed.items()} or None


def refuse_max_with_others(given: dict[str, Any]) -> None:
    """The library cannot tell a typed `--max 30` from its default."""
    source = click.get_current_context().get_parameter_source("max_")
    for option, name in (("--states", "states"), ("--from", "start")):
        if given[name] is not None and source is not ParameterSource.DEFAULT:
            raise click.UsageError(f"{option} chooses the states by itself; drop --max")


class StateCommand(click.Command):
    """A command that takes coordinates. A space before `-1` keeps it from being an option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, [re.sub(r"^(?=-[0-9.]+$)", " ", arg) for arg in args])


WHOLE_NUMBER = _WholeNumber()
BOUNDS = _Bounds()
COORDINATE = _Coordinate()

max_option = click.option(
    "--max",
    "max_",
    type=BOUNDS,
    default=limits.DEFAULT_MAX,
    show_default=True,
    metavar="N|A,B,...",
    help="Every state with each coordinate from 0 to N, or to a bound of its own.",
)
digits_option = click.option(
    "--digits",
    type=WHOLE_NUMBER,
    default=limits.DEFAULT_DIGITS,
    show_default=True,
    metavar="D",
    help=f"Decimals after the point, correctly rounded (at most {limits.MAX_DECIMALS}).",
)
decimals_option = click.option("--decimals", is_flag=True, help="Decimals only, and no fractions.")
max_digits_option = click.option(
    "--max-digits",
    type=WHOLE_NUMBER,
    default=limits.DEFAULT_MAX_DIGITS,
    show_default=True,
    metavar="D",
    help="Longest numerator or denominator to carry exactly; past it, proven bounds.",
)
tolerance_option = click.option(
    "--tolerance",
    default=limits.DEFAULT_TOLERANCE,
    show_default=True,
    metavar="T",
    help="Largest absolute error that passes, read exactly.",
)
precision_option = click.option(
    "--precision",
    type=click.Choice(PRECISIONS),
    default=DEFAULT_PRECISION,
    show_default=True,
    help="The floats that the card game's float solver runs on.",
)
game_option = click.option(
    "--game",
    metavar="FILE.py",
    help="Your own recursive game in place of the card game. The file is run as a program.",
)
set_option = click.option(
    "--set",
    "set_",
    multiple=True,
    callback=_read_settings,
    metavar="NAME=NUMBER",
    help="With --game: another value for a parameter of stage that has a default; A,B,... for "
    "a list. Repeatable.",
)
symbol_option = click.option(
    "--symbol",
    multiple=True,
    metavar="NAME[=LOW..HIGH]",
    help="With --game: a parameter stays a symbol, strictly between 0 and 1 or the given ends.",
)
states_option = click.option(
    "--states", metavar="FILE", help="These states, one on each line, in place of a range."
)
from_option = click.option(
    "--from",
    "start",
    type=TypedState,
    metavar="STATE",
    help='With --game: the states that play can reach from this one, such as "0 0".',
)
fix_option = click.option(
    "--fix",
    multiple=True,
    callback=_read_fixed,
    metavar="NAME=VALUE",
    help="Only states with this value of a coordinate; --max is for the others. Repeatable.",
)
inputs_option = click.option(
    "--inputs",
    metavar="FOLDER",
    help="With --game: the tests are this folder's .in files, which the game's answer reads.",
)
sample_option = click.option(
    "--sample",
    type=WHOLE_NUMBER,
    metavar="N",
    help="N states of the range, the same each time: small ones, corners, edges and a spread.",
)
mod_option = click.option(
    "--mod", type=WHOLE_NUMBER, metavar="P", help="Answers are residues modulo the prime P."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
junit_option = click.option("--junit", metavar="FILE", help="Also write a JUnit XML report.")


def finish(ok: bool) -> NoReturn:
    """End the command with its verdict as the exit status."""
    click.get_current_context().exit(0 if ok else 1)
