"""Terms, their lemmas and Z3's versions of them all have Python's meaning."""

import math
import operator
import time
from random import Random

import pytest
import z3

from perfectplay.proving.smt import terms
from perfectplay.proving.smt.lemmas import lemmas_for
from perfectplay.proving.smt.rewriting import evaluated, exists, parts_of, substituted
from perfectplay.proving.smt.solver import SmtSolver, Undecided
from perfectplay.proving.smt.terms import Bound, all_of, equal, negated, term, variable
from perfectplay.proving.smt.text import as_text
from perfectplay.proving.smt.theories import BitVectors, Integers

X, Y = variable("x"), variable("y")
OPERATIONS = [
    *((one, one) for one in (operator.add, operator.sub, operator.mul)),
    (terms.divide, lambda a, b: b and a // b),
    (terms.modulo, lambda a, b: b and a % b),
    (terms.larger, max),
    (lambda a, b: terms.choice(a <= b, term(3), term(-2)), lambda a, b: 3 if a <= b else -2),
    (lambda a, b: terms.as_number(equal(a, b)), lambda a, b: int(a == b)),
    (lambda a, b: terms.magnitude(a) - b, lambda a, b: abs(a) - b),
]
BITS = [(terms.bit_and, operator.and_), (terms.bit_xor, operator.xor)]
OTHERS = [(terms.common_divisor, math.gcd), (lambda a, b: terms.root(a) + b, lambda a, b: math.isqrt(max(a, 0)) + b)]


def random_terms(operations, seed, top, count=300):
    """Each with a model, and its value there by Python."""
    rng = Random(seed)

    def made(depth, model):
        if not depth or rng.random() < 0.15:
            leaf = rng.choice([X, Y, X, Y, term(rng.choice([-7, -2, -1, 0, 1, 2, 3, 4, 5, 7, 12, 1000]))])
            return leaf, model.get(leaf, leaf.known)
        (build, meaning), (a, x), (b, y) = rng.choice(operations), made(depth - 1, model), made(depth - 1, model)
        return build(a, b), meaning(x, y)

    for _ in range(count):
        model = {one: rng.choice([rng.randint(-9, 9), rng.randint(-top, top - 1), -top, top - 1]) for one in (X, Y)}
        yield *made(3, model), model


def test_folding_spans_text_and_lemmas():
    for root, value, model in random_terms(OPERATIONS + BITS + OTHERS, 1, 2**70, count=2500):
        assert evaluated([root], model) == [value]
        assert substituted(root, {one: term(number) for one, number in model.items()}).known == value
        assert not root.span or root.span.holds(value)
        assert all(evaluated(lemmas_for(parts_of(root)), model))
        if (text := as_text(root)) and not any(part.op in ("divide", "modulo", "root") for part in parts_of(root)):
            assert eval(text, {"x": model[X], "y": model[Y], "gcd": math.gcd}) == value


@pytest.mark.parametrize("is_in_bits", [False, True])
def test_z3_gives_the_same_values(is_in_bits):
    context = z3.Context()
    for root, value, model in random_terms(OPERATIONS + BITS * is_in_bits, 2, 2**20 if is_in_bits else 2**70):
        claims = [equal(root, value), *(equal(one, number) for one, number in model.items())]
        theory = BitVectors(context, all_of(*claims), 20) if is_in_bits else Integers(context, is_exact=True)
        solver = z3.Solver(ctx=context)
        solver.add(*map(theory.of, [negated(claims[0]), *claims[1:]]))
        assert solver.check() == z3.unsat


def test_a_quantifier_holds_where_some_value_does():
    rng, own = Random(3), variable("i")
    parts = [own < X, own <= Y, own > Y, own >= X - 2, X < Y, equal(own % 3, 1), own + X < 4, own * own > X]
    for _ in range(400):
        body, model = all_of(*rng.sample(parts, rng.randint(0, 3))), {X: rng.randint(-6, 6), Y: rng.randint(-6, 6)}
        wanted = any(evaluated([body], model | {own: number})[0] for number in range(model[Y] - 3, 5))
        assert evaluated([exists([Bound(own, Y - 3, term(4))], body)], model) == [wanted]


def test_bits_need_a_bound():
    solver = SmtSolver()
    solver.deadline = time.monotonic() + 60
    is_odd_one_out = all_of(X >= 0, equal(terms.bit_and(X, X + 1), 2**80), X > 2**80)
    assert solver.example(is_odd_one_out, X <= 2**80 + 1)[X] == 2**80 + 1
    with pytest.raises(Undecided, match="neither LIMITS nor valid"):
        solver.example(X >= 0, Y >= 0, negated(equal(terms.bit_xor(X, Y) + terms.bit_and(X, Y) * 2, X + Y)))
