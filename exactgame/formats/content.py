"""What a file holds: text, the rows of a workbook or of a pasted matrix, or an array."""

import io
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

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


Content: TypeAlias = str | TextRows | StoredArray


def read_content(path: PathLike) -> Content:
    """Read a path, or `-` for standard input."""
    return content_of(source.read_bytes(path), source.name_of(path))


def content_of(data: bytes, name: str) -> Content:
    # NumPy, calamine and zipfile load only if they are needed.
    if not data.startswith((source.NPY_SIGNATURE, source.ZIP_SIGNATURE, source.XLS_SIGNATURE)):
        text = source.decode(data, name)
        return pasted_matrix(text, name) or text
    files = _unpacked(data, name) if data.startswith(source.ZIP_SIGNATURE) else {"": data}
    if files and all(file.startswith(source.NPY_SIGNATURE) for file in files.values()):
        from exactgame.formats.npy import load_arrays

        return StoredArray(*load_arrays(files, name))
    from exactgame.formats.workbook import read_workbook

    return read_workbook(data, files.values(), name)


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
