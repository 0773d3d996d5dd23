"""A certificate as text and as JSON."""

from collections.abc import Sequence
from fractions import Fraction

from exactgame.checkers.strategies import Certificate
from exactgame.numbers.quantity import Quantity
from exactgame.numbers.text import format_bound, format_fraction, format_short
from exactgame.reports.reading import what_was_read
from exactgame.reports.terminal import printable


def certificate_json(certificate: Certificate) -> dict[str, object]:
    bounds = {"lower": certificate.lower, "upper": certificate.upper, "gap": certificate.gap}
    return {
        "ok": certificate.ok,
        **({"shape": list(certificate.shape)} if certificate.shape else {}),
        **{key: None if bound is None else format_fraction(bound) for key, bound in bounds.items()},
        "tolerance": format_fraction(certificate.tolerance),
        "repairs": certificate.repairs,
        "problems": certificate.problems,
        "notes": certificate.notes,
    }


def certificate_text(
    certificate: Certificate,
    digits: int,
    names: tuple[str, str] = ("the row strategy", "the column strategy"),
    details: Sequence[str] = (),
) -> str:
    """`names` are those of the two strategies, and `details` are lines to follow the gap."""
    lines = what_was_read(certificate.reading, certificate.notes)
    lines += [f"repaired: {repair}" for repair in certificate.repairs]
    lower, upper, gap = certificate.lower, certificate.upper, certificate.gap
    if lower is not None and upper is not None and gap is not None:
        bounds = [
            (f"{names[0]} earns at least", Quantity.exactly(lower, digits)),
            (f"{names[1]} concedes at most", Quantity.exactly(upper, digits)),
            ("gap", _gap(gap)),
        ]
        width = max(len(label) for label, _ in bounds)
        lines += [*(f"{label:<{width}}  {bound}" for label, bound in bounds), *details]
    lines += [f"FAILED: {problem}" for problem in certificate.problems]
    if certificate.ok:
        lines.append(_verdict(certificate))
    elif gap and certificate.repairs and not certificate.tolerance:
        lines.append("Rounded strategies are seldom exactly optimal; allow a gap with --tolerance.")
    return "\n".join(map(printable, lines))


def _gap(gap: Fraction) -> str:
    return Quantity.exactly(gap, 0).short_fraction or f"at most {format_bound(gap)}"


def _verdict(certificate: Certificate) -> str:
    within = f" within {format_short(certificate.tolerance)}" if certificate.tolerance else ""
    strategies = "the repaired strategies" if certificate.repairs else "both strategies"
    value = f", and the stated value is right{within}" if certificate.value_stated else ""
    return f"OK: {strategies} are optimal{within if certificate.gap else ''}{value}"
