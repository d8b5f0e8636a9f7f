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
    solve, *taken = (argument.name for argument in positional(hook))
    calls = [node for node in nodes_of(hook) if isinstance(node, ast.Call) and ast.unparse(node.func) == solve]
    has_every_input = len(taken) >= len(rules.inputs)
    in_layout = depths_in(rules.layout or "")

    def is_passed(call: ast.Call, argument: Argument) -> bool:
        is_spread = any(isinstance(value, ast.Starred) for value in call.args)
        by_place = rules.inputs if is_spread else rules.inputs[: len(call.args)]
        return argument in by_place or any(keyword.arg == argument.name for keyword in call.keywords)

    def marked(argument: Argument) -> Argument:
        is_taken = argument.name in hook.parameters or (has_every_input and argument in rules.inputs)
        if is_taken or argument.name in in_layout or not argument.required:
            return argument
        if not calls or not all(is_passed(call, argument) for call in calls):
            return argument
        for other in (rules.hooks[name] for name in ("valid", "formula") if name in rules.hooks):
            if argument.name in other.keywords or (other.name == "valid" and argument.name in other.parameters):
                raise RulesError(f"{other.place}: {other.name} takes {argument.name}, which only answer gives a value.")
        return replace(argument, default=None, default_shape=UNKNOWN, is_varied=True)

    return replace(rules, inputs=tuple(map(marked, rules.inputs)), parameters=tuple(map(marked, rules.parameters)))
