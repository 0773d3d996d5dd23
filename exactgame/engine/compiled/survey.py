"""What a formula shows before anything is compiled, or LLVM even loaded."""

from exactgame.expressions import Expr, Formula, Kind, Matrix, Op, Return, with_parts

_ASKS_AN_OPERATION = 30  # the engine answers so many calls of `f` while one operation is compiled


def operations(formula: Formula) -> int:
    """About how many the compiled code will have."""
    return sum(len(with_parts(block.own_expressions())) for block in formula.body.blocks())


def compiling_cost(formula: Formula) -> int:
    """In the calls of `f` that the engine answers meanwhile. A table's entry costs about one."""
    entries = (expr for expr in with_parts(formula.body.expressions()) if expr.op is Op.ENTRY)
    lengths = {id(entry.data): len(entry.data) for entry in entries}
    return _ASKS_AN_OPERATION * operations(formula) + sum(lengths.values())


def is_whole(formula: Formula) -> bool:
    """Whether all values outside cycles are whole numbers, and so need no bounds."""
    ends = (block.end for block in formula.body.blocks())
    if any(isinstance(end, Return) and lets_players_mix(end.value) for end in ends):
        return False
    expressions = with_parts(formula.body.expressions())
    return not any(Kind.FRACTION in expr.kind or expr.op is Op.DIVIDE for expr in expressions)


def lets_players_mix(result: Expr | Matrix) -> bool:
    return not isinstance(result, Expr) and len(result) > 1 and len(result[0]) > 1
