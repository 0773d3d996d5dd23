"""A solver's replies, gathered into the same `Claims` that a stored file gives."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from exactgame.formats.claims import Claims
from exactgame.formats.columns import Column
from exactgame.judge.records import Mishap, Reason
from exactgame.judge.states import States
from exactgame.numbers.text import is_number, quoted

MAX_TIMEOUTS = 4
MAX_MISHAPS_IN_A_ROW = 20


class Answer(NamedTuple):
    words: Sequence[str]
    unusual: str | None  # a number among them that a contest judge would not read


Reply: TypeAlias = Answer | Mishap


@dataclass(frozen=True)
class Answers:
    claims: Claims
    mishaps: Mapping[int, Mishap] = field(default_factory=dict)  # by row; their cells are blank
    stopped: str | None = None  # why some states were never asked
    remarks: tuple[str, ...] = ()  # diagnoses of the output as a whole, such as too few lines
    unusual: Mapping[int, str] = field(default_factory=dict)  # by row, as in `Answer`
    starts: Sequence[int] | None = None  # each reply's first row, where a reply has several


@dataclass(frozen=True)
class ReplyForm:
    """What a reply holds: a number for each of `quantities`, and perhaps 1 - f after a lone one."""

    quantities: tuple[str, ...]
    complement: bool
    offered: tuple[str, ...]  # all of the game's quantities
    residues: bool
    count: int = 1  # a contest's test may ask for several values

    @property
    def width(self) -> int:
        return self.count + len(self.quantities[1:]) + self.complement

    def read(self, words: Sequence[str], unusual: str | None = None) -> Reply:
        if not words:
            return Mishap(Reason.MALFORMED, "no output")
        # A state may lack the later quantities, so their words are left for the judge to look at.
        numbers = words[:1] if self.quantities[1:] else words
        has_percentage = any(word.endswith("%") for word in words)  # only a stored table may
        has_length = self.count <= len(words) <= self.width
        if has_length and all(map(is_number, numbers)) and not has_percentage:
            return Answer(words, unusual)
        wanted = "one or two finite numbers" if self.complement else "one finite number"
        if self.quantities[1:]:
            wanted = f"the numbers {', '.join(self.quantities)}"
        elif self.count > 1:
            wanted = f"{self.count:,} finite numbers"
        detail = f"expected {wanted}, received {quoted(' '.join(words), 60)}"
        if has_percentage:
            detail += "; print no percentage"
        elif self.width < len(words) == len(self.offered):
            detail += f"; --of all takes {', '.join(self.offered)}"
        return Mishap(Reason.MALFORMED, detail)

    def gather(
        self,
        states: States,
        replies: Sequence[Reply],
        *,
        stopped: str | None = None,
        remarks: tuple[str, ...] = (),
    ) -> Answers:
        """Pair the replies with the first of the states."""
        mishaps = {row: reply for row, reply in enumerate(replies) if isinstance(reply, Mishap)}
        given = [Answer((), None) if isinstance(reply, Mishap) else reply for reply in replies]
        unusual = {row: answer.unusual for row, answer in enumerate(given) if answer.unusual}
        lines = [answer.words for answer in given]
        first, *rest = ([w[i] if i < len(w) else "" for w in lines] for i in range(self.width))
        claims = Claims(
            states[: len(replies)],
            Column(first),
            complement=Column(rest[0]) if self.complement and any(rest[0]) else None,
            others=dict(zip(self.quantities[1:], map(Column, rest), strict=False)),
        )
        stopped = stopped if len(replies) < len(states) else None
        return Answers(claims, mishaps, stopped, remarks, unusual)


def until_hopeless(replies: Iterable[Reply], taken: list[Reply], unit: str = "state") -> str | None:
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
            return f"{MAX_TIMEOUTS} {unit}s timed out"
        if in_a_row == MAX_MISHAPS_IN_A_ROW:
            return f"{MAX_MISHAPS_IN_A_ROW} {unit}s in a row got no number"
    return None
