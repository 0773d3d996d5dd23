"""A solver's results, from a file or from memory, as claims for the judge.

`from_text` and `from_objects` make a `CellTable`; `headers` and `layouts` say what it claims.
"""

from exactgame.formats.results.read import is_path, read_results
from exactgame.formats.results.spec import ALL, ResultsSpec

__all__ = ["ALL", "ResultsSpec", "is_path", "read_results"]
