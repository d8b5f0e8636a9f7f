"""Adding a contest statement's layout and limits to the rules."""

from collections.abc import Mapping
from dataclasses import replace
from types import GenericAlias
from typing import Any

from perfectplay.compiler.syntax.source import line_of
from perfectplay.formats.layouts import depths_in
from perfectplay.loading.limits import read_limits
from perfectplay.model.errors import InputError, RulesError
from perfectplay.model.faults import place
from perfectplay.model.limits import VERTICES
from perfectplay.model.rules import Argument, Rules
from perfectplay.shapes import shape_of
from perfectplay.shapes.unknown import UNKNOWN


def with_limits(rules: Rules, names: Mapping[str, Any]) -> Rules:
    limits = names.get("LIMITS", {})
    rules = _with_vertices(_with_shapes_from_layout(rules, limits if isinstance(limits, Mapping) else {}))
    try:
        return replace(rules, limits=read_limits(rules, limits))
    except InputError as error:
        raise RulesError(f"{place(rules.name, line_of(names, error.name or ''))}: {error}") from None


def _with_shapes_from_layout(rules: Rules, limits: Mapping[Any, Any]) -> Rules:
    """Gives each argument whose shape is still unknown the one that its place in the layout suggests."""
    depths = depths_in(rules.layout or "")

    def with_shape(argument: Argument) -> Argument:
        name = argument.name
        if argument.shape != UNKNOWN or not (name in depths or name in limits or f"len({name})" in limits):
            return argument
        depth = depths.get(name, 0)
        is_text = name not in limits and (
            (depth and rules.alphabet_of(name)) or (not depth and f"len({name})" in limits)
        )
        if not (is_text or depth or name in limits):
            return argument
        annotation: Any = str if is_text else int
        for _ in range(depth - 1 if is_text else depth):
            annotation = GenericAlias(tuple, (annotation, ...))
        return replace(argument, shape=shape_of(annotation))

    return replace(
        rules, inputs=tuple(map(with_shape, rules.inputs)), parameters=tuple(map(with_shape, rules.parameters))
    )


def _with_vertices(rules: Rules) -> Rules:
    """Adds the parameter n to rules that take a graph, if no function asks for it."""
    graphs = [argument for argument in rules.arguments.values() if argument.shape.needs_vertices]
    if not graphs or VERTICES in rules.arguments:
        return rules
    if rules.layout and VERTICES not in depths_in(rules.layout):
        raise RulesError(f"{rules.name}: {graphs[0].name} is {graphs[0].shape}, so its vertices must be counted by n.")
    return replace(rules, parameters=(Argument(VERTICES, shape_of(int)), *rules.parameters))
