"""What LaTeX output has in common."""

import re
from collections.abc import Iterable, Iterator

from exactgame.numbers.quantity import Quantity


def latex_document(body: Iterable[str]) -> Iterator[str]:
    """A file that compiles as it is, with packages from every TeX installation."""
    yield "\\documentclass{article}\n\\usepackage[margin=2cm]{geometry}\n\\usepackage{longtable}\n"
    yield "\\begin{document}\n"
    yield from body
    yield "\\end{document}\n"


def latex_text(text: str) -> str:
    """A user's text: whatever TeX might act on, or lack a glyph for, is set by its code."""

    def escaped(match: re.Match[str]) -> str:
        code = ord(match[0])
        return rf"{{\ttfamily\char{code}}}" if 32 < code < 127 else f"(U+{code:04X})"

    return re.sub(r"[^A-Za-z0-9 ,.:()-]", escaped, text)


def latex_quantity(quantity: Quantity) -> str:
    """For maths mode."""
    return str(quantity).replace("~", r"\approx ")
