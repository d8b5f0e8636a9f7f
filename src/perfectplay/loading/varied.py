"""Finding the inputs and parameters that only `answer` gives a value, in its calls of `solve`."""

import ast
from dataclasses import replace

from perfectplay.compiler.syntax.source import nodes_of
from perfectplay.formats.layouts import depths_in
from perfectplay.loading.arguments import positional
from perfectplay.model.errors import RulesError
from perfectplay.model.rules import Argument, Rules
from perfectplay.shapes.unknown import UNKNOWN


def with_varied_arguments(rules: Rules) -> Rules:
    """Marks each argument with no default that `answer` does not take, and that every call of `solve` passes."""
    hook = rules.hooks.get("answer")
    if hook is None or not positional(hook):
        return rules
    calls = _passed_in_each_call(rules)
    has_every_input = len(positional(hook)) > len(rules.inputs)
    in_layout = depths_in(rules.layout or "")

    def marked(argument: Argument) -> Argument:
        is_taken = argument.name in hook.parameters or (has_every_input and argument in rules.inputs)
        if is_taken or argument.name in in_layout or not argument.required:
            return argument
        if not calls or not all(argument.name in passed for passed in calls):
            return argument
        for other in (rules.hooks[name] for name in ("valid", "formula") if name in rules.hooks):
            if argument.name in other.keywords or (other.name == "valid" and argument.name in other.parameters):
                raise RulesError(f"{other.place}: {other.name} takes {argument.name}, which only answer gives a value.")
        return replace(argument, default=None, default_shape=UNKNOWN, is_varied=True)

    return replace(rules, inputs=tuple(map(marked, rules.inputs)), parameters=tuple(map(marked, rules.parameters)))


def names_passed_to_solve(rules: Rules) -> set[str]:
    """Returns the arguments to which `answer` gives a value in some call of `solve`."""
    return set().union(*_passed_in_each_call(rules))


def _passed_in_each_call(rules: Rules) -> list[set[str]]:
    hook = rules.hooks["answer"]
    solve = positional(hook)[0].name

    def passed_in(call: ast.Call) -> set[str]:
        is_spread = any(isinstance(value, ast.Starred) for value in call.args)
        by_place = rules.inputs if is_spread else rules.inputs[: len(call.args)]
        return {one.name for one in by_place} | {keyword.arg for keyword in call.keywords if keyword.arg}

    return [
        passed_in(node) for node in nodes_of(hook) if isinstance(node, ast.Call) and ast.unparse(node.func) == solve
    ]
