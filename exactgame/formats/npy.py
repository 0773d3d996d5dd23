"""NumPy's .npy and .npz files, without pickles."""

import io
import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exactgame.errors import InputError
from exactgame.numbers.text import quoted


def load_arrays(files: dict[str, bytes], name: str) -> tuple[NDArray[Any], tuple[str, ...]]:
    """The one table in an .npy file or among an .npz file's members, and notes on it.

    Several arrays of one shape are the fields of one array of records.
    """
    arrays = {key: _load(data, name) for key, data in files.items()}
    tables = {key: array for key, array in arrays.items() if array.ndim > 1 or array.dtype.names}
    notes = []
    if len(arrays) == 1:
        [array] = arrays.values()
    elif len(tables) == 1:
        [(key, array)] = tables.items()
        others = quoted(", ".join(other for other in arrays if other != key), 100)
        notes.append(f"The array {quoted(key)} was read. Not read: {others}.")
    elif len({array.shape for array in arrays.values()}) == 1:
        array = np.rec.fromarrays(list(arrays.values()), [(k, a.dtype) for k, a in arrays.items()])
    else:
        keys = quoted(", ".join(arrays), 100)
        raise InputError(f"{name} holds several arrays ({keys}); save the one to read by itself")
    dtypes = [array.dtype[field] for field in array.dtype.names or ()] or [array.dtype]
    for dtype in dtypes:
        if dtype.kind not in "fiu":
            raise InputError(f"{name} holds {dtype.name} entries; save floats or integers")
    if array.size == 0:
        raise InputError(f"{name} is empty")
    if any(dtype.itemsize > 8 for dtype in dtypes):
        notes.append(
            "The long doubles were read in this machine's format. x86 and Arm store different"
            " numbers under that one name, so save text if the file comes from the other kind."
        )
    return np.asarray(array), tuple(notes)


def _load(data: bytes, name: str) -> NDArray[Any]:
    stream = io.BytesIO(data)
    try:
        with warnings.catch_warnings(action="ignore"):
            array: NDArray[Any] = np.load(stream, allow_pickle=False)
    except Exception as error:  # NumPy's header parser lets errors of many types through
        if "allow_pickle" in str(error):
            raise InputError(
                f"{name} holds pickled objects, which could run code; save floats or integers"
            ) from None
        raise InputError(f"{name} is a damaged .npy file; save it again") from None
    if stream.read(1):
        raise InputError(f"{name} goes on after its first array; save one array to a file")
    return array
