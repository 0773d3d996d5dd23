"""A proof, a refutation or what is left open, for a user's game: as text and LaTeX."""

import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from exactgame.checkers.closed_form.certificate import Box, Ranking
from exactgame.expressions import Expr, Kind, Matrix, Op, expression, variable
from exactgame.numbers.text import format_fraction
from exactgame.reports.formula_text import LATEX, PLAIN
from exactgame.reports.latex import latex_document, latex_text
from exactgame.reports.terminal import printable
from exactgame.states import format_state
from exactgame.theorems.building import made, number
from exactgame.theorems.records import (
    Argument,
    Counterexample,
    GameProof,
    Induction,
    ProofCase,
    Solution,
    Where,
)

_WIDTH = 96
_MOST_SOLUTIONS, _MOST_ALTERNATIVES, _MOST_OPEN = 12, 4, 3
_NO_BREAK = "\x00"  # stands for a space within a formula, while lines are filled
_HEADLINES = {"proved": "proved for every state", "refuted": "refuted", "undecided": "undecided"}


class _Line(NamedTuple):
    text: str = ""
    depth: int = 0
    is_prose: bool = True


class _Style(NamedTuple):
    formula: Callable[[Expr, Mapping[Expr, str] | None], str]
    text: Callable[[str], str]  # for text that is not our own
    grid: Callable[[Sequence[Sequence[str]]], list[str]]
    code: Callable[[str], list[str]]


def _plain_grid(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["   ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _latex_grid(rows: Sequence[Sequence[str]]) -> list[str]:
    body = r" \\[1ex] ".join("{}" + " & ".join(row) for row in rows)
    return [rf"\begin{{tabular}}{{{'l' * len(rows[0])}}} {body} \end{{tabular}}"]


def _latex_code(source: str) -> list[str]:
    return [rf"\texttt{{{latex_text(line).replace('  ', '~~')}}}" for line in source.splitlines()]


_PLAIN = _Style(
    lambda expr, letters: PLAIN.write(expr, letters).replace(" ", _NO_BREAK),
    printable,
    _plain_grid,
    str.splitlines,
)
_LATEX = _Style(
    lambda expr, letters: f"${LATEX.write(expr, letters)}$", latex_text, _latex_grid, _latex_code
)


def game_proof_text(proof: GameProof, *, steps: bool = False) -> str:
    def filled(text: str, depth: int, is_prose: bool) -> str:
        margin = "    " * depth
        if not (is_prose and text):
            return (margin + text).rstrip()
        wrapper = textwrap.TextWrapper(_WIDTH, margin, margin, break_on_hyphens=False)
        wrapper.break_long_words = False
        return wrapper.fill(text)

    lines = _Teller(proof, _PLAIN, every_case=steps).lines()
    return "\n".join(filled(*line) for line in lines).replace(_NO_BREAK, " ")


def game_proof_latex(proof: GameProof, *, steps: bool = False) -> str:
    body = (
        rf"{{\leftskip={2 * depth}em {text}\par}}" + "\n" if text else "\\medskip\n"
        for text, depth, _ in _Teller(proof, _LATEX, every_case=steps).lines()
    )
    return "".join(latex_document(["\\parindent=0pt \\raggedright\n", *body])).removesuffix("\n")


class _Teller:
    def __init__(self, proof: GameProof, style: _Style, *, every_case: bool) -> None:
        self._proof, self._style, self._every_case = proof, style, every_case
        self._f = expression(Op.CALL, tuple(map(variable, proof.coordinates)), Kind.VALUE)

    def _math(self, expr: Expr, letters: Mapping[Expr, str] | None = None) -> str:
        return self._style.formula(expr, letters)

    def _listed(self, exprs: Sequence[Expr], letters: Mapping[Expr, str] | None = None) -> str:
        return ", ".join(self._math(expr, letters) for expr in exprs)

    def _where(self, where: Where) -> str:
        shown = where if self._every_case else where[:_MOST_ALTERNATIVES]
        parts = [" and ".join(map(self._math, conditions)) or "every state" for conditions in shown]
        parts += [f"{len(where) - len(shown)} more such regions"] * (len(shown) < len(where))
        return (", or " if max(map(len, where)) > 1 else " or ").join(parts)

    def _block(self, texts: Sequence[str], depth: int) -> Iterator[_Line]:
        return (_Line(text, depth, is_prose=False) for text in texts)

    def lines(self) -> Iterator[_Line]:
        proof = self._proof
        yield _Line(f"{self._style.text(proof.game)}: {_HEADLINES[proof.verdict]}", is_prose=False)
        yield _Line()
        if proof.closed_form:
            guessed = "This closed form was guessed from a table of the game's values"
            yield _Line(f"{guessed}:" if proof.ok else f"{guessed}. It is only a conjecture:")
            yield _Line()
            yield from self._block(self._style.code(proof.closed_form), 0)
            yield _Line()
        if proof.counterexample:
            yield from self._refutation(proof.counterexample)
        elif proof.argument:
            yield from self._argument(proof.argument)
        else:
            yield from self._obstacle()
        yield _Line()
        yield _Line(_HEADLINES[proof.verdict])

    def _refutation(self, found: Counterexample) -> Iterator[_Line]:
        setting = "".join(f", {n} = {format_fraction(x)}" for n, x in found.parameters.items())
        text = self._style.text
        yield _Line(text(f"At {format_state(found.state)}{setting}, {found.reason}."))
        if found.numbers:
            yield from self._block(self._style.grid([list(map(text, n)) for n in found.numbers]), 1)
        yield _Line("This was confirmed by running your functions there.")

    def _obstacle(self) -> Iterator[_Line]:
        proof = self._proof
        yield _Line(self._style.text(f"Neither proved nor refuted: {proof.obstacle}."))
        shown = proof.open_cases if self._every_case else proof.open_cases[:_MOST_OPEN]
        for case in shown:
            yield _Line()
            yield _Line(f"Where {self._where((case.where,))}:" if case.where else "At every state:")
            needs = f" That needs {self._math(case.condition)}." if case.condition else ""
            yield _Line(f"It is not shown {self._style.text(case.need)}.{needs}", 1)
        if more := len(proof.open_cases) - len(shown):
            yield _Line()
            yield _Line(f"{more} more such case(s) are open.")
        if any(case.condition and case.condition.asks for case in proof.open_cases):
            yield _Line()
            yield _Line("A lemma about the closed form's values may settle this.")

    def _argument(self, argument: Argument) -> Iterator[_Line]:
        yield from self._theorem(argument)
        yield _Line()
        yield _Line(
            f"Proof. We show that {self._math(variable('f'))} meets the game's equation at each "
            "state, and then that these equations have no other solution."
        )
        if argument.induction:
            yield _Line()
            yield from self._induction(argument.induction)
        for count, case in enumerate(argument.cases, 1):
            yield _Line()
            yield _Line(f"Case {count}: {self._where(case.stage.where)}.")
            yield from self._case(case)
        yield _Line()
        yield _Line(self._ending(argument))
        yield _Line()
        yield _Line(
            f"The checker accepted every identity and inequality, on {argument.regions} regions."
        )

    def _theorem(self, argument: Argument) -> Iterator[_Line]:
        lows = [made(Op.AT_MOST, 0, x) for x in self._f.args]
        ranges = [f"all whole {self._listed(lows)}"] if lows else []
        for symbol, interval in self._proof.symbols.items():
            name = variable(symbol)
            if interval:
                ends = (self._math(number(end)) for end in interval)
                ranges.append(f"every {self._math(name)} strictly between {' and '.join(ends)}")
            else:
                ranges.append(f"every whole {self._math(made(Op.AT_MOST, 0, name))}")
        boxes = tuple(map(self._box, argument.negative_states))
        beyond = f", and also where {self._where(boxes)}" if boxes else ""
        opening = f"For {', and '.join(ranges)}{beyond}, the" if ranges else "The"
        yield _Line(f"Theorem. {opening} game's value is")
        rows = [
            [self._math(made(Op.EQUAL, self._f, piece.value)), f"if {self._where(piece.where)}"]
            for piece in argument.closed_form
            if isinstance(piece.value, Expr)
        ]
        if len(rows) > 1:
            rows[-1][1] = "otherwise"
        yield from self._block(self._style.grid([row[: len(rows)] for row in rows]), 1)

    def _box(self, box: Box) -> tuple[Expr, ...]:
        conditions = []
        for x, (low, high) in zip(self._f.args, box, strict=True):
            if low is not None and low == high:
                conditions.append(made(Op.EQUAL, x, low))
            else:
                conditions += [made(Op.AT_MOST, low, x)] if low is not None else []
                conditions += [made(Op.AT_MOST, x, high)] if high is not None else []
        return tuple(conditions)

    def _ranking(self, ranking: Ranking) -> str:
        listed = self._listed(ranking)
        return listed if len(ranking) == 1 else f"({listed}), compared from the left"

    def _induction(self, induction: Induction) -> Iterator[_Line]:
        on = (
            f"by induction on {self._ranking(induction.ranking)}"
            if induction.ranking
            else "directly"
        )
        yield _Line(f"Lemma. These are shown {on}, in {induction.cases} cases:")
        if induction.is_recursive:
            bounds = [
                made(Op.LESS if bound.is_strict else Op.AT_MOST, *(bound.number, self._f)[::side])
                for bound, side in ((induction.low, 1), (induction.high, -1))
                if bound
            ]
            within = f", and where it calls itself, {self._where((tuple(bounds),))}" * bool(bounds)
            yield _Line(f"The closed form is defined{within}.", 1)
        for piece in induction.lemma:
            if isinstance(piece.value, Expr):
                where = f"Where {self._where(piece.where)}," if any(piece.where) else "Everywhere,"
                yield _Line(f"{where} {self._math(piece.value)}.", 1)

    def _case(self, case: ProofCase) -> Iterator[_Line]:
        letters, value = case.letters, case.stage.value
        names = [made(Op.EQUAL, variable(letter), call) for call, letter in letters.items()]
        start = f"With {self._listed(names)}, the stage" if names else "The stage"
        (only, *others) = case.solutions
        if not isinstance(value, Expr):
            yield _Line(f"{start} is the matrix game", 1)
            yield from self._matrix(value, letters)
        elif not (value.asks or others):
            yield _Line(
                f"The game is over, and pays {self._math(value)}. So does the closed form.", 1
            )
            return
        else:
            yield _Line(f"{start} is worth {self._math(value, letters)}.", 1)
        if not others:
            yield _Line(self._solution(only, letters), 1)
            return
        shown = case.solutions if self._every_case else case.solutions[-_MOST_SOLUTIONS:]
        if left_out := len(case.solutions) - len(shown):
            yield _Line(f"The first {left_out} of its parts are left out here.", 1)
        for solution in shown:
            yield _Line(
                f"Where {self._where(solution.where)}:" if solution.where else "Elsewhere:", 1
            )
            yield _Line(self._solution(solution, letters), 2)

    def _matrix(self, matrix: Matrix, letters: Mapping[Expr, str]) -> Iterator[_Line]:
        cells = [[self._math(entry, letters) for entry in row] for row in matrix]
        return self._block(self._style.grid(cells), 2)

    def _solution(self, solution: Solution, letters: Mapping[Expr, str]) -> str:
        equations = [made(Op.EQUAL, *sides) for sides in solution.equations]
        known = f"Here {self._listed(equations, letters)}. " if equations else ""
        value = self._math(solution.value, letters)
        if not solution.strategies:
            return f"{known}With the closed form put in, the stage comes to {value}, as claimed."
        row, column = (self._listed(mix, letters) for mix in solution.strategies)
        return (
            f"{known}Play the rows with the chances ({row}), and the columns with ({column}). "
            f"Against either, no reply does better than {value}. So that is the value, as claimed."
        )

    def _ending(self, argument: Argument) -> str:
        levels = self._ranking(argument.levels)
        if argument.way_down is None:
            lowers = f" or lowers {levels}, which cannot fall for ever" * bool(argument.levels)
            return f"Play ends. Every move ends the game{lowers}. So the solution is unique."
        within = (
            f"No move raises {levels}, which cannot fall for ever. While it stays the same, play"
            if argument.levels
            else "From any state, play"
        )
        lower = f" or to lower {self._ranking(argument.way_down)}" if argument.way_down else ""
        least = ", and of those one that is lowest in this way" if argument.way_down else ""
        return (
            f"Play ends. {within} can reach only finitely many states, with weights that add up to "
            f"at most 1 at each step. Each choice that is not strictly worse has a chance to leave "
            f"these states{lower}. If two solutions differed, take a state where they differ most"
            f"{least}. Its equation makes them differ less there, so the solution is unique."
        )
