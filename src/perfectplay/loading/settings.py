"""The names that a rules file may set, and slips in them."""

import inspect
import warnings
from collections.abc import Mapping
from typing import Any

from perfectplay.ir.source import line_of
from perfectplay.model.errors import RulesError, RulesWarning
from perfectplay.model.faults import place
from perfectplay.model.wording import brief, suggest

FORMAT = 1
FIELD_HOOKS = ("moves", "outcome", "bound", "canonical", "parts")
INPUT_HOOKS = ("start", "valid", "formula")
HOOKS = (*FIELD_HOOKS, *INPUT_HOOKS, "cases")
CHOICES: dict[str, tuple[Any, ...]] = {
    "STUCK": ("loss", "win", "draw", "pass"),
    "ENDLESS": ("draw", "P1", "P2"),
    "SCORING": (False, True),
    "ASK": ("score", "winner", "moves"),
}
SETTINGS = (*CHOICES, "ALPHABET", "LAYOUT", "FORMAT")


def read_settings(names: Mapping[str, Any], title: str) -> dict[str, Any]:
    """The settings among a module's names, as fields of Rules."""

    def refuse(name: str, why: str) -> RulesError:
        return RulesError(f"{place(title, line_of(names, name))}: {name} is {brief(names[name])}, {why}")

    if isinstance(names.get("FORMAT"), int) and names["FORMAT"] > FORMAT:
        raise refuse("FORMAT", f"but this perfectplay reads format {FORMAT}. Upgrade perfectplay.")
    for name, choices in CHOICES.items():
        if name in names and names[name] not in choices:
            hint = suggest(str(names[name]), map(str, choices))
            raise refuse(name, f"but must be one of {', '.join(map(repr, choices))}.{hint}")
    for name in ("ALPHABET", "LAYOUT"):
        if name in names and not (isinstance(names[name], str) and names[name]):
            raise refuse(name, "but must be a non-empty string.")
    if names.get("SCORING"):
        if names.get("STUCK") in ("win", "loss"):
            raise refuse("STUCK", 'but points decide a scoring game. Remove it, or use "pass".')
        if names.get("ENDLESS", "draw") != "draw":
            raise refuse("ENDLESS", "but points decide a scoring game, and endless play adds none.")
        if names.get("ASK") == "moves":
            raise refuse("ASK", "but only a game without a score has winning moves to count.")
    elif names.get("ASK") == "score":
        raise refuse("ASK", "but the game keeps no score. Add SCORING = True.")
    return {name.lower(): names[name] for name in SETTINGS if name in names and name != "FORMAT"}


def warn_of_near_misses(names: Mapping[str, Any], title: str) -> None:
    functions, constants = [], []
    for name, value in names.items():
        if inspect.isfunction(value) and value.__module__ == names.get("__name__"):
            functions.append(name)
        elif isinstance(value, str | bool):
            constants.append(name)
    for meant in (*HOOKS, *SETTINGS):
        for name in functions if meant in HOOKS else constants:
            if meant not in names and not name.startswith("_") and _one_slip_apart(name.lower(), meant.lower()):
                message = f"{place(title, line_of(names, name))}: {name} is ignored. Did you mean {meant}?"
                warnings.warn(message, RulesWarning, stacklevel=2)


def _one_slip_apart(a: str, b: str) -> bool:
    """Equal but for one letter added, dropped or changed, or two neighbours swapped."""
    while a and a[:1] == b[:1]:
        a, b = a[1:], b[1:]
    is_swap = a[:2] == b[1::-1] and a[2:] == b[2:]
    return a[1:] == b or a == b[1:] or a[1:] == b[1:] or is_swap
