"""A path, or `-` for standard input, as bytes and as text."""

import math
import os
import re
import sys
from pathlib import Path
from typing import BinaryIO

from charset_normalizer import from_bytes

from exactgame.errors import InputError, LimitError
from exactgame.files import PathLike

MAX_FILE_BYTES = 1_000_000_000
NPY_SIGNATURE = b"\x93NUMPY"
ZIP_SIGNATURE = b"PK\x03\x04"  # of .npz, .xlsx and .ods too
XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"

_BLOCK_BYTES = 1 << 20
_NARROW = ["utf_8", "cp1252", "latin_1"]  # in order of preference; the last takes any byte
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]  # in these, every digit has a zero byte
_RANK = {encoding: rank for rank, encoding in enumerate(_NARROW)}
_BINARY_FORMATS = {
    ZIP_SIGNATURE: "a zip archive, but text is needed here",
    b"\x1f\x8b": "compressed with gzip; unpack it first",
    b"%PDF-": "a PDF document; save the table as CSV",
    NPY_SIGNATURE: "a NumPy array, but text is needed here",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")


def name_of(source: PathLike) -> str:
    """What messages call the source."""
    return "standard input" if source == "-" else os.fspath(source)


def read_text(source: PathLike) -> str:
    """The text in any usual encoding, with every line ending made `\\n`."""
    return decode(read_bytes(source), name_of(source))


def read_bytes(source: PathLike, limit: int = MAX_FILE_BYTES) -> bytes:
    name = name_of(source)
    try:
        if source == "-":
            if sys.stdin is None:
                raise InputError("standard input is closed; name a file instead")
            return _read_within(sys.stdin.buffer, name, limit)
        path = Path(source)
        if path.is_dir():
            raise InputError(f"{name} is a directory; name a file")
        check_size(path.stat().st_size, name, limit)
        with path.open("rb") as stream:
            return _read_within(stream, name, limit)
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror or error}") from error


def _read_within(stream: BinaryIO, name: str, limit: int) -> bytes:
    blocks, size = [], 0
    while block := stream.read(_BLOCK_BYTES):
        size += len(block)
        check_size(size, name, limit)
        blocks.append(block)
    return b"".join(blocks)


def check_size(size: int, name: str, limit: int) -> None:
    if size > limit:
        raise LimitError(f"{name} is past the limit of {limit // 10**6:,} MB")


def decode(data: bytes, name: str) -> str:
    for signature, description in _BINARY_FORMATS.items():
        if data.startswith(signature):
            raise InputError(f"{name} is {description}")
    encodings = _WIDE if b"\0" in data else _NARROW
    matches = from_bytes(
        data, threshold=math.inf, cp_isolation=encodings, preemptive_behaviour=False
    )
    # Not `best()`, which can take UTF-8 with a `−` for cp1252, and cp1252 with a `€` for Latin-1.
    text = str(min(matches, key=lambda match: _RANK.get(match.encoding, 0), default="\0"))
    if "\0" in text or _CONTROL.search(text, 0, _BLOCK_BYTES):
        raise InputError(f"{name} holds binary data or broken UTF-16; save it as UTF-8 text")
    # Joined files have byte order marks inside; DOS tools end a file with Ctrl-Z.
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")
