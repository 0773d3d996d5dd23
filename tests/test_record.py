"""A verdict's truth is its `ok`."""

import dataclasses
import importlib
import pkgutil
from fractions import Fraction

import exactgame
from exactgame.record import Verdict


def test_every_record_with_an_ok_is_a_verdict():
    modules = pkgutil.walk_packages(exactgame.__path__, "exactgame.")
    members = [m for found in modules for m in vars(importlib.import_module(found.name)).values()]
    records = {m for m in members if isinstance(m, type) and dataclasses.is_dataclass(m)}
    with_ok = [r for r in records if hasattr(r, "ok") or "ok" in r.__dataclass_fields__]
    assert len(with_ok) >= 10
    assert [record for record in with_ok if not issubclass(record, Verdict)] == []


def test_a_failed_check_is_false():
    assert exactgame.check({(1, 1): 0.5})
    assert not exactgame.check({(1, 1): 0.6})


def test_a_failed_verification_and_its_failed_part_are_false():
    assert exactgame.verify(max=2)
    report = exactgame.verify(max=2, precision="float32")
    assert not report
    assert [check.name for check in report.checks if not check] == ["float solver"]


def test_a_failed_audit_and_its_failed_part_are_false():
    report = exactgame.audit(1, 1)
    beaten = dataclasses.replace(report.rule_sets[0], exploitability=(Fraction(1, 9), 0))
    assert report
    assert not beaten
    assert not dataclasses.replace(report, rule_sets=(beaten,))
