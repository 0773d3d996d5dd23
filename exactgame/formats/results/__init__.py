"""A solver's results, from a file or from memory, as claims for the judge.

The `from_` modules make `ResultColumns`; `headers` and `layouts` say what they claim.
"""

import gc
import os
from dataclasses import replace
from typing import TypeGuard

from exactgame.errors import InputError
from exactgame.files import PathLike
from exactgame.formats.claims import Claims
from exactgame.formats.content import Decoded, read_content
from exactgame.formats.results.from_objects import object_columns
from exactgame.formats.results.from_text import refuse_pages, text_columns
from exactgame.formats.results.layouts import claims_of
from exactgame.formats.results.result_columns import ResultColumns
from exactgame.formats.results.spec import ALL, ResultsSpec
from exactgame.formats.source import name_of
from exactgame.formats.text_rows import split_table

__all__ = ["ALL", "ResultsSpec", "is_path", "name_of_results", "read_results"]


def is_path(results: object) -> TypeGuard[PathLike]:
    return isinstance(results, str | os.PathLike)


def name_of_results(results: object) -> str:
    """What messages and reports call them."""
    return name_of(results) if is_path(results) else f"the {type(results).__name__}"


def read_results(results: object, spec: ResultsSpec) -> Claims:
    """Read a path (`-` is standard input), or an array, frame, list or dict.

    There is at least one claim, and a column for each quantity that was asked for. A value that
    is no number stays, for the judge to fail.
    """
    name = name_of_results(results)
    if is_path(results):
        claims = _file_claims(results, spec)
    else:
        claims = claims_of(object_columns(results, name, spec), spec)
    if claims.of is None and len(spec.wanted) > 1:
        raise InputError(f"{name}: --of all needs the columns {', '.join(spec.wanted)}")
    held = [claims.of, *claims.others] if claims.of else []
    missing = [quantity for quantity in spec.wanted if quantity not in held]
    if held and missing and (spec.of or (claims.others and not spec.column)):
        raise InputError(
            f"{name} holds {' and '.join(held)}, but no {missing[0]}; give --of {held[0]}"
        )
    return claims


def _file_claims(path: PathLike, spec: ResultsSpec) -> Claims:
    was_collecting = gc.isenabled()
    gc.disable()  # rows hold no cycles, and looking for them can double the time for many rows
    try:
        return claims_of(_file_columns(path, spec), spec)
    finally:
        if was_collecting:
            gc.enable()


def _file_columns(path: PathLike, spec: ResultsSpec) -> ResultColumns:
    name, content = name_of(path), read_content(path)
    if isinstance(content, Decoded):
        return replace(object_columns(content.data, name, spec), notes=content.notes)
    if isinstance(content, str):
        refuse_pages(content, name)
        content = split_table(content, name)
    return text_columns(content, spec)
