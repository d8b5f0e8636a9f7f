"""Reading a rules file of format 1 as today's Rules, which do not record the format that they came from."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from perfectplay.loading.settings import setting_error
from perfectplay.model.errors import RulesError
from perfectplay.model.rules import OWN_POINTS, Rules

LATEST_FORMAT = 2
NAMES_SINCE_FORMAT_2 = ("show", "answer", "LIMITS", "SAY", "PREFIX")
"""A file of format 1 may use these names for its own helpers."""


def is_format_1(names: Mapping[str, Any], title: str) -> bool:
    """Tells the format from a file's names. Raises RulesError for a format that is still to come."""
    declared = names.get("FORMAT")
    if isinstance(declared, int) and declared > LATEST_FORMAT:
        why = f"but this perfectplay reads format {LATEST_FORMAT}. Upgrade perfectplay."
        raise setting_error(names, title, "FORMAT", why)
    return declared != LATEST_FORMAT


def migrated_names(names: Mapping[str, Any], title: str) -> dict[str, Any]:
    """Returns the names of a format 1 file without those that format 2 would mistake for hooks or settings."""
    if names.get("ASK") in (*OWN_POINTS, "length"):
        raise setting_error(names, title, "ASK", "which needs FORMAT = 2.")
    if isinstance(names.get("ALPHABET"), Mapping):
        raise setting_error(names, title, "ALPHABET", "which needs FORMAT = 2.")
    return {name: value for name, value in names.items() if name not in NAMES_SINCE_FORMAT_2}


def migrated_rules(rules: Rules) -> Rules:
    """Gives the rules of a format 1 file the settings that keep its meaning.

    They keep the empty `Limits` that all rules start with, so neither LAYOUT nor ALPHABET refuses an input.
    Nested lists are not generated, because format 1 had no way to say that one is a tree or a grid.
    """
    for argument in rules.arguments.values():
        if argument.shape.has_structure:
            raise RulesError(f"{rules.name}: {argument.name} is {argument.shape}, which needs FORMAT = 2.")
    inputs, parameters = (
        tuple(replace(argument, is_generated=argument.shape.depth < 2) for argument in arguments)
        for arguments in (rules.inputs, rules.parameters)
    )
    layout = rules.layout or _layout_with_equal_rows(rules)
    return replace(rules, inputs=inputs, parameters=parameters, layout=layout, names_winner=False)


def _layout_with_equal_rows(rules: Rules) -> str | None:
    """Spells out format 1's default layout where it differs: the rows of a list shared one width."""
    if all(argument.shape.depth < 2 for argument in rules.arguments.values()):
        return None
    from perfectplay.formats.layouts import default_layout

    return re.sub(r"(\w+)(\[\w+\])\[\*\]", r"\1_width \1\2[\1_width]", default_layout(rules))
