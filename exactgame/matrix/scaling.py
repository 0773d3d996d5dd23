"""A game brought to a size that approximate solvers can handle, whatever its entries."""

from flint import fmpq, fmpq_mat, fmpz

from exactgame.matrix.certificate import Payoffs


def fixed_point(rows: Payoffs, *, bits: int, headroom: int) -> list[list[fmpz]]:
    """The entries in units of 2^-bits, shifted and scaled so that the value lies in about [0, 1].

    The scale is the gap between what pure strategies guarantee, so a few huge entries cannot
    flatten the rest. They are cut off at ±2^headroom, which seldom changes the optimal basis.
    """
    low, high = max(map(min, rows)), min(map(max, zip(*rows, strict=True)))
    gap = high - low
    unit = fmpq(2) ** (bits - gap.p.bit_length() + gap.q.bit_length())
    origin, top = (low * unit).floor(), fmpz(1) << (bits + headroom)
    scaled = ([cell.floor() - origin for cell in line] for line in (fmpq_mat(rows) * unit).tolist())
    bottom = -top
    return [
        line
        if bottom <= min(line) and max(line) <= top
        else [max(bottom, min(c, top)) for c in line]
        for line in scaled
    ]
