"""The check of the theorems, as text and as JSON."""

import textwrap
from collections.abc import Iterator

from exactgame.guess_it.theorems.prove import ProofReport, StepResult, TheoremResult


def proof_text(report: ProofReport, *, steps: bool = False) -> str:
    """A paragraph a theorem. Failed steps are always spelled out, the others only on request."""
    lines = []
    for number, theorem in enumerate(report.theorems, start=1):
        lines += [*_theorem_lines(number, theorem, steps), ""]
    if report.ok:
        count = sum(len(theorem.steps) for theorem in report.theorems)
        lines.append(f"All {count} steps hold, each by an identity or a positivity certificate.")
    else:
        unproven = ", ".join(theorem.name for theorem in report.theorems if not theorem.ok)
        lines.append(f"Not proven: {unproven}.")
    return "\n".join(lines)


def proof_json(report: ProofReport) -> dict[str, object]:
    return {"ok": report.ok, "theorems": [_theorem_json(theorem) for theorem in report.theorems]}


def _theorem_lines(number: int, theorem: TheoremResult, every_step: bool) -> Iterator[str]:
    held = f"{sum(step.ok for step in theorem.steps)} of {len(theorem.steps)}"
    yield f"{_mark(theorem.ok)}Theorem {number}, {theorem.name}: {held} steps hold"
    yield _indented(theorem.statement)
    yield _indented(f"Left to the written induction: {theorem.left_to_induction}.")
    if theorem.unproven_premises:
        yield _indented(f"It rests on what is not proven: {', '.join(theorem.unproven_premises)}.")
    for step in theorem.steps:
        if every_step or not step.ok:
            yield from _step_lines(step)


def _step_lines(step: StepResult) -> Iterator[str]:
    yield f"      {_mark(step.ok)}{step.name}"
    yield _indented(step.statement, depth=2)
    if step.failure is not None:
        yield _indented(f"Reason: {step.failure}", depth=2)


def _mark(ok: bool) -> str:
    return "ok    " if ok else "FAIL  "


def _indented(text: str, depth: int = 1) -> str:
    margin = "      " * depth
    return textwrap.fill(
        text, 96, initial_indent=margin, subsequent_indent=margin, break_on_hyphens=False
    )


def _theorem_json(theorem: TheoremResult) -> dict[str, object]:
    return {
        "name": theorem.name,
        "ok": theorem.ok,
        "statement": theorem.statement,
        "left_to_induction": theorem.left_to_induction,
        "unproven_premises": list(theorem.unproven_premises),
        "steps": [
            {
                "name": step.name,
                "ok": step.ok,
                "statement": step.statement,
                "certificate": step.certificate,
                "failure": step.failure,
            }
            for step in theorem.steps
        ],
    }
