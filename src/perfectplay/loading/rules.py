"""The Rules that the names of a module describe."""

import inspect
from collections.abc import Mapping
from typing import Any

from perfectplay.ir.effects import caches_of, handles_exceptions, leftovers_of, memos_of, names_a_winner
from perfectplay.loading.arguments import positional, read_inputs, read_parameters, with_inferred_shapes
from perfectplay.loading.set_order import with_checked_set_order
from perfectplay.loading.settings import (
    FIELD_HOOKS,
    INPUT_HOOKS,
    format_of,
    hook_names,
    read_settings,
    warn_of_near_misses,
)
from perfectplay.model.errors import RulesError
from perfectplay.model.expert import Expert
from perfectplay.model.hook import Hook
from perfectplay.model.leftovers import Caches
from perfectplay.model.rules import Rules
from perfectplay.model.wording import brief, plural


def read_rules(names: Mapping[str, Any], title: str, origin: str = "", expert: Expert | None = None) -> Rules:
    format = format_of(names, title)
    settings = read_settings(names, title, format)
    warn_of_near_misses(names, title, format)
    hooks = {name: _hook(name, names[name], title) for name in hook_names(format) if name in names}
    if settings.get("ask") == "length":  # Grundy values say nothing of lengths.
        hooks.pop("parts", None)
    if "moves" not in hooks:
        raise RulesError(f"{title}: there is no function called moves. Every game needs one.")
    fields = tuple(argument.name for argument in positional(hooks["moves"]))
    if not fields:
        raise RulesError(f"{hooks['moves'].place}: moves needs a positional argument: the state.")
    inputs = read_inputs(hooks)
    _check_signatures(hooks, fields, tuple(argument.name for argument in inputs))
    rules = Rules(
        name=title,
        doc=inspect.cleandoc(names.get("__doc__") or ""),
        hooks=hooks,
        fields=fields,
        inputs=inputs,
        parameters=read_parameters(hooks, inputs),
        format=format,
        names_winner=format > 1 and "outcome" in hooks and names_a_winner(hooks["outcome"]),
        origin=origin,
        expert=expert,
        handles_exceptions=not expert and handles_exceptions(hooks.values()),
        leftovers=None if expert else leftovers_of(hooks),
        memos=None
        if expert
        else memos_of(hook for name, hook in hooks.items() if name not in ("start", "valid", "cases")),
        caches=Caches(() if expert else caches_of(hooks.values())),
        **settings,
    )
    if "options" in rules.arguments:
        raise RulesError(f"{title}: the name options is reserved for limits and switches. Choose another.")
    if "parts" in hooks and rules.no_grundy:
        raise RulesError(
            f"{hooks['parts'].place}: parts is sound only for impartial games in normal play, "
            f"and here {rules.no_grundy}. Remove parts."
        )
    rules = with_inferred_shapes(rules)
    if format > 1:
        from perfectplay.loading.contest import with_contest

        rules = with_contest(rules, names)
    for argument in rules.arguments.values():
        if format == 1 and argument.shape.has_structure:
            raise RulesError(f"{title}: {argument.name} is {argument.shape}, which needs FORMAT = 2.")
    return rules if expert else with_checked_set_order(rules)


def _hook(name: str, function: Any, title: str) -> Hook:
    try:
        return Hook.of(name, function)
    except (TypeError, ValueError):
        raise RulesError(
            f"{title}: {name} must be a function, not {brief(function)}. If it is a helper, give it another name."
        ) from None


def _check_signatures(hooks: Mapping[str, Hook], fields: tuple[str, ...], inputs: tuple[str, ...]) -> None:
    keywords = {"player", *(keyword for hook in hooks.values() for keyword in hook.keywords)}
    for name, hook in hooks.items():
        if name in FIELD_HOOKS:
            role, given = "fields", fields
        elif name == "answer":
            role, given = "solver and the inputs", ("solve", *inputs)
        elif name in INPUT_HOOKS:
            role, given = "inputs", inputs
        else:
            role, given = "size", ("size",)
        arguments = positional(hook)
        required = sum(argument.default is argument.empty for argument in arguments)
        if not required <= len(given) <= len(arguments):
            raise RulesError(
                f"{hook.place}: {name} takes {plural(len(arguments), 'positional argument')}, but is given "
                f"the {role} ({', '.join(given)}). Parameters and player go after a *."
            )
        for at, argument in enumerate(arguments):
            if why := _misplaced(argument.name, given, at, keywords, {*fields, *inputs}):
                raise RulesError(f"{hook.place}: {name} takes {argument.name} {why}")


def _misplaced(name: str, given: tuple[str, ...], at: int, keywords: set[str], values: set[str]) -> str | None:
    """Why a positional argument would not get what its name stands for, if it would not."""
    if given[at : at + 1] == (name,):
        return None
    gets = f"in the place of {given[at]}" if at < len(given) else "where nothing is passed"
    if name in given:
        return f"{gets}. Put its arguments in the order ({', '.join(given)})."
    if name in keywords:
        return f"{gets}. Parameters and player go after a *: ({', '.join(given)}, *, {name})."
    if name in values and at >= len(given):
        return f"{gets}. It is given only ({', '.join(given)})."
    return None
