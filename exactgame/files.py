"""Writing files whole or not at all."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TypeAlias

from exactgame.errors import InputError

PathLike: TypeAlias = str | os.PathLike[str]


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """Yield a stream whose bytes become `path` only if the block finishes."""
    try:
        if Path(path).exists() and not Path(path).is_file():
            # A device or a pipe must be written to; renaming over it would destroy it.
            with Path(path).open("wb") as stream:
                yield stream
            return
        target = Path(path).resolve()
        draft = target.with_name(f".exactgame-{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("xb") as stream:
                yield stream
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write {os.fspath(path)}: {error.strerror}") from error


def write_text(path: PathLike, pieces: Iterable[str]) -> None:
    """Write the pieces as UTF-8, without holding them all in memory."""
    with replacing(path) as stream:
        stream.writelines(piece.encode(errors="replace") for piece in pieces)


def real_paths(inputs: Iterable[object]) -> set[str]:
    """Where those of the inputs that are paths lead; `-` may be a redirected file."""
    redirected = {"-": "/dev/stdin"} if Path("/dev/stdin").is_file() else {}
    names = (os.fspath(given) for given in inputs if isinstance(given, str | os.PathLike))
    return {
        os.path.realpath(redirected.get(name, name)) for name in names if name and "\0" not in name
    }


def require_outputs(outputs: Iterable[PathLike | None], *, inputs: Iterable[object]) -> None:
    """Refuse, before a long run, an output that has no folder or would replace another file."""
    taken = real_paths(inputs)
    for name in (os.fspath(output) for output in outputs if output is not None):
        path = os.path.realpath(name)
        if path in taken:
            raise InputError(f"{name!r} is given twice and would be overwritten; use another name")
        if Path(path).is_dir() or not Path(path).parent.is_dir():
            raise InputError(f"cannot write {name}: name a file in a folder that exists")
        taken.add(path)
