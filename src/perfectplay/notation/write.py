"""Cases, so that they can be typed back; and states, for people."""

from collections.abc import Mapping
from typing import Any

from perfectplay.model.annotations import Drawing
from perfectplay.model.errors import InputError
from perfectplay.model.faults import fault
from perfectplay.model.game import Game
from perfectplay.model.move import Position
from perfectplay.model.rules import Rules
from perfectplay.model.wording import brief
from perfectplay.shapes import shape_of
from perfectplay.shapes.unknown import cells, show

MOST_DRAWN = 1000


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


def write_state(game: Game, position: Position) -> str:
    """A state for people, on one line, and cut if it is long."""
    return draw_state(game, position).replace("\n", " / ")


def draw_state(game: Game, position: Position) -> str:
    """The same, on several lines where it needs them."""
    rules, fields = game.rules, game.fields(position.state)
    if "show" in rules.hooks:
        return _drawn(game, fields, game.call("show", fields, position.player))
    shown: str | None = game.expert("show", fields)
    if shown is not None:
        return shown
    values = dict(zip(rules.fields, fields, strict=True))
    pictures = {name: picture for name, value in values.items() if (picture := _by_shape(rules, name, value))}
    others = {name: value for name, value in values.items() if name not in pictures}
    if game.width == 1 and others:
        return show(position.state)
    return "\n".join([*pictures.values(), *([show_named(others)] if others else [])])


def _drawn(game: Game, fields: tuple[Any, ...], drawing: Any) -> str:
    if isinstance(drawing, str):
        return drawing.strip("\n")
    hook = game.rules.hooks["show"]
    if not isinstance(drawing, Drawing):
        raise fault(hook, fields, f"returned {brief(drawing)}. It must return a string, a Grid, a Tree or a Graph.")
    try:
        return shape_of(type(drawing)).show(drawing, drawing.marks) or ""
    except (TypeError, ValueError):
        raise fault(hook, fields, f"returned {brief(drawing)}, which is no {type(drawing).__name__}.") from None


def _by_shape(rules: Rules, name: str, value: Any) -> str | None:
    """A field is shown like the argument of its name, while it has that shape."""
    if name not in rules.arguments or rules.format == 1 or cells(value) > MOST_DRAWN:
        return None
    shape = rules.arguments[name].shape
    try:
        return shape.show(shape.conform(value, name), {})
    except InputError:
        return None


def show_named(values: Mapping[str, Any]) -> str:
    return " ".join(f"{name}={show(value, ',')}" for name, value in values.items())
