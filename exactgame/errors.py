"""The errors that exactgame raises on purpose. Each message names the cause and the way out."""


class ExactGameError(Exception):
    """Base of every error that exactgame raises on purpose."""


class InputError(ExactGameError, ValueError):
    """An argument, file or game that cannot be used as given."""


class LimitError(InputError):
    """Well-formed input past a stated limit."""


class UndecidedError(ExactGameError, ArithmeticError):
    """The bounds at hand allow both answers, so neither is given."""
