"""A certificate as text and as JSON."""

from fractions import Fraction

from exactgame.checkers.strategies import Certificate
from exactgame.numbers.quantity import Quantity
from exactgame.numbers.text import format_bound, format_fraction, format_short
from exactgame.reports.reading import what_was_read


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


def certificate_text(certificate: Certificate, digits: int) -> str:
    lines = what_was_read(certificate.reading, certificate.notes)
    lines += [f"repaired: {repair}" for repair in certificate.repairs]
    lower, upper, gap = certificate.lower, certificate.upper, certificate.gap
    if lower is not None and upper is not None and gap is not None:
        lines += [
            f"the row strategy earns at least       {Quantity.exactly(lower, digits)}",
            f"the column strategy concedes at most  {Quantity.exactly(upper, digits)}",
            f"gap                                   {_gap(gap)}",
        ]
    lines += [f"FAILED: {problem}" for problem in certificate.problems]
    if certificate.ok:
        lines.append(_verdict(certificate))
    elif gap and certificate.repairs and not certificate.tolerance:
        lines.append("Rounded strategies are seldom exactly optimal; allow a gap with --tolerance.")
    return "\n".join(lines)


def _gap(gap: Fraction) -> str:
    return Quantity.exactly(gap, 0).short_fraction or f"at most {format_bound(gap)}"


def _verdict(certificate: Certificate) -> str:
    within = f" within {format_short(certificate.tolerance)}" if certificate.tolerance else ""
    strategies = "the repaired strategies" if certificate.repairs else "both strategies"
    value = f", and the stated value is right{within}" if certificate.value_stated else ""
    return f"OK: {strategies} are optimal{within if certificate.gap else ''}{value}"
