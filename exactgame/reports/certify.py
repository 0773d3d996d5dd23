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
    if certificate.player:
        bounds |= {"value": certificate.value, "loss": certificate.loss}
    return {
        "ok": certificate.ok,
        **({"shape": list(certificate.shape)} if certificate.shape else {}),
        **({"player": certificate.player} if certificate.player else {}),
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
        if certificate.player:
            given, other = bounds[certificate.player - 1], bounds[2 - certificate.player]
            bounds = [given, ("the game's value is", other[1]), ("loss", _gap(gap))]
        width = max(len(label) for label, _ in bounds)
        lines += [*(f"{label:<{width}}  {bound}" for label, bound in bounds), *details]
    lines += [f"FAILED: {problem}" for problem in certificate.problems]
    if certificate.ok:
        lines.append(_verdict(certificate, names))
    elif gap and certificate.repairs and not certificate.tolerance:
        what = "a loss" if certificate.player else "a gap"
        lines.append(
            f"Rounded strategies are seldom exactly optimal; allow {what} with --tolerance."
        )
    return "\n".join(map(printable, lines))


def _gap(gap: Fraction) -> str:
    return Quantity.exactly(gap, 0).short_fraction or f"at most {format_bound(gap)}"


def _verdict(certificate: Certificate, names: tuple[str, str]) -> str:
    within = f" within {format_short(certificate.tolerance)}" if certificate.tolerance else ""
    subject = "the repaired strategies are" if certificate.repairs else "both strategies are"
    if certificate.player:
        subject = names[certificate.player - 1] + (
            ", repaired, is" if certificate.repairs else " is"
        )
    value = f", and the stated value is right{within}" if certificate.value_stated else ""
    alone = "; no strategy was given for the other player" if certificate.player else ""
    return f"OK: {subject} optimal{within if certificate.gap else ''}{value}{alone}"
