"""Choosing the format in which a table is written."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from exactgame.errors import InputError
from exactgame.files import PathLike
from exactgame.reports.table_data import table_csv, table_json
from exactgame.reports.table_latex import table_latex
from exactgame.reports.table_pages import table_markdown, table_text
from exactgame.values.table import Table

Renderer: TypeAlias = Callable[[Table[Any]], Iterator[str]]

_FORMAT_BY_SUFFIX = {".csv": "csv", ".json": "json", ".md": "markdown", ".tex": "latex"}


def usual_format(*, fragment: bool, frac: bool) -> str:
    return "latex" if fragment or frac else "text"


def shows_long_fractions(render: Renderer) -> bool:
    return render in (table_csv, table_json)


def renderer(
    format: str | None, output: PathLike | None, *, fragment: bool, frac: bool
) -> Renderer:
    """With no `format`, the output's suffix decides, or else a LaTeX option; text by default."""
    renderers: dict[str, Renderer] = {
        "text": table_text,
        "csv": table_csv,
        "json": table_json,
        "markdown": table_markdown,
        "latex": partial(table_latex, fragment=fragment, frac=frac),
    }
    if format is None:
        usual = usual_format(fragment=fragment, frac=frac)
        format = _FORMAT_BY_SUFFIX.get(Path(output or "").suffix.lower(), usual)
    if format not in renderers:
        raise InputError(f"--format must be one of {', '.join(renderers)}, not {format!r}")
    if (fragment or frac) and format != "latex":
        raise InputError(f"--{'fragment' if fragment else 'frac'} is for LaTeX, not for {format}")
    return renderers[format]
