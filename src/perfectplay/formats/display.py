"""Writing cases so that they can be typed back, and states so that people can read them."""

import shlex
import sys
from collections.abc import Mapping, Sequence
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


def case_tokens(rules: Rules, case: Mapping[str, Any]) -> list[str]:
    """Writes a case as the arguments of a command, without its defaults."""
    tokens = []
    for name, value in case.items():
        argument = rules.arguments[name]
        if argument.required or value != argument.default:
            tokens.append(f"{name}={argument.write(value)}")
    return tokens


def command_line(words: Sequence[str]) -> str:
    """Writes a command of perfectplay for this system's shell."""
    argv = ["perfectplay", *words]
    if sys.platform == "win32":
        from subprocess import list2cmdline

        return list2cmdline(argv)
    return shlex.join(argv)


def write_case(rules: Rules, case: Mapping[str, Any]) -> str:
    return " ".join(case_tokens(rules, case))


def write_state(game: Game, position: Position) -> str:
    """Writes a state for people, on one line, and cuts it if it is long."""
    return draw_state(game, position).replace("\n", " / ")


def write_change(game: Game, before: Any, after: Any) -> str:
    pairs = zip(game.rules.fields, game.fields(before), game.fields(after), strict=True)
    changes = [(name if game.width > 1 else "", _difference(old, new)) for name, old, new in pairs if old != new]
    return ", ".join(f"{name} {change}".strip() for name, change in changes) or "no change"


def _difference(old: Any, new: Any) -> str:
    if isinstance(old, frozenset) and isinstance(new, frozenset):
        return " ".join([*(f"−{show(one, ',')}" for one in old - new), *(f"+{show(one, ',')}" for one in new - old)])
    if not isinstance(old, str | tuple) or type(old) is not type(new):
        return f"{show(old, ',')}→{show(new, ',')}"
    shorter = min(len(old), len(new))
    first = next((at for at in range(shorter) if old[at] != new[at]), shorter)
    last = next((at for at in range(shorter - first) if old[~at] != new[~at]), shorter - first)
    gone, come = old[first : len(old) - last], new[first : len(new) - last]
    if len(gone) == len(come) == 1 and isinstance(old, tuple):
        return f"#{first + 1} {_difference(gone[0], come[0])}"
    return f"#{first + 1} {show(gone) if gone else '+'}{'→' if gone else ''}{show(come) if come else 'gone'}"


def draw_state(game: Game, position: Position) -> str:
    """Writes a state for people, on several lines where it needs them."""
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
    """Draws a field by the shape of the argument that has its name, or returns None if it no longer fits that."""
    if name not in rules.arguments or cells(value) > MOST_DRAWN:
        return None
    shape = rules.arguments[name].shape
    try:
        return shape.show(shape.conform(value, name), {})
    except InputError:
        return None


def show_named(values: Mapping[str, Any]) -> str:
    return " ".join(f"{name}={show(value, ',')}" for name, value in values.items())
