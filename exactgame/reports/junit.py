"""JUnit XML, as CI systems read it."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from xml.etree import ElementTree

_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


class JUnitCase(NamedTuple):
    name: str  # unique within a suite: GitLab drops repeats
    ok: bool
    text: str  # the failure, or what a passing case found


def junit_xml(suite: str, cases: Sequence[JUnitCase]) -> str:
    counts = {"tests": str(len(cases)), "failures": str(sum(not case.ok for case in cases))}
    root = ElementTree.Element("testsuites", counts)
    parent = ElementTree.SubElement(root, "testsuite", counts, name=suite, errors="0")
    for case in cases:
        name, text = (_NOT_XML.sub("\ufffd", part) for part in (case.name, case.text))
        element = ElementTree.SubElement(parent, "testcase", classname=suite, name=name)
        if not case.ok:
            ElementTree.SubElement(element, "failure", message=text.partition("\n")[0]).text = text
        elif text:
            ElementTree.SubElement(element, "system-out").text = text
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, "unicode")}\n'
