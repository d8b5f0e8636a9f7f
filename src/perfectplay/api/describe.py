"""Finding a game, and describing it."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from perfectplay import games
from perfectplay.judge.layout import layout_of
from perfectplay.loading.rules import load_file, read_rules
from perfectplay.model.errors import InputError
from perfectplay.model.rules import Argument, Rules
from perfectplay.model.wording import brief, suggest
from perfectplay.notation.write import write_value

GameLike = str | os.PathLike[str] | ModuleType | Callable[..., Any] | Rules


def find_rules(game: GameLike) -> Rules:
    """The rules of a built-in game's name, a path, a module or a bare `moves` function."""
    if isinstance(game, Rules):
        return game
    if isinstance(game, ModuleType):
        file = getattr(game, "__file__", None) or ""
        return read_rules(vars(game), os.path.basename(file) or game.__name__, file)
    if callable(game):
        return read_rules({"moves": game, "__doc__": game.__doc__}, getattr(game, "__name__", "moves"))
    if not isinstance(game, str | os.PathLike):
        raise InputError(f"a game is a name, a path, a module or a moves function, not {brief(game)}")
    path = os.fspath(game)
    if isinstance(game, str) and game.lower() in games.NAMES:
        return games.built_in(game.lower())
    if os.path.exists(path) or path.endswith(".py") or os.sep in path:
        return load_file(path)
    hint = suggest(path, games.NAMES) or f" Did you mean '{path}.py'?" * os.path.isfile(f"{path}.py")
    raise InputError(
        f"there is no game {path!r}.{hint} Give the path of a rules file, or one of: {', '.join(games.NAMES)}."
    )


@dataclass(frozen=True)
class GameInfo:
    name: str
    summary: str
    rules: str
    inputs: dict[str, str]
    """Each name, with its kind in words."""
    parameters: dict[str, str]
    layout: str | None
    example: str | None
    has_formula: bool


def describe(game: GameLike, /) -> GameInfo:
    """A game's rules in words, and what it takes."""
    rules = find_rules(game)

    def kinds(arguments: tuple[Argument, ...]) -> dict[str, str]:
        return {a.name: f"{a.kind}" + ("" if a.required else f", default {write_value(a.default)}") for a in arguments}

    return GameInfo(
        name=rules.name,
        summary=" ".join(rules.doc.partition("\n\n")[0].split()),
        rules=rules.doc,
        inputs=kinds(rules.inputs),
        parameters=kinds(rules.parameters),
        layout=rules.layout or (layout_of(rules).text if rules.arguments else None),
        example=rules.expert.example if rules.expert else None,
        has_formula="formula" in rules.hooks,
    )


def list_games() -> list[GameInfo]:
    """The built-in games."""
    return [describe(name) for name in games.NAMES]
