"""The bases of the records that the public functions return."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar


class Record:
    """In Jupyter, a record shows as HTML."""

    as_html: ClassVar[Callable[["Record"], str]]  # set by the package, which knows the reports

    def _repr_html_(self) -> str:
        return Record.as_html(self)


class Verdict(ABC):
    """A report, or a part of one, whose truth is its `ok`: `assert check(...)` can fail."""

    @property
    @abstractmethod
    def ok(self) -> bool: ...

    def __bool__(self) -> bool:
        return self.ok
