"""Going through terms: their parts, their variables, substitution and evaluation. None of it recurses on depth."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product
from math import gcd, isqrt
from typing import Any

from perfectplay.proving.smt.terms import BUILDERS, Bound, Term, all_of, binder, conjuncts, variable

Model = Mapping[Term, int]
"""A value for each variable. One that is missing is 0, or false."""
WIDEST_RANGE = 300
"""The most values of a bound variable that evaluation goes through."""
_MEANINGS: dict[str, Callable[..., Any]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": lambda a, b: b and a // b,
    "modulo": lambda a, b: b and a % b,
    "root": lambda a: isqrt(max(a, 0)),
    "gcd": gcd,
    "bit_and": operator.and_,
    "bit_xor": operator.xor,
    "equal": operator.eq,
    "less": operator.lt,
    "not": operator.not_,
    "and": lambda *truths: all(truths),
    "or": lambda *truths: any(truths),
    "choice": lambda test, yes, no: yes if test else no,
}


class TooWide(Exception):
    """A bound variable has too many values to try each."""


def parts_of(*roots: Term, enters: Callable[[Term], bool] = lambda _: True) -> list[Term]:
    """Returns the subterms of the roots, each after its operands."""
    seen, waiting = set(roots), list(roots)
    while waiting:
        part = waiting.pop()
        for operand in part.operands if enters(part) else ():
            if operand not in seen:
                seen.add(operand)
                waiting.append(operand)
    return sorted(seen, key=lambda part: part.serial)


def closed_parts(parts: Sequence[Term]) -> list[Term]:
    """Returns the subterms that hold no variable of a quantifier."""
    open_parts = {part.operands[0] for part in parts if part.op == "exists"}
    for part in parts if open_parts else ():
        if not open_parts.isdisjoint(part.operands):
            open_parts.add(part)
    return [part for part in parts if part not in open_parts]


def variables_in(*roots: Term) -> list[Term]:
    return [part for part in closed_parts(parts_of(*roots)) if part.op == "variable"]


def degree_of(parts: Sequence[Term]) -> int:
    """Returns the most unknown factors in one product, were all the subterms multiplied out."""
    degrees: dict[Term, int] = {}
    for part in parts:
        inner = [degrees[operand] for operand in part.operands]
        degrees[part] = sum(inner) if part.op == "multiply" else max(inner, default=int(part.op == "variable"))
    return max(degrees.values(), default=0)


def substituted(root: Term, terms: Mapping[Term, Term]) -> Term:
    return substituted_all([root], terms)[0]


def substituted_all(roots: Sequence[Term], terms: Mapping[Term, Term]) -> list[Term]:
    new = dict(terms)
    for part in parts_of(*roots) if terms else ():
        if part not in terms and not new.keys().isdisjoint(part.operands):
            operands = [new.get(operand, operand) for operand in part.operands]
            if part.op == "exists":
                own, body, low, *high = operands
                new[part] = exists([Bound(own, low, high[0] if high else None)], body)
            else:
                new[part] = BUILDERS[part.op](*operands)
    return [new.get(root, root) for root in roots]


def exists(bounds: Sequence[Bound], body: Term) -> Term:
    """Quantifies a body. Each quantifier gets a new variable, so that no substitution can capture one."""
    for bound in reversed(bounds):
        body = _for_some(bound, body)
    return body


def _for_some(bound: Bound, body: Term) -> Term:
    """Quantifies one variable. Plain limits on it join its range, and if nothing else uses it, it is gone."""
    own, lows, highs = bound.variable, [bound.low], [] if bound.high is None else [bound.high]
    outside, inside = [], []
    for part in conjuncts(body):
        comparison = part.operands[0] if part.op == "not" else part
        others = [operand for operand in comparison.operands if operand is not own]
        if own not in parts_of(part):
            outside.append(part)
        elif comparison.op != "less" or len(others) != 1 or own in parts_of(*others):
            inside.append(part)
        elif (comparison.operands[0] is own) == (part is comparison):
            highs.append(others[0] - int(part is comparison))
        else:
            lows.append(others[0] + int(part is comparison))
    if not inside:
        return all_of(*outside, *(low <= high for low, high in product(lows, highs)))
    fresh = variable(own.value)
    kept = all_of(*(part for part in conjuncts(body) if part not in outside))
    return all_of(*outside, binder(fresh, substituted(kept, {own: fresh}), bound.low, *highs[:1]))


def evaluator(*roots: Term) -> Callable[[Model], list[int]]:
    """Returns a function that evaluates the roots in a model, and may raise TooWide."""
    parts = parts_of(*roots, enters=lambda part: part.op != "exists")

    def values_at(model: Model) -> list[int]:
        values: dict[Term, Any] = {}
        for part in parts:
            if part.op in _MEANINGS:
                values[part] = _MEANINGS[part.op](*[values[operand] for operand in part.operands])
            elif part.op == "exists":
                values[part] = _holds_for_some(part, model)
            else:
                values[part] = part.value if part.op == "constant" else model.get(part, 0)
        return [values[root] for root in roots]

    return values_at


def evaluated(roots: Iterable[Term], model: Model) -> list[int]:
    return evaluator(*roots)(model)


def _holds_for_some(quantifier: Term, model: Model) -> bool:
    own, body, *ends = quantifier.operands
    low, *high = evaluated(ends, model)
    last, values_at = min([*high, low + WIDEST_RANGE]), evaluator(body)
    if any(values_at({**model, own: number})[0] for number in range(low, last + 1)):
        return True
    if [last] != high:
        raise TooWide
    return False
