"""Finding the rules of whatever stands for a game."""

import os
from collections.abc import Callable
from types import ModuleType
from typing import Any

from perfectplay import games
from perfectplay.loading.files import load_file
from perfectplay.loading.rules import read_rules
from perfectplay.model.errors import InputError
from perfectplay.model.rules import Rules
from perfectplay.model.wording import brief, suggest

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
    hint = suggest(path, games.NAMES)
    if not hint and os.path.isfile(f"{path}.py"):
        hint = f" Did you mean '{path}.py'?"
    raise InputError(
        f"there is no game {path!r}.{hint} Give the path of a rules file, or one of: {', '.join(games.NAMES)}."
    )
