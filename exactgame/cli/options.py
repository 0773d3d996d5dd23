"""Options and argument types that several commands share."""

import re
from typing import NoReturn

import click

from exactgame import limits
from exactgame.guess_it.limits import MAX_RANGE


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


class StateCommand(click.Command):
    """A command that takes coordinates: it refuses `-1` as a number, not as an unknown option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.NoSuchOption as error:
            if re.match(r"-[0-9.]", error.option_name):
                ctx.fail("a state's coordinates must be whole numbers, 0 or more, not negative")
            raise


WHOLE_NUMBER = _WholeNumber()

max_option = click.option(
    "--max",
    "max_",
    type=WHOLE_NUMBER,
    default=limits.DEFAULT_MAX,
    show_default=True,
    metavar="N",
    help=f"Every state with each coordinate from 0 to N (at most {MAX_RANGE}).",
)
digits_option = click.option(
    "--digits",
    type=WHOLE_NUMBER,
    default=limits.DEFAULT_DIGITS,
    show_default=True,
    metavar="D",
    help=f"Decimals after the point, correctly rounded (at most {limits.MAX_DECIMALS}).",
)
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
game_option = click.option(
    "--game",
    metavar="FILE.py",
    help="Your own recursive game in place of the card game. The file is run as a program.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
junit_option = click.option("--junit", metavar="FILE", help="Also write a JUnit XML report.")


def finish(ok: bool) -> NoReturn:
    """End the command with its verdict as the exit status."""
    click.get_current_context().exit(0 if ok else 1)
