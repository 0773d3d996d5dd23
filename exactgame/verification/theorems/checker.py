"""Another name for `exactgame.checkers.proof_step`."""

from exactgame.checkers.proof_step import Step, check

__all__ = ["Step", "check"]
