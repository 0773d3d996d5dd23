"""What Gambit's .nfg and .efg files share: a header, names in quotes, and lists in braces."""

import re
from functools import cache
from typing import TypeAlias

from exactgame.errors import InputError
from exactgame.numbers.text import quoted

GrammarPart: TypeAlias = tuple[str, str]  # its name in messages, and its pattern

STRING = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"'
LIST = rf'\{{[^{{}}"]*+(?:{STRING}[^{{}}"]*+)*+\}}'
WORD = r'[^\s{}",]++'
WHOLE = rf"([0-9]{{1,18}}+)(?!{WORD})"
COMMENT = ("a comment in quotes", f'(?:{STRING}|(?!"))')  # it may be left out

_ITEM = re.compile(f"{STRING}|{WORD}", re.DOTALL)


class Scanner:
    """Goes through a file, so that an error can name the line of what was taken last."""

    def __init__(self, text: str) -> None:
        self._text, self._end = text, len(text) - len(text.lstrip())
        self.start = self._end

    @property
    def next(self) -> str:
        """The next character; empty at the end."""
        return self._text[self._end : self._end + 1]

    def take(self, *parts: GrammarPart) -> tuple[str, ...]:
        """The groups in these parts, which must come next."""
        self.start = self._end
        if match := _compiled(parts).match(self._text, self._end):
            self._end = match.end()
            return match.groups()
        for part in parts[:-1]:  # one at a time, to find which is wrong
            self.take(part)
        self.start = min(self._end, len(self._text.rstrip()))
        found = self._text[self._end : self._end + 80].partition("\n")[0].rstrip()
        found = quoted(found) if found else "the end of the file"
        raise InputError(f"expected {parts[-1][0]}, but found {found}")

    def header(self, kind: str, version: int) -> tuple[str, tuple[str, ...]]:
        """The title and the players."""
        self.take((kind, kind), (f"version {version}", rf"{version}\b"), ("R or D", "[RD]"))
        [title] = self.take(("the title in quotes", f"({STRING})"))
        players = names(*self.take(("the players' names in { }", f"({LIST})")))
        if len(players) != 2:
            raise InputError(f"only games of two players are solved, and this has {len(players)}")
        return unquoted(title), players

    def line(self, position: int | None = None) -> str:
        breaks = self._text.count("\n", 0, self.start if position is None else position)
        return f"line {breaks + 1}"


@cache
def _compiled(parts: tuple[GrammarPart, ...]) -> re.Pattern[str]:
    return re.compile("".join(rf"{pattern}[\s,]*+" for _, pattern in parts), re.DOTALL)


def items(listed: str) -> list[str]:
    """The strings and words between a list's braces."""
    return _ITEM.findall(listed)


def names(listed: str) -> tuple[str, ...]:
    return tuple(map(unquoted, items(listed)))


def unquoted(item: str) -> str:
    if not item.startswith('"'):
        raise InputError(f"expected a name in quotes, but found {quoted(item)}")
    return re.sub(r'\\(["\\])', r"\1", item[1:-1]) if "\\" in item else item[1:-1]
