"""What a file holds: a workbook's cells, an array, JSON or a pasted matrix, or other text."""

import io
import re
from typing import Any, NamedTuple, TypeAlias

from exactgame.errors import InputError
from exactgame.files import PathLike
from exactgame.formats import source
from exactgame.formats.brackets import pasted_matrix
from exactgame.formats.cell_table import CellTable
from exactgame.formats.json_text import looks_like_json, parse_json


class Decoded(NamedTuple):
    data: Any  # a NumPy array of real numbers or of records of them, or JSON's lists and dicts
    notes: tuple[str, ...] = ()


Content: TypeAlias = CellTable | Decoded | str


def read_content(path: PathLike) -> Content:
    """Read a path, or `-` for standard input. JSON may have a document for each row."""
    name = source.name_of(path)
    opened = text_or_binary(source.read_bytes(path), name)
    return text_content(opened, name, json_lines=True) if isinstance(opened, str) else opened


def text_or_binary(data: bytes, name: str, *, strict: bool = False) -> Content:
    """A workbook's cells, an array, or text as it stands. `read_workbook` explains `strict`."""
    if not data.startswith((source.NPY_SIGNATURE, source.ZIP_SIGNATURE, source.XLS_SIGNATURE)):
        return source.decode(data, name)
    # NumPy, subprocess and zipfile load only if they are needed.
    files = _unpacked(data, name) if data.startswith(source.ZIP_SIGNATURE) else {"": data}
    if files and all(file.startswith(source.NPY_SIGNATURE) for file in files.values()):
        from exactgame.formats.npy import load_arrays

        return Decoded(*load_arrays(files, name))
    from exactgame.formats.workbooks.table import read_workbook

    return read_workbook(data, sum(map(len, files.values())), name, strict=strict)


def text_content(text: str, name: str, *, json_lines: bool = False) -> Decoded | str:
    json_error = None
    if looks_like_json(text):
        try:
            return Decoded(parse_json(text, name, json_lines=json_lines))
        except InputError as error:  # a pasted matrix may start as JSON does
            json_error = error
    if "[,1]" in text[:1000]:  # R prints a table, with its labels in brackets
        return re.sub(r'("[^"\n]*")|\[,?(\d+),?\]', r"\1\2", text)  # but not in quotes
    if (rows := pasted_matrix(text, name)) is not None:
        return Decoded(rows)
    if json_error:
        raise json_error
    return text


def _unpacked(data: bytes, name: str) -> dict[str, bytes]:
    import zipfile

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
            source.check_size(size, f"{name}, unpacked,", source.MAX_FILE_BYTES)
            return {file.removesuffix(".npy"): archive.read(file) for file in archive.namelist()}
    except InputError:
        raise
    except Exception:  # each method of compression has errors of its own
        raise InputError(f"{name} is a damaged zip archive; save it again") from None
