"""A game's inputs and parameters, from the signatures of its hooks."""

import inspect
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from perfectplay.model.errors import RulesError
from perfectplay.model.hook import Hook
from perfectplay.model.rules import REQUIRED, Argument, Rules
from perfectplay.model.shape import Shape
from perfectplay.model.wording import brief
from perfectplay.shapes import shape_of
from perfectplay.shapes.unknown import UNKNOWN, shape_like

EXAMPLE_SIZES = 5
EXAMPLES_OF_A_SIZE = 3
"""How many of a file's own cases of each size are read to find the shapes that it does not annotate."""


class Mention(NamedTuple):
    """A place where a hook names an input or a parameter."""

    hook: Hook
    parameter: inspect.Parameter


def positional(hook: Hook) -> list[inspect.Parameter]:
    arguments = list(hook.parameters.values())
    if any(argument.kind is argument.VAR_POSITIONAL for argument in arguments):
        raise RulesError(f"{hook.place}: {hook.name} takes *arguments. Name each one, or take a tuple.")
    return [argument for argument in arguments if argument.kind <= argument.POSITIONAL_OR_KEYWORD]


def read_inputs(hooks: Mapping[str, Hook]) -> tuple[Argument, ...]:
    first = hooks.get("start", hooks["moves"])
    others = [hooks[name] for name in ("valid", "formula", "answer", "moves") if name in hooks and hooks[name] != first]
    inputs = []
    for parameter in positional(first):
        mentions = [Mention(first, parameter)]
        for hook in others:  # These may lend an annotation, but not a default.
            same = [other for other in positional(hook) if other.name == parameter.name]
            mentions += [Mention(hook, other.replace(default=other.empty)) for other in same]
        inputs.append(_argument(mentions))
    return tuple(inputs)


def read_parameters(hooks: Mapping[str, Hook], inputs: tuple[Argument, ...]) -> tuple[Argument, ...]:
    mentions: dict[str, list[Mention]] = {}
    for hook in sorted(hooks.values(), key=lambda hook: hook.line):
        for name in hook.keywords:
            mentions.setdefault(name, []).append(Mention(hook, hook.parameters[name]))
    mentions.pop("player", None)
    for argument in inputs:
        if argument.name in mentions:
            raise RulesError(
                f"{mentions[argument.name][0].hook.place}: {argument.name} is both an input and a parameter. "
                "Make it keyword-only in every function, or in none."
            )
    return tuple(map(_argument, mentions.values()))


def with_inferred_shapes(rules: Rules) -> Rules:
    """Gives each argument without an annotation a shape from the file's own cases, or from how it is used."""
    if all(argument.shape != UNKNOWN for argument in rules.arguments.values()):
        return rules
    from perfectplay.compiler.syntax.shape_inference import inferred_shape

    examples = _example_cases(rules)

    def with_shape(argument: Argument) -> Argument:
        if argument.shape != UNKNOWN:
            return argument
        for case in reversed(examples):
            shape = shape_like(case.get(argument.name))
            if shape.leaf != UNKNOWN:
                return replace(argument, shape=shape)
        return replace(
            argument, shape=inferred_shape(argument.name, rules.hooks, rules.alphabet_of(argument.name) is not None)
        )

    inputs, parameters = tuple(map(with_shape, rules.inputs)), tuple(map(with_shape, rules.parameters))
    return replace(rules, inputs=inputs, parameters=parameters)


def _example_cases(rules: Rules) -> list[Mapping[str, Any]]:
    examples: list[Any] = []
    if "cases" in rules.hooks:
        with suppress(Exception):  # A faulty `cases` is reported when it is needed.
            for size in range(EXAMPLE_SIZES):
                examples += islice(rules.hooks["cases"].function(size), EXAMPLES_OF_A_SIZE)
    return [case for case in examples if isinstance(case, Mapping)]


def _argument(mentions: list[Mention]) -> Argument:
    """Builds one input or parameter from every hook that names it."""
    name, default = mentions[0].parameter.name, _default(mentions)
    shapes = [_annotated(mention) for mention in mentions]
    if default is not REQUIRED:
        shapes.append(shape_like(default))
    shape = next((shape for shape in shapes if shape != UNKNOWN), UNKNOWN)
    if default is REQUIRED:
        return Argument(name, shape)
    return Argument(name, shape, UNKNOWN.conform(default, name), default_shape=UNKNOWN)


def _default(mentions: list[Mention]) -> Any:
    having = [mention for mention in mentions if mention.parameter.default is not inspect.Parameter.empty]
    # A formula may have been guessed for one value, which is no default of the game's.
    having = [mention for mention in having if mention.hook.name != "formula"] or having
    if not having:
        return REQUIRED
    first, *others = having
    for hook, parameter in others:
        if parameter.default != first.parameter.default:
            raise RulesError(
                f"{hook.place}: {parameter.name} defaults to {brief(parameter.default)} here, but to "
                f"{brief(first.parameter.default)} in {first.hook.name}. Give it one default."
            )
    return first.parameter.default


def _annotated(mention: Mention) -> Shape:
    annotation = mention.parameter.annotation
    if isinstance(annotation, str):
        try:
            annotation = eval(annotation, mention.hook.scope)
        except Exception:
            return UNKNOWN
    return shape_of(annotation)
