"""The grammar of Gambit's .efg files. One table of parts both matches a node and words an error."""

import re
from typing import TypeAlias

from exactgame.errors import InputError
from exactgame.numbers.text import quoted

_Parts: TypeAlias = list[tuple[str, str]]  # what a message calls each part, and its pattern

_STRING = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"'
_LIST = rf'\{{[^{{}}"]*+(?:{_STRING}[^{{}}"]*+)*+\}}'
_WHOLE = r'([0-9]{1,18}+)(?![^\s"])'
_TOKEN = re.compile(rf'{_STRING}|[{{}}"]|[^\s{{}}",]++', re.DOTALL)


def _description(of: str, listing: str) -> tuple[str, str]:
    """A label and a list, both of which may be left out."""
    return f"{of} label and {listing} in {{ }}", rf'(?:({_STRING})\s*+({_LIST})|(?!["{{]))'


_NAME = ("the node's name in quotes", f"({_STRING})")
_SET = ("the number of an information set", _WHOLE)
_OUTCOME = [("the number of an outcome, or 0", _WHOLE), _description("the outcome's", "payoffs")]
_NODES: dict[str, _Parts] = {
    "t": [_NAME, *_OUTCOME],
    "p": [
        _NAME,
        ("a player's number", _WHOLE),
        _SET,
        _description("the set's", "actions"),
        *_OUTCOME,
    ],
    "c": [_NAME, _SET, _description("the set's", "actions with their chances"), *_OUTCOME],
}
_HEADER: _Parts = [
    ("EFG", "EFG"),
    ("version 2", r"2\b"),
    ("R or D", "[RD]"),
    ("the title in quotes", f"({_STRING})"),
    ("the players' names in { }", f"({_LIST})"),
    ("a comment in quotes", f'(?:{_STRING}|(?!"))'),
]


def _compiled(parts: _Parts) -> re.Pattern[str]:
    return re.compile("".join(rf"\s*+{pattern}" for _, pattern in parts) + r"\s*+", re.DOTALL)


def header_pattern() -> re.Pattern[str]:
    return _compiled(_HEADER)


def node_patterns() -> dict[str, re.Pattern[str]]:
    """By the letter that a node begins with."""
    return {letter: _compiled([(letter, letter), *parts]) for letter, parts in _NODES.items()}


def header_error(text: str) -> tuple[int, str]:
    """Where and why the header's pattern does not match."""
    return _first_error(_HEADER, text, 0)


def node_error(text: str, position: int) -> tuple[int, str]:
    """Where and why no node's pattern matches at `position`."""
    parts = _NODES.get(text[position : position + 1], [])
    return _first_error([("a node (c, p or t)", "[cpt]"), *parts], text, position)


def _first_error(parts: _Parts, text: str, position: int) -> tuple[int, str]:
    while len(parts) > 1 and (match := _compiled(parts[:1]).match(text, position)):
        parts, position = parts[1:], match.end()
    expected, _ = parts[0]
    position = len(text) - len(text[position:].lstrip())
    if found := text[position : position + 80].partition("\n")[0].rstrip():
        return position, f"expected {expected}, but found {quoted(found)}"
    return len(text.rstrip()), f"expected {expected}, but found the end of the file"


def items(listed: str) -> list[str]:
    """The strings and words between a list's braces."""
    return _TOKEN.findall(listed, 1, len(listed) - 1)


def unquoted(token: str) -> str:
    if not token.startswith('"'):
        raise InputError(f"expected a name in quotes, but found {quoted(token)}")
    return re.sub(r'\\(["\\])', r"\1", token[1:-1]) if "\\" in token else token[1:-1]
