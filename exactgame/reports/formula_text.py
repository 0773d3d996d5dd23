"""A game's formulas as a reader would write them, in plain text and in LaTeX."""

from exactgame.expressions import Op
from exactgame.reports.latex import latex_text
from exactgame.reports.terminal import printable
from exactgame.theorems.notation import (
    ATOM,
    BITS,
    COMPARISON,
    LOOSEST,
    POWER,
    PRODUCT,
    PYTHON_FORMS,
    SIGN,
    SUM,
    Form,
    Notation,
    infix,
)

_MOST_ENTRIES, _MOST_CHARACTERS = 6, 4_000

_QUOTIENT = Form("{}/{}", PRODUCT, (PRODUCT, POWER))
PLAIN = Notation(
    {
        **PYTHON_FORMS,
        Op.EQUAL: infix("=", COMPARISON),
        Op.MULTIPLY: Form("{}*{}", PRODUCT, (PRODUCT, POWER)),
        Op.DIVIDE: _QUOTIENT,
        "value /": _QUOTIENT,
        Op.POWER: Form("{}^{}", POWER, (ATOM, ATOM)),
        Op.FACTORIAL: Form("{}!", POWER, (ATOM,)),
    },
    printable,
    _MOST_ENTRIES,
    _MOST_CHARACTERS,
)


def _latex_name(name: str) -> str:
    is_letter = len(name) == 1 and name.isascii() and name.isalpha()
    return name if is_letter else rf"\mbox{{\itshape {latex_text(name)}\/}}"


def _word(word: str, binds: int) -> Form:
    return infix(rf"\mbox{{{{ {word} }}}}", binds)


def _over_range(sign: str) -> Form:
    return Form(sign + "_{{{1} = {2}}}^{{{4}}} {0}", SUM, (PRODUCT,))


_FRACTION = Form(r"\frac{{{}}}{{{}}}", POWER)
LATEX = Notation(
    {
        **PYTHON_FORMS,
        Op.EQUAL: infix("=", COMPARISON),
        Op.UNEQUAL: infix(r"\neq", COMPARISON),
        Op.AT_MOST: infix(r"\leq", COMPARISON),
        ">=": infix(r"\geq", COMPARISON),
        Op.MULTIPLY: infix(r"\cdot", PRODUCT),
        Op.DIVIDE: _FRACTION,
        "value /": _FRACTION,
        Op.FLOOR_DIVIDE: Form(r"\left\lfloor\frac{{{}}}{{{}}}\right\rfloor"),
        Op.MODULO: Form(r"{} \bmod {}", SUM, (SIGN, SIGN)),
        Op.POWER: Form("{}^{{{}}}", POWER, (ATOM, LOOSEST)),
        Op.FACTORIAL: Form("{}!", POWER, (ATOM,)),
        Op.COMB: Form(r"{{{} \choose {}}}"),
        Op.ABS: Form(r"\left|{}\right|"),
        Op.MIN: Form(r"\min({})"),
        Op.MAX: Form(r"\max({})"),
        Op.ENTRY: Form("({})_{{{}}}"),
        Op.SUM: _over_range(r"\sum"),
        Op.PRODUCT: _over_range(r"\prod"),
        Op.LEAST: Form(r"\min_{{{2} \leq {1} < {3}}} {0}", SUM, (PRODUCT,)),
        Op.GREATEST: Form(r"\max_{{{2} \leq {1} < {3}}} {0}", SUM, (PRODUCT,)),
        Op.BIT_AND: _word("bitand", BITS),
        Op.BIT_OR: _word("bitor", BITS),
        Op.BIT_XOR: _word("xor", BITS),
        "and": _word("and", LOOSEST),
        "or": _word("or", LOOSEST),
        "brackets": Form(r"\left({}\right)"),
        "int": Form("[{}]"),
        "if": Form(r"({} \mbox{{ if }} {} \mbox{{, else }} {})"),
    },
    _latex_name,
    _MOST_ENTRIES,
    _MOST_CHARACTERS,
)
