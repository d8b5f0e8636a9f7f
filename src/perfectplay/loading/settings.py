"""Reading the settings of a rules file, such as STUCK and LAYOUT, and warning of misspelt names."""

import inspect
import re
import warnings
from collections.abc import Collection, Iterator, Mapping
from itertools import chain
from typing import Any

from perfectplay.compiler.syntax.source import line_of
from perfectplay.model.errors import RulesError, RulesWarning
from perfectplay.model.faults import place
from perfectplay.model.rules import INPUT_HOOKS, OWN_POINTS
from perfectplay.model.wording import brief, suggest

FIELD_HOOKS = ("moves", "outcome", "bound", "canonical", "parts", "show")
CHOICES: dict[str, tuple[Any, ...]] = {
    "STUCK": ("loss", "win", "draw", "pass"),
    "ENDLESS": ("draw", "P1", "P2"),
    "SCORING": (False, True),
    "ASK": ("score", "winner", "moves", *OWN_POINTS, "length"),
}
HOOKS = (*FIELD_HOOKS, *INPUT_HOOKS, "cases")
SETTINGS = (*CHOICES, "ALPHABET", "LAYOUT", "FORMAT", "LIMITS", "SAY", "PREFIX")


def read_settings(names: Mapping[str, Any], title: str) -> dict[str, Any]:
    """Returns the settings among a module's names, as fields of Rules. LIMITS is read later, as it needs the inputs."""
    settings = {name: names[name] for name in SETTINGS if name in names}
    if found := next(chain(_faults(settings), _clashes(settings)), None):
        raise setting_error(names, title, *found)
    return {name.lower(): value for name, value in settings.items() if name not in ("FORMAT", "LIMITS")}


def setting_error(names: Mapping[str, Any], title: str, name: str, why: str) -> RulesError:
    return RulesError(f"{place(title, line_of(names, name))}: {name} is {brief(names[name])}, {why}")


def _faults(settings: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Yields each setting that is wrong in itself, with the reason."""
    for name, value in settings.items():
        choices = CHOICES.get(name, ())
        if choices and value not in choices:
            yield name, f"but must be one of {', '.join(map(repr, choices))}.{suggest(str(value), map(str, choices))}"
        elif name == "ALPHABET" and isinstance(value, Mapping):
            if not all(map(_is_text, (*value, *value.values()))):
                yield name, "but must give each input's name a non-empty string."
        elif name in ("ALPHABET", "LAYOUT") and not _is_text(value):
            yield name, "but must be a non-empty string."
        elif name == "PREFIX" and not (isinstance(value, str) and not re.search(r"\{(?!case\})\w*\}", value)):
            yield name, 'but must be a string with no field but {case}, such as "Case #{case}: ".'
        elif name == "SAY" and not _are_words(value):
            yield name, 'but must be the words for P1, P2 and perhaps a draw, not all alike: ("First", "Second").'


def _clashes(settings: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    ask = settings.get("ASK")
    if not settings.get("SCORING"):
        if ask in ("score", *OWN_POINTS):
            yield "ASK", "but the game keeps no score. Add SCORING = True."
        return
    if settings.get("STUCK") in ("win", "loss"):
        yield "STUCK", 'but points decide a scoring game. Remove it, or use "pass".'
    if ask == "moves":
        yield "ASK", "but only a game without a score has winning moves to count."
    if ask == "length":
        yield "ASK", "but only in a game without a score does a winner hurry."


def _is_text(value: object) -> bool:
    return isinstance(value, str) and value != ""


def _are_words(value: object) -> bool:
    if not isinstance(value, tuple | list) or not all(isinstance(word, str) and word.strip() for word in value):
        return False
    return len(value) in (2, 3) and len(set(value)) > 1


def warn_of_near_misses(names: Mapping[str, Any], title: str, unread: Collection[str] = ()) -> None:
    """Warns of each name that looks like a misspelt hook or setting, other than the `unread` ones."""
    functions, constants = [], []
    for name, value in names.items():
        if inspect.isfunction(value) and value.__module__ == names.get("__name__"):
            functions.append(name)
        elif isinstance(value, str | bool) or (isinstance(value, dict | tuple) and "LIMITS" not in unread):
            constants.append(name)
    for meant in (name for name in (*HOOKS, *SETTINGS) if name not in unread):
        for name in constants if meant.isupper() else functions:
            if meant not in names and not name.startswith("_") and _one_slip_apart(name.lower(), meant.lower()):
                message = f"{place(title, line_of(names, name))}: {name} is ignored. Did you mean {meant}?"
                warnings.warn(message, RulesWarning, stacklevel=2)


def _one_slip_apart(a: str, b: str) -> bool:
    """Whether two words differ only by one letter added, dropped or changed, or by two neighbours swapped."""
    while a and a[:1] == b[:1]:
        a, b = a[1:], b[1:]
    is_swap = a[:2] == b[1::-1] and a[2:] == b[2:]
    return a[1:] == b or a == b[1:] or a[1:] == b[1:] or is_swap
