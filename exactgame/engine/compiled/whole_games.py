"""Games whose values are all whole numbers, and so need no bounds."""

from exactgame.expressions import Expr, Formula, Kind, Matrix, Op, Return, with_parts


def is_whole(formula: Formula) -> bool:
    """This says nothing of the states of a cycle."""
    ends = (block.end for block in formula.body.blocks())
    if any(isinstance(end, Return) and lets_players_mix(end.value) for end in ends):
        return False
    expressions = with_parts(formula.body.expressions())
    return not any(Kind.FRACTION in expr.kind or expr.op is Op.DIVIDE for expr in expressions)


def lets_players_mix(result: Expr | Matrix) -> bool:
    return not isinstance(result, Expr) and len(result) > 1 and len(result[0]) > 1
