"""The true value of the lowest position where a step fails. Below it the claim is proved, so one move settles it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from perfectplay.model.move import DRAW, LOSS, WIN
from perfectplay.proving.induction import Induction, StepFailure
from perfectplay.proving.measure import FAR_BELOW, Measure, is_below
from perfectplay.proving.smt.rewriting import Model, evaluated, variables_in
from perfectplay.proving.smt.terms import FALSE, Term, all_of, any_of, equal, term
from perfectplay.proving.turns import Form

MOST_STEPS = 200
LARGEST_GRUNDY = 40
Found = TypeVar("Found")


class TrueValue(NamedTuple):
    failure: StepFailure
    value: int
    is_a_start: bool
    """Whether the inputs of the failure's model begin play there."""


def lowest_true_value(induction: Induction, measure: Measure, failure: StepFailure) -> TrueValue | None:
    """Finds the lowest failing position and its true value. This may raise Undecided and TooWide."""
    turns = induction.turns
    fixed = set(turns.inputs.leaves([one.name for one in turns.rules.parameters]))
    fixed |= {
        leaf for form in induction.invariant.facts for leaf in set(variables_in(*measure.of(form))) - set(form.leaves)
    }
    same_game = _pinned(fixed, failure.model)

    def height(found: StepFailure) -> list[int]:
        return evaluated(measure.of(found.form), found.model)

    def failure_below(limit: list[int]) -> StepFailure | None:
        ceiling = list(map(term, limit))
        return induction.failure(lambda form: all_of(same_game, is_below(measure.of(form)[: len(limit)], ceiling)))

    def lowest_in(at: int, found: StepFailure) -> StepFailure:
        first = height(found)[:at]
        return _lowest(found, lambda one: height(one)[at], lambda top: failure_below([*first, top]))

    for at in range(len(measure.weights)):
        failure = lowest_in(at, failure)
    level = list(map(term, height(failure)))
    if failure_below(height(failure)):
        return None

    def at_a_start(form: Form) -> Term:
        edges = (edge for edge in turns.start.edges if edge.target is form)
        starts = any_of(*(all_of(edge.guard, *map(equal, form.leaves, edge.leaves)) for edge in edges))
        return all_of(same_game, starts, *map(equal, measure.of(form), level)) if starts is not FALSE else FALSE

    start = induction.failure(at_a_start)
    form, model, _ = failure = start or failure
    here = all_of(
        induction.invariant.holds(form),
        same_game,
        _pinned({*form.leaves, *turns.inputs.leaves(list(turns.rules.arguments))}, model),
    )
    if turns.solver.example(here) is None:
        return None
    for value in _possible_values(induction, form, here):
        if not induction.failure_of(term(value), form, here):
            return TrueValue(failure, value, is_a_start=start is not None)
    return None


def _pinned(variables: set[Term], model: Model) -> Term:
    in_order = sorted(variables, key=lambda one: one.serial)
    return all_of(*(equal(one, model.get(one, False if one.is_truth else 0)) for one in in_order))


def _lowest(found: Found, height: Callable[[Found], int], below: Callable[[int], Found | None]) -> Found:
    """Finds the lowest example, by leaps that grow and then by halving."""
    floor, leap = None, 0
    for _ in range(MOST_STEPS):
        top = height(found)
        if top < FAR_BELOW or (floor is not None and floor >= top):
            break
        limit = top - leap if floor is None else (floor + top + 1) // 2
        if (lower := below(limit)) is None:
            floor = limit
        else:
            found, leap = lower, 1000 * leap + 1
    return found


def _possible_values(induction: Induction, form: Form, here: Term) -> Iterator[int]:
    if induction.grundy or not induction.turns.rules.scoring:
        yield from range(LARGEST_GRUNDY) if induction.grundy else (LOSS, DRAW, WIN)
        return
    solver, turn = induction.turns.solver, induction.turns.at(form)

    def best_of(guard: Term, worth: Term) -> Iterator[int]:
        def loss(model: Model) -> int:
            return -evaluated([worth], model)[0]

        if (model := solver.example(here, guard)) is not None:
            yield -loss(_lowest(model, loss, lambda top: solver.example(here, guard, worth > -top)))

    yield turn.stuck_value
    yield from best_of(turn.is_over, turn.final)
    for edge in induction.invariant.edges(form):
        yield from best_of(edge.guard, induction.worth(edge))
