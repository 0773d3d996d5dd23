"""JSON with every number kept as the text that it spells, and every error with its line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from exactgame.errors import InputError, LimitError
from exactgame.numbers.text import quoted

_SPACE = re.compile(r"[ \t\r\n]*")
_KEY_STRING_OR_BRACKET = re.compile(r'("(?:[^"\\]|\\.)*+")(\s*:)?|[\[\]{}]')
_OPENING = re.compile(r'\s*(?:\{|\[\s*(?:[-0-9"\[\]{]|null|true|false|NaN|Infinity|\Z))')


class _RepeatedKeyError(Exception):
    """The decoder gives no position with it, so `_repeated_key` looks for one."""


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        raise _RepeatedKeyError
    return members


_DECODER = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=_object
)


class JsonCursor:
    """Decodes piece by piece, so that rows have places and a million need not exist at once."""

    def __init__(self, text: str, name: str) -> None:
        self.text, self.name = text, name
        self.move_to(0)

    def move_to(self, position: int) -> None:
        """Go to the first character from `position` on that is not white space."""
        space = _SPACE.match(self.text, position)
        self.position = space.end() if space else position

    def place(self, position: int) -> str:
        line = self.text.count("\n", 0, position) + 1
        return f"{self.name}, line {line}"

    def peek(self) -> str:
        """The next character; empty at the end."""
        return self.text[self.position : self.position + 1]

    def value(self) -> Any:
        try:
            value, end = _DECODER.raw_decode(self.text, self.position)
        except json.JSONDecodeError as error:
            cause = error.msg.removesuffix(" at").removesuffix(" starting")
            raise self._broken(error.pos, cause[0].lower() + cause[1:]) from None
        except _RepeatedKeyError:
            raise self._repeated_key(self.position) from None
        except RecursionError:
            raise LimitError(f"{self.place(self.position)}: the JSON nests too deeply") from None
        self.move_to(end)
        return value

    def elements(self) -> Iterator[int]:
        """Stop at each element of the list that opens here; the caller must consume it."""
        return self._entries("]")

    def members(self) -> Iterator[str]:
        """Yield each key of the object that opens here; the caller must consume its value."""
        start, keys = self.position, set()
        for _ in self._entries("}"):
            if self.peek() != '"':
                raise self._broken(self.position, "expecting a key in double quotes")
            key = self.value()
            if key in keys:
                raise self._repeated_key(start)
            keys.add(key)
            self._expect(":")
            yield key

    def finish(self) -> None:
        if self.peek():
            raise self._broken(self.position, "more follows the end of the document")

    def _entries(self, closing: str) -> Iterator[int]:
        self.move_to(self.position + 1)
        if self.peek() != closing:
            yield self.position
            while self.peek() != closing:
                self._expect(",")
                yield self.position
        self.move_to(self.position + 1)

    def _expect(self, mark: str) -> None:
        if self.peek() != mark:
            raise self._broken(self.position, f"expecting '{mark}' delimiter")
        self.move_to(self.position + 1)

    def _broken(self, position: int, cause: str) -> InputError:
        if not self.text.strip():
            return InputError(f"{self.name} is empty")
        if position >= len(self.text):
            position, cause = len(self.text.rstrip()), "the text ends too early"
        column = position - self.text.rfind("\n", 0, position)
        return InputError(f"{self.place(position)}, column {column}: not valid JSON: {cause}")

    def _repeated_key(self, start: int) -> InputError:
        open_keys: list[set[str]] = []
        for token in _KEY_STRING_OR_BRACKET.finditer(self.text, start):
            if token[0] in ("{", "["):
                open_keys.append(set())
            elif token[0] in ("}", "]"):
                open_keys.pop()
            elif token[2]:
                key = json.loads(token[1])
                if key in open_keys[-1]:
                    break
                open_keys[-1].add(key)
        return InputError(
            f"{self.place(token.start())}: the key {quoted(key)} occurs twice in one object;"
            " keep one"
        )
