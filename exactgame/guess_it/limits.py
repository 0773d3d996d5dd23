"""The card game's choices and limits. The command line shows them, so this imports nothing."""

QUANTITIES = ("value", "bluff", "call")
PRECISIONS = ("float32", "float64", "longdouble")  # of the float solver
DEFAULT_PRECISION = "float64"

CONTEST_MAX = 1000  # cards in a hand, in the contest's statement
MAX_CARDS = 20_000  # in one hand, when a single state is asked for
MAX_RANGE = 10_000  # --max: every state up to it is visited
MAX_AUDITED = 121  # audit: (x + 1)(y + 1), since the search grows with its square
MAX_SOLVED = 999  # --solver-max: the engine keeps every state that it solves
SOLVE_ALL_UP_TO = 100  # past this --max, --solver-max falls back to the default --max
