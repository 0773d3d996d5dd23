"""`certify` for a recursive game: from its options to the policies and the states to judge."""

from fractions import Fraction
from typing import Any

from exactgame.engine.engine_values import EngineValues
from exactgame.engine.policy_losses import certify_policy
from exactgame.errors import InputError, placed
from exactgame.limits import DEFAULT_MAX_DIGITS
from exactgame.progress import Progress
from exactgame.rules.game import Game
from exactgame.rules.policy import given_policies
from exactgame.values.policy_report import PolicyReport
from exactgame.values.selection import select


def certify_in_game(
    game: Game,
    policy: object,
    chosen: dict[str, Any],
    tolerance: Fraction,
    digits: int,
    progress: Progress,
) -> PolicyReport:
    """`chosen` has those keywords of `select` that were given."""
    values = EngineValues(game, DEFAULT_MAX_DIGITS, progress)
    policies = given_policies(policy, values)
    if not chosen.keys() & {"max", "states", "start"}:
        own = [one.states for one in policies.values()]
        if None in own:
            raise InputError("a function has no states of its own; give start=, states= or max=")
        with placed("the policy"):
            listed = [values.require_state(state) for states in own for state in states or ()]
        if not listed:
            raise InputError("the policy has no states")
        chosen = chosen | {"states": listed}
    states = list(select(values, **chosen))
    return certify_policy(game, values, policies, states, tolerance, digits, progress)
