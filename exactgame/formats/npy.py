"""NumPy's .npy files, without pickles."""

import io
import os
import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exactgame.errors import InputError


def load_array(data: bytes, name: str) -> NDArray[Any]:
    """An array, not empty, of real numbers or of records of them."""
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
    if stream.tell() != stream.seek(0, os.SEEK_END):
        raise InputError(f"{name} goes on after its first array; save one array to a file")
    for dtype in [array.dtype[field] for field in array.dtype.names or ()] or [array.dtype]:
        if dtype.kind not in "fiu":
            raise InputError(f"{name} holds {dtype.name} entries; save floats or integers")
    if array.size == 0:
        raise InputError(f"{name} is empty")
    return array
