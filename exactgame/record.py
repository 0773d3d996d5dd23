"""The bases of the records that the public functions return."""

from abc import ABC, abstractmethod


class Record:
    """In Jupyter, a record shows as HTML."""

    def _repr_html_(self) -> str:
        # The one import that runs up the layers: the notebook, not the library, calls this.
        from exactgame.reports.notebook import record_html

        return record_html(self)


class Verdict(ABC):
    """A report, or a part of one, whose truth is its `ok`: `assert check(...)` can fail."""

    @property
    @abstractmethod
    def ok(self) -> bool: ...

    def __bool__(self) -> bool:
        return self.ok
