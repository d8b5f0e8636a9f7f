"""Writing values so that they can be typed back."""

import json
from collections.abc import Mapping
from typing import Any

from perfectplay.model.game import Game
from perfectplay.model.move import State
from perfectplay.model.results import plain
from perfectplay.model.rules import Rules
from perfectplay.model.wording import brief


def write_value(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, tuple) and len(value) > 1 and all(type(item) is int for item in value):
        return ",".join(map(str, value))
    return json.dumps(plain(value), separators=(",", ":"), ensure_ascii=False)


def case_words(rules: Rules, case: Mapping[str, Any]) -> list[str]:
    """A case as the words of a command."""
    return [
        f"{name}={write_value(value)}"
        for name, value in case.items()
        if rules.arguments[name].required or value != rules.arguments[name].default
    ]


def write_case(rules: Rules, case: Mapping[str, Any]) -> str:
    return " ".join(case_words(rules, case))


def write_state(game: Game, state: State) -> str:
    """A state for people, cut if it is long."""
    fields = game.fields(state)
    shown: str | None = game.expert("show", fields)
    if shown is not None:
        return shown
    if game.width == 1:
        return short(state)
    return " ".join(f"{name}={short(value, ',')}" for name, value in zip(game.rules.fields, fields, strict=True))


def short(value: Any, separator: str = " ", most: int = 40) -> str:
    if isinstance(value, tuple) and value and all(type(item) is int for item in value[:most]):
        rest = f" ... ({len(value):,} values)" if len(value) > most else ""
        items = separator.join(brief(item) for item in value[:most]) + rest
        return f"[{items}]" if len(value) == 1 and separator == "," else items
    if value == () and separator == ",":
        return "[]"
    if isinstance(value, frozenset) and len(value) <= most and all(type(item) is int for item in value):
        return f"{{{','.join(map(brief, sorted(value)))}}}"
    return value if isinstance(value, str) and 0 < len(value) <= 200 else brief(value, 200)
