"""A solver's results, from a file or from memory, as claims for the judge.

The `from_` modules make a `CellTable`; `headers` and `layouts` say what it claims.
"""

import os
from dataclasses import replace
from typing import TypeGuard

from exactgame.errors import InputError
from exactgame.files import PathLike
from exactgame.formats.claims import Claims
from exactgame.formats.content import StoredArray, read_content
from exactgame.formats.json_text import looks_like_json
from exactgame.formats.results.cell_table import CellTable
from exactgame.formats.results.from_objects import json_table, object_table
from exactgame.formats.results.from_text import refuse_pages, text_table
from exactgame.formats.results.layouts import claims_of
from exactgame.formats.results.spec import ALL, ResultsSpec
from exactgame.formats.source import name_of
from exactgame.formats.text_rows import split_sheet

__all__ = ["ALL", "ResultsSpec", "is_path", "read_results"]


def is_path(results: object) -> TypeGuard[PathLike]:
    return isinstance(results, str | os.PathLike)


def read_results(results: object, spec: ResultsSpec) -> Claims:
    """Read a path (`-` is standard input), or an array, frame, list or dict.

    There is at least one claim, and a column for each quantity that was asked for. A value that
    is no number stays, for the judge to fail.
    """
    name = name_of(results) if is_path(results) else f"the {type(results).__name__}"
    table = _file_table(results, spec) if is_path(results) else object_table(results, name, spec)
    claims = claims_of(table, spec)
    if claims.of is None and len(spec.wanted) > 1:
        raise InputError(f"{name}: --of all needs the columns {', '.join(spec.wanted)}")
    held = [claims.of, *claims.others] if claims.of else []
    missing = [quantity for quantity in spec.wanted if quantity not in held]
    if held and missing and (spec.of or (claims.others and not spec.column)):
        raise InputError(
            f"{name} holds {' and '.join(held)}, but no {missing[0]}; give --of {held[0]}"
        )
    return claims


def _file_table(path: PathLike, spec: ResultsSpec) -> CellTable:
    name, content = name_of(path), read_content(path)
    if isinstance(content, StoredArray):
        return replace(object_table(content.array, name, spec), notes=content.notes)
    if isinstance(content, str):
        if looks_like_json(content):
            return json_table(content, name, spec)
        refuse_pages(content, name)
        content = split_sheet(content, name)
    return text_table(content, spec)
