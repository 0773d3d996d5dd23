"""Files that are no game to solve, but that could pass for a table with a title."""

import re

from exactgame.errors import InputError
from exactgame.formats.brackets import pasted_matrix

_SAMPLE = 100_000

_FUNCTION = re.compile(r"^\s*def \w+\((?:.*(?:\):|->|,$)|$)|^\w+ *= *lambda\b.*:", re.MULTILINE)
_IMPORT = re.compile(
    r"^(?:from [\w.]+ import \w|import [\w.]+ as \w+$|import (\w+)$(?s:.*?)\b\1\.\w)", re.MULTILINE
)
_MODEL = re.compile(
    r"""
    \A (?: \s | (?://|\#\ ).*+ )*+                          # comments
    (?: (?:dtmc|ctmc|mdp|ma|pomdp) \s*\n \d+\ \d+\ [\d.]      # Storm's transitions
    |   STATES\ \d+ \s+ TRANSITIONS\ \d+                      # MRMC's
    |   \#DECLARATION | 0="init"                              # Storm's and PRISM's labels
    |   \([\w,]+\) \n 0:\(                                    # PRISM's states
    |   @type:                                                # Storm's DRN
    )
    | ^\s*endmodule\b | "jani-version"                        # PRISM's language, and JANI
    """,
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
# PRISM counts the states, any choices, and the transitions; each of those has one more number.
_COUNTED = re.compile(r"(?:#.*\n)*+[1-9]\d* (\d+ )?(\d{1,9})\n(?=0 \d+ (?(1)\d+ )[\d.])")


def refuse_other_files(text: str, name: str) -> None:
    start = text[:_SAMPLE]
    # A matrix may be pasted with the import that it needs.
    if _FUNCTION.search(start) or (_IMPORT.search(start) and pasted_matrix(text, name) is None):
        raise InputError(
            f"{name} is a Python program, not a table of payoffs or a tree; if it is a recursive"
            " game, give it as --game, as in `exactgame value --game FILE STATE`"
        )
    counted = _COUNTED.match(start)
    has_counts = counted and int(counted[2]) == text.rstrip().count("\n", counted.end()) + 1
    if has_counts or _MODEL.search(start):
        raise InputError(
            f"{name} is a model checker's file, not a table of payoffs or a tree; write the model"
            " as a recursive game in Python, and give that as --game"
        )
