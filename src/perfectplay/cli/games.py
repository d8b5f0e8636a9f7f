"""The command `perfectplay games`."""

import click

from perfectplay.api.describe import describe, list_games
from perfectplay.cli.shared import json_flag
from perfectplay.cli.terminal import say_json, say_lines
from perfectplay.render.games import catalogue_lines, game_lines


@click.command("games")
@click.argument("game", required=False)
@json_flag
def command(game: str | None, as_json: bool) -> None:
    """List the built-in games, or show one game's rules.

    \b
    Examples:
      perfectplay games
      perfectplay games palindrome
    """
    if as_json:
        say_json(describe(game) if game else list_games())
    else:
        say_lines(game_lines(describe(game)) if game else catalogue_lines(list_games()))
