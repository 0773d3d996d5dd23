"""False claims, each with a certificate that is right in all but one hint."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import comb, factorial

import pytest

from exactgame.checkers.closed_form.certificate import Bound, Certificate, Claim
from exactgame.checkers.closed_form.claim import check, region_of, show, tasks
from exactgame.checkers.closed_form.loops import SeriesHint
from exactgame.checkers.closed_form.space import NOT_NEGATIVE, POSITIVE, Combination
from exactgame.checkers.closed_form.terms import ONE, VARIABLES, ZERO
from exactgame.errors import UndecidedError
from exactgame.expressions import Kind, Op, constant, variable
from exactgame.formulas.read import read_formula
from exactgame.theorems.budget import Budget
from exactgame.theorems.building import made
from exactgame.theorems.concrete import Concrete
from exactgame.theorems.search.advisor import Advisor
from exactgame.theorems.search.cases import Search

N, MINUS_N = variable("n"), made(Op.SUBTRACT, 0, variable("n"))
HALF = Fraction(1, 2)


def claim_of(*functions):
    return Claim(*(read_formula(function, ["n"]) for function in functions))


@pytest.fixture
def refusal(monkeypatch):
    """What the checker first needs in vain. The search gives every hint that is not planted."""

    def first_need(claim, plan=None, **planted):
        answer, plan = Advisor._answer, plan or Certificate(levels=(N,))

        def with_faults(self, topic, *question):
            fault = planted.get(topic.name.lower())
            return fault(*question) if fault else answer(self, topic, *question)

        monkeypatch.setattr(Advisor, "_answer", with_faults)
        search = Search(Concrete(claim), Budget(20), lambda _: None, goes_on=False)
        for task, box in tasks(claim, plan):
            if not search.whole_tree(region_of(claim, box), partial(show, claim, plan, task)):
                return search.left_open[0].need
        return None

    return first_need


def certificate_for(claim):
    plan, search = Certificate(levels=(N,)), Search(Concrete(claim), Budget(20), lambda _: None)
    goals = {key: partial(show, claim, plan, key[0]) for key in tasks(claim, plan)}
    trees = {key: search.whole_tree(region_of(claim, key[1]), goals[key]) for key in goals}
    return replace(plan, cases=trees)


def diagonal(f, n):
    return [[1, 0], [0, f(n - 1)]] if n else 1


def test_a_certificate_proves_only_its_own_claim():
    true = claim_of(diagonal, lambda f, n: Fraction(1, n + 1))
    certificate = certificate_for(true)
    assert check(true, certificate)
    with pytest.raises(UndecidedError):
        check(claim_of(diagonal, lambda f, n: Fraction(1, 2 * n + 1)), certificate)
    for key in certificate.cases:
        others = {other: tree for other, tree in certificate.cases.items() if other != key}
        with pytest.raises(KeyError):
            check(true, replace(certificate, cases=others))


@pytest.mark.parametrize(
    ("stage", "value", "odds", "need"),
    [
        (lambda f, n: [[1, 0], [0, 1]], 1, [[1, 0], [1, 0]], "no reply does better"),
        (lambda f, n: [[1, 0], [0, 1]], 0, [[1, 0], [0, 1]], "no reply does better"),
        (lambda f, n: [[2, 3], [0, 2]], 4, [[2, -1], [-1, 2]], "no negative chance"),
        (lambda f, n: [[2, 3], [0, 2]], 0, [[0, 0], [0, 0]], "a divisor is not 0"),
    ],
)
def test_strategies(refusal, stage, value, odds, need):
    hint = [[ONE * share for share in mix] for mix in odds]
    assert need in refusal(claim_of(stage, lambda f, n: value), strategies=lambda *_: hint)


@pytest.mark.parametrize(
    ("claim", "quotient"),
    [
        (lambda f, n: Fraction(n, 2), VARIABLES[0] / 2),
        (lambda f, n: -1, -ONE),
        (lambda f, n: n + 1, VARIABLES[0] + 1),
    ],
)
def test_quotients(refusal, claim, quotient, monkeypatch):
    monkeypatch.setattr("exactgame.theorems.search.cases.sure_split", lambda *_: None)
    need = refusal(claim_of(lambda f, n: n // 2, claim), quotient=lambda *_: quotient)
    assert "rounds down" in need or "a whole number" in need


@pytest.mark.parametrize("parts", [(), ((ONE, ()),), ((-ONE * 9, ()),), ((ZERO, ()),)])
def test_combinations(refusal, parts, monkeypatch):
    monkeypatch.setattr("exactgame.theorems.search.cases.sure_split", lambda *_: None)
    claim = claim_of(lambda f, n: abs(n - 5), lambda f, n: n - 5)
    fault = lambda space, polynomial: [Combination(1, parts)]  # noqa: E731
    assert "no negative part" in refusal(claim, sign=fault)


def test_a_weak_inequality_is_not_taken_for_a_strict_one(refusal, monkeypatch):
    monkeypatch.setattr("exactgame.theorems.search.cases.sure_split", lambda *_: None)
    claim = claim_of(lambda f, n: Fraction(n, n), lambda f, n: 1)
    assert "division by zero" in refusal(claim, sign=lambda _, p: [Combination(1, ((p, ()),))])


@pytest.mark.parametrize(
    ("best", "claim", "need"),
    [
        (lambda series: ZERO, lambda f, n: 0, "no item of a loop beats"),
        (lambda series: series.length.numerator, lambda f, n: n + 20, "where a loop's best"),
    ],
)
def test_best_items(refusal, best, claim, need, monkeypatch):
    monkeypatch.setattr("exactgame.theorems.search.cases._MOST_DEPTH", 3)
    assert need in refusal(claim_of(lambda f, n: max(k for k in range(n + 20)), claim), best=best)


def test_the_first_and_last_pass_of_a_loop_count(refusal):
    last = claim_of(lambda f, n: max(k == n + 19 for k in range(n + 20)), lambda f, n: 0)
    assert "beats the best" in refusal(last, best=lambda series: ZERO)
    before = claim_of(lambda f, n: min(k for k in range(n + 20)), lambda f, n: -1)
    assert "where a loop's best" in refusal(before, best=lambda series: -ONE)


def test_a_quotient_that_is_one_too_small(refusal):
    claim = claim_of(lambda f, n: 2 * n // 2, lambda f, n: n - 1)
    assert "rounds down" in refusal(claim, quotient=lambda *_: VARIABLES[0] - 1)


def test_an_unknown_sum_may_be_negative_or_empty(refusal):
    negative = claim_of(lambda f, n: min(0, sum(-1 for k in range(n + 20))), lambda f, n: 0)
    assert refusal(negative, series=lambda *_: SeriesHint())
    empty = claim_of(lambda f, n: sum(1 for k in range(n + 1)) > 1, lambda f, n: 1)
    assert refusal(empty, series=lambda *_: SeriesHint(trim=(1, 0), signs=POSITIVE))


def test_a_loops_body_cannot_name_a_regions_variable(refusal):
    formula = read_formula(lambda f, n: sum(n for k in range(n + 20)), ["#0"])
    with pytest.raises(KeyError):
        refusal(Claim(formula, formula), Certificate())


def test_a_symbol_ranges_over_its_whole_interval(refusal):
    functions = (lambda f, n, p=0: p < Fraction(199, 100)), (lambda f, n, p=0: 1)
    stage, one = (read_formula(function, ["n"], {"p": Kind.FRACTION}) for function in functions)
    assert refusal(Claim(stage, one, symbols={"p": (Fraction(1), Fraction(2))}))
    assert not refusal(Claim(stage, one, symbols={"p": (Fraction(1), Fraction(199, 100))}))


def test_sums(refusal):
    def squares(f, n):
        return sum(k * k for k in range(n + 20))

    def in_turn(*hints):
        return lambda series, met: hints[bool(met)]

    wrong = SeriesHint(antidifference=variable("k#0"))
    assert "telescopes" in refusal(claim_of(squares, lambda f, n: n + 20), series=in_turn(wrong))
    shifted = in_turn(SeriesHint(), SeriesHint(earlier=0))
    cubes = claim_of(squares, lambda f, n: sum(k**3 for k in range(n + 20)))
    assert "telescopes" in refusal(cubes, series=shifted)
    longer = claim_of(squares, lambda f, n: sum(k * k for k in range(n + 21)))
    assert "equally long" in refusal(longer, series=shifted)
    negative = claim_of(lambda f, n: min(0, sum(-1 for k in range(n + 20))), lambda f, n: 0)
    assert "which sign" in refusal(negative, series=in_turn(SeriesHint(signs=NOT_NEGATIVE)))


def test_an_atom_is_not_taken_for_a_loops_index(refusal):
    claim = claim_of(lambda f, n: min(k for k in range(2**n, 2**n + n + 20)), lambda f, n: 2**n)
    assert "through polynomials" in refusal(claim, best=lambda series: ZERO)


def test_a_loop_is_not_trimmed_below_nothing(refusal, monkeypatch):
    monkeypatch.setattr("exactgame.theorems.search.cases.sure_split", lambda *_: None)
    claim = claim_of(lambda f, n: sum(1 for k in range(n + 20)), lambda f, n: n + 20)
    assert "long enough" in refusal(claim, series=lambda *_: SeriesHint(trim=(15, 15)))


@pytest.mark.parametrize(
    "stage",
    [
        lambda f, n: (Fraction(1, n - 7), 0)[1],
        lambda f, n: 0 * Fraction(n - 7, n - 7),
        lambda f, n: ([Fraction(1, k - 70) for k in range(n)], 0)[1],
        lambda f, n: 0 * comb(n - 1, 0),
        lambda f, n: 0 * factorial(n - 1),
        lambda f, n: 0 * 2 ** (n - 1),
        lambda f, n: 0 * Fraction(2**n * n, 2**n * n),
        lambda f, n: (0, 0, 0)[n],
        lambda f, n: None if n == 99 else 0,
    ],
)
def test_what_python_fails_on_is_not_proved(refusal, stage):
    assert "never happens" in refusal(claim_of(stage, lambda f, n: 0))


@pytest.mark.parametrize(
    ("stage", "claim"),
    [
        (lambda f, n: abs(Fraction(-2) ** n), lambda f, n: Fraction(-2) ** n),
        (lambda f, n: 0**n, lambda f, n: 0),
        (lambda f, n: comb(n, n), lambda f, n: 0),
        (lambda f, n: comb(n, 3) * 6 // 6 > 0, lambda f, n: 1),
        (lambda f, n: 2**n >= 1 + 2 * n, lambda f, n: 1),
        (lambda f, n: HALF**n >= 1, lambda f, n: 1),
        (lambda f, n: factorial(n) > 1, lambda f, n: 1),
    ],
)
def test_powers_and_factorials_obey_only_their_true_rules(refusal, stage, claim):
    assert refusal(claim_of(stage, claim))


@pytest.mark.parametrize(
    ("stage", "plan", "need"),
    [
        (lambda f, n: f(n + 1), {"levels": (MINUS_N,)}, "lower bound"),
        (lambda f, n: f(n + 1), {"levels": (N,)}, "finitely many"),
        (lambda f, n: f(n + 1), {"way_down": (MINUS_N,)}, "finitely many"),
        (lambda f, n: f(n + 1), {"levels": (made(Op.DIVIDE, 1, made(Op.ADD, N, 1)),)}, "whole"),
        (lambda f, n: f(n + 1), {"levels": (made(Op.CALL, N),)}, "the state alone"),
        (lambda f, n: f(n - 1), {"levels": (N,)}, "stays among the states"),
        (lambda f, n: f(n - 1), {"levels": (N,), "more_states": (((None, -1),),)}, "lower bound"),
        (lambda f, n: f(1 - n) if n < 2 else 1, {"way_down": (N,)}, "for ever"),
        (lambda f, n: f(1 - n) if n < 2 else 1, {"levels": (N,)}, "finitely many"),
        (lambda f, n: (f(0) + 1) / 2 if n else 2 * f(1) - 1, {"way_down": (MINUS_N,)}, "at most 1"),
        (lambda f, n: f(n) / 2 + f(n) / 2, {}, "for ever"),
        (lambda f, n: f(n) / HALF - 1, {}, "at most 1"),
        (lambda f, n: f(n) + 0 * f(0) if n else (f(0) + 1) / 2, {"way_down": (N,)}, "for ever"),
        (lambda f, n: f(n) * HALF - f(n) * -HALF, {}, "for ever"),
        (lambda f, n: max((f(n) + 1) / 2, f(n)), {}, "for ever"),
        (lambda f, n: min(f(n) for k in range(n + 20)), {}, "only added"),
        (lambda f, n: f(n - 1), {"way_down": (N,), "more_states": (((None, -1),),)}, "finitely"),
        (lambda f, n: 1 if n else f(-1), {"more_states": (((-3, -2),),)}, "stays among"),
        (lambda f, n: max(f(n), 0), {}, "for ever"),
        (lambda f, n: max(f(n), 1), {}, "for ever"),
        (lambda f, n: min(f(n), 1), {}, "for ever"),
        (lambda f, n: [[f(n), 2], [0, 0]], {}, "for ever"),
        (lambda f, n: [[f(n), 1], [1, 0]], {}, "for ever"),
        (lambda f, n: f(n) * f(n), {}, "only added"),
        (lambda f, n: f(n) ** 2, {}, "only added"),
        (lambda f, n: 1 / f(n), {}, "only added"),
        (lambda f, n: 1 if f(n) else 0, {}, "only added"),
        (lambda f, n: max(f(k) for k in range(n + 20)), {}, "finitely many"),
    ],
)
def test_equations_with_other_solutions(refusal, stage, plan, need):
    assert need in refusal(claim_of(stage, lambda f, n: 1), Certificate(**plan))


def halving(f, n):
    return f(n - 1) / 2 if n else 1


def test_the_induction_works_when_its_hints_are_right(refusal):
    plan = Certificate(low=Bound(0, True), recursion=(N,), levels=(N,))
    assert refusal(claim_of(halving, halving, lambda f, n: f(n) <= 1), plan) is None


@pytest.mark.parametrize(
    "bounds", [{"low": Bound(Fraction(1, 100), False)}, {"high": Bound(HALF, True)}]
)
def test_false_bounds(refusal, bounds):
    plan = Certificate(recursion=(N,), **{"low": Bound(0, False), **bounds})
    assert "within bounds" in refusal(claim_of(halving, halving), plan)


@pytest.mark.parametrize(
    ("closed_form", "ranking", "need"),
    [
        (lambda f, n: f(n), N, "recursion ends"),
        (lambda f, n: f(n + 1), N, "recursion ends"),
        (lambda f, n: f(n + 1), MINUS_N, "lower bound"),
        (lambda f, n: f(n - 1), N, "stays among the states"),
    ],
)
def test_a_recursion_without_end(refusal, closed_form, ranking, need):
    plan = Certificate(low=Bound(1, False), high=Bound(1, False), recursion=(ranking,))
    assert need in refusal(claim_of(lambda f, n: 1, closed_form), plan, unfold=lambda *_: False)


@pytest.mark.parametrize(
    ("where", "need"),
    [(VARIABLES[0], "recursion ends"), (VARIABLES[0] + 1, "recursion ends"), (-ONE, "stays among")],
)
def test_a_false_lemma_cannot_rest_on_itself_or_on_a_negative_state(refusal, where, need):
    def once(case):
        is_first = case.space.memo.setdefault("asked", token := object()) is token
        return [where] if is_first else None

    claim = claim_of(lambda f, n: n, lambda f, n: n, lambda f, n: f(n) < 0)
    plan = Certificate(recursion=(N,), levels=(constant(0),))
    assert need in refusal(claim, plan, lemma=once)


@pytest.mark.parametrize(
    ("bounds", "lemma"),
    [
        ({"low": Bound(0, False)}, ()),
        ({"low": Bound(-1, False), "high": Bound(0, False)}, ()),
        ({}, [lambda f, n: f(n) >= 0]),
    ],
)
def test_a_weak_bound_is_not_used_as_a_strict_one(refusal, bounds, lemma):
    claim = claim_of(
        lambda f, n: int(n > 1 and f(n - 1) == 0), lambda f, n: 0 * f(n - 1) if n else 0, *lemma
    )
    plan = Certificate(recursion=(N,), levels=(N,), **bounds)
    unfold = lambda case, state: repr(state) == repr(case.state)  # noqa: E731
    assert "which way" in refusal(claim, plan, unfold=unfold)
