"""What a file holds: text, the rows of a workbook or of a pasted matrix, or an array."""

import io
import zipfile
from typing import TYPE_CHECKING, Any, NamedTuple

from exactgame.errors import InputError
from exactgame.files import PathLike
from exactgame.formats import source
from exactgame.formats.brackets import pasted_matrix
from exactgame.formats.text_rows import TextRows

if TYPE_CHECKING:
    from numpy.typing import NDArray


class StoredArray(NamedTuple):
    array: "NDArray[Any]"  # not empty, of real numbers or of records of them
    notes: tuple[str, ...]


def read_content(
    path: PathLike, limit: int = source.MAX_FILE_BYTES
) -> str | TextRows | StoredArray:
    """Read a path, or `-` for standard input. NumPy and calamine load only if they are needed."""
    name, data = source.name_of(path), source.read_bytes(path, limit)
    if data.startswith(source.NPY_SIGNATURE):
        arrays = {"": data}
    elif data.startswith(source.ZIP_SIGNATURE):
        arrays = _zipped_arrays(data, name)
    elif data.startswith(source.XLS_SIGNATURE):
        arrays = {}
    else:
        text = source.decode(data, name)
        return pasted_matrix(text, name) or text
    if arrays:
        from exactgame.formats.npy import load_arrays

        return StoredArray(*load_arrays(arrays, name))
    from exactgame.formats.workbook import read_workbook

    return read_workbook(data, name)


def _zipped_arrays(data: bytes, name: str) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
            source.check_size(size, f"{name}, unpacked,", source.MAX_FILE_BYTES)
            members = [member for member in archive.namelist() if member.endswith(".npy")]
            return {member.removesuffix(".npy"): archive.read(member) for member in members}
    except InputError:
        raise
    except Exception:  # each method of compression has errors of its own
        raise InputError(f"{name} is a damaged zip archive; save it again") from None
