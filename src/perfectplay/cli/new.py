"""The command `perfectplay new`."""

import shlex

import click

from perfectplay.api.new import SHAPES, new
from perfectplay.cli.terminal import say


@click.command("new")
@click.argument("path", metavar="NAME.py")
@click.option("--shape", type=click.Choice(SHAPES), default="number", help="What the input is [number].")
def command(path: str, shape: str) -> None:
    """Write a rules file to start from.

    \b
    Examples:
      perfectplay new stones.py
      perfectplay new leaves.py --shape tree
    """
    new(path, shape)
    say(f"Wrote {path}. Try it: perfectplay play {shlex.quote(path)}")
