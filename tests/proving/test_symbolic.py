"""A run on terms gives what Python gives, at any values, or else has a fault there."""

import copy
import inspect
import os
import runpy
import time
import warnings
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from generated.forms import PRELUDE
from generated.programs import Writer, function_text, random_value, variable_types

from bench import corpus
from perfectplay.api.find import find_rules
from perfectplay.compiler.frontend.rules import translate_rules
from perfectplay.compiler.frontend.translator import translate_function
from perfectplay.model.game import Game
from perfectplay.model.move import Position
from perfectplay.proving.inputs import ValidInputs
from perfectplay.proving.smt.rewriting import TooWide, evaluated, substituted
from perfectplay.proving.smt.solver import OutOfTime, SmtSolver
from perfectplay.proving.smt.terms import Term, all_of, term, variable
from perfectplay.proving.symbolic.conversion import lifted
from perfectplay.proving.symbolic.interpreter import run
from perfectplay.proving.symbolic.values import Entry, OptionalValue, Reference, Steps
from perfectplay.proving.turns import Turns
from perfectplay.testing.generators.cases import Cases

SEEDS = range(1 + int(os.environ.get("PERFECTPLAY_FUZZ_SEEDS", "0")))
PARTS = 6
GAMES = [problem.game for problem in corpus.select("provable", "deceptive")]
RAISED = object()


def solver_for(seconds):
    solver = SmtSolver()
    solver.deadline = time.monotonic() + seconds
    return solver


def each_model(entry, model):
    """Those at which it is there."""
    if not entry.bounds:
        yield from [model] if evaluated([entry.guard], model)[0] else []
        return
    (own, low, high), *others = entry.bounds
    first, last = evaluated([low, low + 250 if high is None else high], model)
    if last > first + 250:
        raise TooWide
    for number in range(first, last + 1):
        yield from each_model(entry._replace(bounds=others), model | {own: number})


def matches(value, wanted, model):
    if isinstance(value, Reference):
        return matches(next(box.content for test, box in value.boxes if evaluated([test], model)[0]), wanted, model)
    if isinstance(value, OptionalValue):
        return matches(value.value, wanted, model) if evaluated([value.is_there], model)[0] else wanted is None
    if isinstance(value, Term):
        return evaluated([value], model) == [wanted]
    if isinstance(value, Steps):
        return range(*evaluated(value, model)) == wanted
    items = list(
        map(ord, wanted) if isinstance(wanted, str) else wanted.items() if isinstance(wanted, dict) else wanted
    )
    found = [(entry.value, own) for entry in value.entries for own in each_model(entry, model)]
    if not any(entry.is_loose for entry in value.entries):
        return len(found) == len(items) and all(
            matches(one, item, own) for (one, own), item in zip(found, items, strict=True)
        )
    table = [[matches(one, item, own) for item in items] for one, own in found]
    is_counted = len(found) == len(items) or any(entry.bounds for entry in value.entries)
    return is_counted and all(map(any, table)) and all(any(row[at] for row in table) for at in range(len(items)))


def has_a_fault(faults, model, solver):
    known = {one: term(value) for one, value in model.items()}
    return any(solver.may_hold(substituted(fault.condition, known), seconds=5) for fault in faults)


def compared(function, rng, is_extreme):
    kinds = list(map(variable_types().get, inspect.signature(function).parameters))
    arguments, model = [random_value(kind, rng, is_extreme) for kind in kinds], {}

    def number(value):
        model[one := variable("x", is_truth=isinstance(value, bool))] = value
        return one

    typed = translate_function(function, *kinds).functions[0]
    values = [(lifted(value, kind, number), kind) for value, kind in zip(arguments, kinds, strict=True)]
    near = [all_of(one >= value - 2, one <= value + 2) for one, value in model.items() if not one.is_truth]
    ran = run(typed, values, solver_for(2), all_of(*near))
    if has_a_fault(ran.faults, model, solver_for(60)):
        return "fault"
    assert matches(ran.value, function(*copy.deepcopy(arguments)), model), (
        f"{inspect.getsource(function)}at {arguments}"
    )
    return "agreed"


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("part", [0, *(pytest.param(one, marks=pytest.mark.slow) for one in range(1, PARTS))])
def test_generated_programs(seed, part, tmp_path):
    rng, texts, counts = Random(seed), [], Counter()
    bodies = [*Writer(rng).of_every_expression(depth=seed % 2), *Writer(rng).of_every_statement(depth=seed % 2)]
    with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
        for number, body in enumerate(bodies[part::PARTS]):
            with suppress(SyntaxError):
                compile(text := function_text(f"f{number}", body), "", "exec")
                texts.append(text)
        (tmp_path / "functions.py").write_text("\n".join([PRELUDE, *texts]), encoding="utf-8")
        names = runpy.run_path(str(tmp_path / "functions.py"))
    for text in texts:
        for is_extreme in (False, False, True):
            with suppress(OutOfTime, TooWide):
                counts[compared(names[text[len("def ") : text.index("(")]], rng, is_extreme)] += 1
    assert counts["agreed"] > len(texts) / 2


LOOPS = """
def moves(a: int, b: int):
    for step in range(b, a, 3):
        if step % 4 == 1:
            continue
        if step * 2 > a + 5:
            break
        yield step // -3, b % -5
    for step in range(a, b, -2):
        if step == 7:
            return
        yield -step % 7, a // (b or 1)
    count = 0
    while count < b:
        count += 2
        yield count, 100 // (a - 3)
    if any(x % 5 == a % 7 for x in range(b)):
        yield from [(x, y) for x in range(min(a, 20)) for y in {x, b}]
"""


def require_the_same_moves(path, fars=(10**12, 3 * 10**12, 2**70, -(2**70), 10**15)):
    rules, solver, rng = find_rules(path), solver_for(120), Random(1)
    cases = Cases(rules, {})
    [inputs] = ValidInputs(cases, solver).of_total_length(0)
    turns = Turns(rules, translate_rules(rules, with_start=True, is_wide=True), inputs, solver)
    first = turns.start.edges[0].target
    compared_turns = 0
    for form in dict.fromkeys([first, *(edge.target for edge in turns.at(first).edges)]):
        turn = turns.at(form)
        for far in [0] * 25 + [*fars] * 3:
            names = [one.name for one in rules.parameters]
            parameters = {name: rng.randint(-2, 9) for name in names}
            fields = [rng.choice([far, 0]) + rng.randint(-4, 25) for _ in form.leaves]
            model = dict(zip([*form.leaves, *inputs.leaves(names)], [*fields, *parameters.values()], strict=True))
            game, position = Game(rules, parameters), Position(tuple(fields) if fields[1:] else fields[0], form.player)
            if has_a_fault(turn.faults, model, solver):
                continue
            if evaluated([turn.is_over], model)[0]:
                assert game.outcome(position) == evaluated([turn.final], model)[0]
                continue
            assert game.outcome(position) is None
            with suppress(TooWide):
                taken = [
                    (edge, own)
                    for edge in turn.edges
                    for own in each_model(Entry(edge.guard, None, edge.bounds), model)
                ]
                encoded = {tuple(evaluated([*edge.leaves, edge.gain], own)) for edge, own in taken}
                assert encoded == {(*game.fields(move.state), move.gain) for move in game.moves(position)}, position
                compared_turns += 1
    assert compared_turns > 10


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_the_encoded_moves_are_pythons(path):
    require_the_same_moves(path)


def test_loops_that_are_taken_as_a_whole(file):
    require_the_same_moves(file(LOOPS), fars=(-30, 60))
