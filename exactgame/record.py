"""The base of the records that the public functions return."""


class Record:
    """In Jupyter, a record shows as HTML."""

    def _repr_html_(self) -> str:
        # The one import that runs up the layers: the notebook, not the library, calls this.
        from exactgame.reports.notebook import record_html

        return record_html(self)
