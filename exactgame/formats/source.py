"""A path, or `-` for standard input, as bytes and as text."""

import codecs
import os
import re
import sys
from pathlib import Path
from typing import BinaryIO

from exactgame.errors import InputError, LimitError
from exactgame.files import PathLike

MAX_FILE_BYTES = 1_000_000_000
NPY_SIGNATURE = b"\x93NUMPY"

_BLOCK_BYTES = 1 << 20
_MARKS = {  # UTF-32 first: its little-endian mark starts with UTF-16's
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_BINARY_FORMATS = {
    b"PK\x03\x04": "a zip archive (such as .xlsx, .ods or .npz); save the table as CSV or .npy",
    b"\xd0\xcf\x11\xe0": "an Excel workbook; save the sheet as CSV",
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
        _check_size(path.stat().st_size, name, limit)
        with path.open("rb") as stream:
            return _read_within(stream, name, limit)
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror or error}") from error


def _read_within(stream: BinaryIO, name: str, limit: int) -> bytes:
    blocks, size = [], 0
    while block := stream.read(_BLOCK_BYTES):
        size += len(block)
        _check_size(size, name, limit)
        blocks.append(block)
    return b"".join(blocks)


def _check_size(size: int, name: str, limit: int) -> None:
    if size > limit:
        raise LimitError(f"{name} is past the limit of {limit // 10**6:,} MB")


def decode(data: bytes, name: str) -> str:
    for signature, description in _BINARY_FORMATS.items():
        if data.startswith(signature):
            raise InputError(f"{name} is {description}")
    encoding = _evident_encoding(data)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding is not None:
            raise InputError(
                f"{name} is broken {encoding.upper()} at byte {error.start:,}; save it as UTF-8"
            ) from None
        # 8-bit code pages agree on digits and punctuation, so a wrong guess can only mar a label.
        text = data.decode("cp1252", errors="replace")
    if "\0" in text or _CONTROL.search(text, 0, _BLOCK_BYTES):
        raise InputError(f"{name} holds binary data, not text; save it as CSV or JSON")
    # Joined files have byte order marks inside; DOS tools end a file with Ctrl-Z.
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _evident_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero byte that comes with each digit and line break.
    even, odd = data[0:4096:2].count(0), data[1:4096:2].count(0)
    if 8 * max(even, odd) <= len(data[:4096]) or 4 * min(even, odd) > max(even, odd):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"
