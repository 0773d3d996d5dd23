"""JUnit XML, as CI systems read it."""

import re
import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from xml.etree import ElementTree

from exactgame.files import PathLike, require_outputs, write_text
from exactgame.reports.stale import remove_stale_junit
from exactgame.reports.terminal import printable

_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


class JUnitCase(NamedTuple):
    name: str  # unique within a suite: GitLab drops repeats
    ok: bool
    text: str  # the failure, or what a passing case found


class JUnitFile:
    """Where one run's report goes, if anywhere. Make it before anything else that can fail.

    Making it removes an earlier run's report, so a run that ends in an error leaves none.
    """

    def __init__(self, path: PathLike | None, *, inputs: Sequence[object]) -> None:
        """Those of the `inputs` that are paths are never removed or overwritten."""
        self._path, self._started = path, time.monotonic()
        if path is not None:
            remove_stale_junit(path, inputs)
            require_outputs([path], inputs=inputs)

    def write(self, suite: str, cases: Sequence[JUnitCase]) -> None:
        if self._path is not None:
            write_text(self._path, [junit_xml(suite, cases, time.monotonic() - self._started)])


def suite_name(command: str, subject: str, settings: Mapping[str, object]) -> str:
    """A name that tells this run from others, since GitLab drops repeats even across files."""
    words = [f"{name}={value}" for name, value in settings.items() if value is not None]
    # Jenkins splits a name at its last dot, into a package and a class.
    return f"exactgame.{command}." + printable(" ".join([subject, *words])).replace(".", "_")


def junit_xml(suite: str, cases: Sequence[JUnitCase], seconds: float = 0) -> str:
    """The cases of a run share their work, so the first carries all of its time."""
    counts = {"tests": str(len(cases)), "failures": str(sum(not case.ok for case in cases))}
    suite, spent = _as_xml(suite), f"{seconds:.3f}"
    root = ElementTree.Element("testsuites", counts)
    parent = ElementTree.SubElement(root, "testsuite", counts, name=suite, errors="0", time=spent)
    for place, case in enumerate(cases):
        name, text, share = _as_xml(case.name), _as_xml(case.text), "0" if place else spent
        element = ElementTree.SubElement(parent, "testcase", classname=suite, name=name, time=share)
        if not case.ok:
            ElementTree.SubElement(element, "failure", message=text.partition("\n")[0]).text = text
        elif text:
            ElementTree.SubElement(element, "system-out").text = text
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def _as_xml(text: str) -> str:
    return _NOT_XML.sub("\ufffd", text)
