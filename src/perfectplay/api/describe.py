"""The functions `describe` and `list_games`."""

from perfectplay import games
from perfectplay.api.find import GameLike, find_rules
from perfectplay.formats.layouts import layout_of
from perfectplay.model.description import GameInfo
from perfectplay.model.rules import Argument


def describe(game: GameLike, /) -> GameInfo:
    """A game's rules in words, and what it takes."""
    rules = find_rules(game)
    return GameInfo(
        name=rules.name,
        summary=" ".join(rules.doc.partition("\n\n")[0].split()),
        rules=rules.doc,
        inputs={argument.name: _in_words(argument) for argument in rules.inputs},
        parameters={argument.name: _in_words(argument) for argument in rules.parameters},
        layout=rules.layout or (layout_of(rules).text if rules.arguments else None),
        example=rules.expert.example if rules.expert else None,
        has_formula="formula" in rules.hooks,
    )


def _in_words(argument: Argument) -> str:
    if argument.required:
        return str(argument.shape)
    return f"{argument.shape}, default {argument.write(argument.default)}"


def list_games() -> list[GameInfo]:
    """The built-in games."""
    return [describe(name) for name in games.NAMES]
