"""Building Rules from the names of a module, and checking the signatures of its hooks."""

import inspect
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from perfectplay.compiler.syntax.effects import caches_of, global_state_of, handles_exceptions, memos_of, names_a_winner
from perfectplay.loading.arguments import positional, read_inputs, read_parameters, with_inferred_shapes
from perfectplay.loading.migration import NAMES_SINCE_FORMAT_2, is_format_1, migrated_names, migrated_rules
from perfectplay.loading.set_order import with_checked_set_order
from perfectplay.loading.settings import FIELD_HOOKS, HOOKS, read_settings, warn_of_near_misses
from perfectplay.model.errors import RulesError
from perfectplay.model.expert import Expert
from perfectplay.model.global_state import Caches
from perfectplay.model.hook import Hook
from perfectplay.model.rules import INPUT_HOOKS, Rules
from perfectplay.model.wording import brief, plural


def read_rules(names: Mapping[str, Any], title: str, origin: str = "", expert: Expert | None = None) -> Rules:
    if expert:  # A built-in game takes inputs of any size.
        rules = _without_limits(names, title, origin, expert)
    elif is_format_1(names, title):
        warn_of_near_misses(names, title, unread=NAMES_SINCE_FORMAT_2)
        rules = migrated_rules(_without_limits(migrated_names(names, title), title, origin, expert))
    else:
        from perfectplay.loading.contest import with_limits

        warn_of_near_misses(names, title)
        rules = with_limits(_without_limits(names, title, origin, expert), names)
    if "parts" in rules.hooks and rules.no_grundy:
        raise RulesError(
            f"{rules.hooks['parts'].place}: parts is sound only for impartial games in normal play, "
            f"and here {rules.no_grundy}. Remove parts."
        )
    return rules if expert else with_checked_set_order(rules)


def _without_limits(names: Mapping[str, Any], title: str, origin: str, expert: Expert | None) -> Rules:
    settings = read_settings(names, title)
    hooks = {name: _hook(name, names[name], title) for name in HOOKS if name in names}
    if settings.get("ask") == "length":  # Grundy values say nothing of lengths.
        hooks.pop("parts", None)
    if "moves" not in hooks:
        raise RulesError(f"{title}: there is no function called moves. Every game needs one.")
    fields = tuple(argument.name for argument in positional(hooks["moves"]))
    if not fields:
        raise RulesError(f"{hooks['moves'].place}: moves needs a positional argument: the state.")
    inputs = read_inputs(hooks)
    rules = Rules(
        name=title,
        doc=inspect.cleandoc(names.get("__doc__") or ""),
        hooks=hooks,
        fields=fields,
        inputs=inputs,
        parameters=read_parameters(hooks, inputs),
        names_winner="outcome" in hooks and names_a_winner(hooks["outcome"]),
        origin=origin,
        expert=expert,
        **settings,
    )
    if "answer" in hooks:
        from perfectplay.loading.varied import with_varied_arguments

        rules = with_varied_arguments(rules)
    _check_signatures(rules)
    if "options" in rules.arguments:
        raise RulesError(f"{title}: the name options is reserved for limits and switches. Choose another.")
    return with_inferred_shapes(rules if expert else _with_side_effects(rules))


def _with_side_effects(rules: Rules) -> Rules:
    """Notes what a user's hooks may keep outside the state, and whether they catch exceptions."""
    hooks = rules.hooks
    return replace(
        rules,
        handles_exceptions=handles_exceptions(hooks.values()),
        global_state=global_state_of(hooks),
        memos=memos_of(hook for name, hook in hooks.items() if name not in ("start", "valid", "cases")),
        caches=Caches(caches_of(hooks.values())),
    )


def _hook(name: str, function: Any, title: str) -> Hook:
    try:
        return Hook.of(name, function)
    except (TypeError, ValueError):
        raise RulesError(
            f"{title}: {name} must be a function, not {brief(function)}. If it is a helper, give it another name."
        ) from None


def _check_signatures(rules: Rules) -> None:
    hooks, fields, inputs = rules.hooks, rules.fields, tuple(argument.name for argument in rules.inputs)
    keywords = {"player", *(keyword for hook in hooks.values() for keyword in hook.keywords)}
    for name, hook in hooks.items():
        if name in FIELD_HOOKS:
            role, given = "fields", fields
        elif name == "answer":
            role, given = "solver and the inputs", ("solve", *rules.inputs_of(hook))
        elif name in INPUT_HOOKS:
            role, given = "inputs", tuple(rules.inputs_of(hook))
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
    """Says why a positional argument would not get the value that its name stands for, or returns None."""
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
