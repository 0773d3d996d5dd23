"""The list of written test cases, as text and JSON."""

from exactgame.judge.records import CaseFiles
from exactgame.reports.check import small_default
from exactgame.reports.json_output import dumps
from exactgame.reports.terminal import printable


def cases_text(written: CaseFiles) -> str:
    count, first, last = len(written.states), written.files[0].name, written.files[-1].name
    cases = f"{count:,} case{'s' * (count != 1)}"
    lines = [f"Wrote {cases} to {written.directory}: {first} to {last}"]
    if small := small_default(written.selection):
        lines.append(f"They go {small}; choose others with --states, or --max and --sample.")
    return "\n".join(map(printable, (*lines, *written.notes)))


def cases_json(written: CaseFiles) -> str:
    files = [str(file) for file in written.files]
    return dumps({"cases": len(written.states), "files": files, "notes": written.notes})
