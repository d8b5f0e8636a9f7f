"""perfectplay games"""

import click

from perfectplay.api.describe import describe, list_games
from perfectplay.cli.shared import json_flag
from perfectplay.cli.terminal import say, say_json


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
    elif game:
        info = describe(game)
        say(f"{info.rules or info.name}\n")
        for label, arguments in (("Input:", info.inputs), ("Parameter:", info.parameters)):
            for name, kind in arguments.items():
                say(f"{label:<11}{name}, {kind}")
        if info.layout:
            say(f"Layout:    {info.layout}")
        if info.example is not None:
            say(f"Example:   perfectplay solve {info.name} {info.example}".rstrip())
    else:
        for info in list_games():
            say(f"{info.name:<13}{info.summary.partition(': ')[2]}")
