"""The game that the look-ahead searches, written so that it can be compiled."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from perfectplay.compiler.intervals import Range
from perfectplay.compiler.syntax.source import function_from
from perfectplay.model.hook import Hook
from perfectplay.model.rules import Argument, Rules
from perfectplay.testing.formulas import FormulaClaim
from perfectplay.testing.generators.argument_ranges import argument_range
from perfectplay.testing.generators.cases import Cases

_OUTCOME = """
def outcome({arguments}):
    final__ = {own}
    if final__ is None and {is_an_input}:
        claimed__ = {claimed}
        return {result}
    return final__

def word_for(claimed):
    if isinstance(claimed, str):
        return "win" if claimed == "P1" else "loss" if claimed == "P2" else "draw"
    else:
        return "win" if claimed else "loss"
"""


def at_the_start(name: str) -> str:
    """The name of the parameter that holds an input's value at the start."""
    return f"first_{name}__"


def with_outcome(rules: Rules, outcome: Callable[..., Any], parameters: list[Argument]) -> Rules:
    keywords = tuple(one.name for one in parameters) + (("player",) if rules.partisan else ())
    hook = replace(rules.hooks["moves"], name="outcome", function=outcome, keywords=keywords)
    return replace(rules, hooks={**rules.hooks, "outcome": hook}, parameters=tuple(parameters))


def shorter_game(cases: Cases, rules: Rules, claim: FormulaClaim) -> Rules:
    """The rules, with an `outcome` that gives the formula's value at each input but the one at the start."""
    parameters = [*rules.parameters, *(replace(one, name=at_the_start(one.name)) for one in rules.inputs)]
    fields = [f"field_{at}__" for at in range(len(rules.fields))]
    values = {one.name: one.name for one in rules.parameters} | {"player": "1"}
    values |= {one.name: field for one, field in zip(rules.inputs, fields, strict=False)}
    inputs = [values[one.name] for one in rules.inputs]

    def call(hook: Hook, given: list[str], player: str = "1") -> str:
        named = [f"{name}={player if name == 'player' else name}" for name in hook.keywords]
        return f"{hook.name}__({', '.join([*given, *named])})"

    tests = ["player == 1"] if rules.partisan else []
    differences = [f"{values[one.name]} != {at_the_start(one.name)}" for one in rules.inputs]
    tests.append(f"({' or '.join(differences) or False})")
    for one in rules.inputs:
        if one in cases.free:
            tests += _within(values[one.name], argument_range(cases, one), one.shape.depth)
        else:
            tests.append(f"{values[one.name]} == {at_the_start(one.name)}")
    tests += [call(rules.hooks["valid"], inputs)] if "valid" in rules.hooks else []
    tests += [f"{call(rules.hooks['start'], inputs)} == ({', '.join(fields)})"] if "start" in rules.hooks else []
    passed = [values[name] for name in claim.by_place] + [f"{name}={values[name]}" for name in claim.keywords]
    keywords = [one.name for one in parameters] + (["player"] if rules.partisan else [])
    own = call(rules.hooks["outcome"], fields, "player") if "outcome" in rules.hooks else "None"
    source = _OUTCOME.format(
        arguments=", ".join([*fields, "*", *keywords]),
        own=own,
        is_an_input=" and ".join(tests),
        claimed=f"formula__({', '.join(passed)})",
        result="claimed__" if rules.scoring else "word_for(claimed__)",
    )
    scope = {f"{name}__": hook.function for name, hook in rules.hooks.items()} | {"formula__": claim.function}
    return with_outcome(rules, function_from(source, "outcome", "the look-ahead", scope), parameters)


def _within(name: str, allowed: Range, depth: int) -> Iterator[str]:
    """Tests that a value, with lists nested to this depth, lies in a range."""
    yield f"{allowed.low} <= {f'len({name})' if depth else name} <= {allowed.high}"
    if depth and allowed.item:
        item = f"item_{depth}__"
        yield f"all({' and '.join(_within(item, allowed.item, depth - 1))} for {item} in {name})"
