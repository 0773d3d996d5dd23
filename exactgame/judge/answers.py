"""A solver's replies, gathered into the same `Claims` that a stored file gives."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from exactgame.formats.claims import Claims
from exactgame.formats.columns import TextColumn
from exactgame.judge.records import Mishap, Reason
from exactgame.judge.states import States
from exactgame.numbers.text import is_number, quoted

Reply: TypeAlias = tuple[str, ...] | Mishap
"""The value and perhaps its complement, or why there is neither."""

MAX_TIMEOUTS = 4
MAX_MISHAPS_IN_A_ROW = 20


@dataclass(frozen=True)
class Answers:
    claims: Claims
    mishaps: Mapping[int, Mishap] = field(default_factory=dict)  # by row; their cells are blank
    stopped: str | None = None  # why some states were never asked
    remarks: tuple[str, ...] = ()  # what the way of answering gives away, for the diagnosis


def read_reply(words: Sequence[str], *, complement: bool) -> Reply:
    if not words:
        return Mishap(Reason.MALFORMED, "no output")
    if len(words) <= 1 + complement and all(map(is_number, words)):
        return tuple(words)
    wanted = "one or two finite numbers" if complement else "one finite number"
    return Mishap(Reason.MALFORMED, f"expected {wanted}, received {quoted(' '.join(words), 60)}")


def until_hopeless(replies: Iterable[Reply], taken: list[Reply]) -> str | None:
    """Move replies to `taken`; if they show that going on is pointless, stop and say why."""
    timeouts = in_a_row = 0
    for reply in replies:
        taken.append(reply)
        if not isinstance(reply, Mishap):
            in_a_row = 0
            continue
        in_a_row += 1
        timeouts += reply.reason is Reason.TIMEOUT
        if timeouts == MAX_TIMEOUTS:
            return f"{MAX_TIMEOUTS} states timed out"
        if in_a_row == MAX_MISHAPS_IN_A_ROW:
            return f"{MAX_MISHAPS_IN_A_ROW} states in a row got no number"
    return None


def gather(
    states: States,
    replies: Sequence[Reply],
    *,
    stopped: str | None = None,
    remarks: tuple[str, ...] = (),
) -> Answers:
    """Pair the replies with the first of the states."""
    mishaps = {row: reply for row, reply in enumerate(replies) if isinstance(reply, Mishap)}
    numbers = [() if isinstance(reply, Mishap) else reply for reply in replies]
    values = [cells[0] if cells else "" for cells in numbers]
    complements = [cells[1] if len(cells) > 1 else "" for cells in numbers]
    claims = Claims(
        states[: len(replies)],
        TextColumn(values),
        TextColumn(complements) if any(complements) else None,
    )
    return Answers(claims, mishaps, stopped if len(replies) < len(states) else None, remarks)
