"""How long a search may take."""

import time

from exactgame.errors import ExactGameError
from exactgame.progress import Progress, silent


class OutOfTimeError(ExactGameError):
    """As one of our errors, it passes through a user's handlers."""


class Budget:
    """Seconds of this thread's own work, so that a busy machine does not change a verdict."""

    def __init__(self, seconds: float, progress: Progress = silent) -> None:
        self._end, self._progress = time.thread_time() + seconds, progress

    @property
    def left(self) -> float:
        return self._end - time.thread_time()

    def share(self, fraction: float) -> "Budget":
        """A part of what is left."""
        return self.anew(self.left * fraction)

    def anew(self, seconds: float) -> "Budget":
        return Budget(seconds, self._progress)

    def check(self, *_: object) -> None:
        """It can stand in for a `Progress`."""
        self._progress("looking for a proof", 0, 0)
        if self.left < 0:
            raise OutOfTimeError
