"""Cases, so that they can be typed back; and states, for people."""

from collections.abc import Mapping
from typing import Any

from perfectplay.model.game import Game
from perfectplay.model.move import State
from perfectplay.model.rules import Rules
from perfectplay.shapes.unknown import show


def case_words(rules: Rules, case: Mapping[str, Any]) -> list[str]:
    """A case as the words of a command, without its defaults."""
    words = []
    for name, value in case.items():
        argument = rules.arguments[name]
        if argument.required or value != argument.default:
            words.append(f"{name}={argument.write(value)}")
    return words


def write_case(rules: Rules, case: Mapping[str, Any]) -> str:
    return " ".join(case_words(rules, case))


def write_state(game: Game, state: State) -> str:
    """A state for people, cut if it is long."""
    fields = game.fields(state)
    shown: str | None = game.expert("show", fields)
    if shown is not None:
        return shown
    if game.width == 1:
        return show(state)
    return show_named(dict(zip(game.rules.fields, fields, strict=True)))


def show_named(values: Mapping[str, Any]) -> str:
    return " ".join(f"{name}={show(value, ',')}" for name, value in values.items())
