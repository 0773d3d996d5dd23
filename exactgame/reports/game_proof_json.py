"""What `prove` found for a user's game, as JSON."""

from exactgame.numbers.text import format_fraction
from exactgame.reports.formula_text import PLAIN
from exactgame.theorems.records import GameProof, Solution, Where


def game_proof_json(proof: GameProof) -> dict[str, object]:
    write, found = PLAIN.write, proof.counterexample

    def where(alternatives: Where) -> list[list[str]]:
        return [[write(condition) for condition in conditions] for conditions in alternatives]

    def solution_json(solution: Solution) -> dict[str, object]:
        row, column = [[write(c) for c in mix] for mix in solution.strategies] or (None, None)
        value = write(solution.value)
        return {"where": where(solution.where), "value": value, "row": row, "column": column}

    return {
        "ok": proof.ok,
        "verdict": proof.verdict,
        "game": proof.game,
        "state": proof.state,
        "parameters": found and {n: format_fraction(x) for n, x in found.parameters.items()},
        "numbers": found and dict(found.numbers),
        "reason": found.reason if found else proof.obstacle,
        "closed_form": proof.closed_form,
        "cases": [
            {"where": where(case.stage.where), "parts": list(map(solution_json, case.solutions))}
            for case in (proof.argument.cases if proof.argument else ())
        ],
        "open": [
            {
                "where": where((case.where,))[0],
                "need": case.need,
                "condition": case.condition and write(case.condition),
            }
            for case in proof.open_cases
        ],
    }
