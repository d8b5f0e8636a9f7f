"""The command `perfectplay serve`."""

import sys
from contextlib import suppress

import click

from perfectplay.api.options import Options
from perfectplay.cli.terminal import note, say


@click.command("serve")
@click.argument("files", nargs=-1, metavar="[RULES_FILE]...")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, metavar="N", help="0 picks a free one [8000].")
@click.option("--seconds", type=float, metavar="S", help="Give up a search after S seconds [5].")
@click.option("--max-positions", type=int, metavar="N", help="Give up a search past N positions.")
def command(files: tuple[str, ...], port: int, seconds: float | None, max_positions: int | None) -> None:
    """Play on a local page, with the built-in games and the files named.

    \b
    Examples:
      perfectplay serve
      perfectplay serve my_rules.py --port 8123
    """
    from perfectplay.web.server import serve

    def announce(address: str) -> None:
        say(f"The page is at {address} (Ctrl-C stops it)")
        sys.stdout.flush()

    with suppress(KeyboardInterrupt):
        serve(
            *files, port=port, ready=announce, options=Options(seconds=seconds, max_positions=max_positions, note=note)
        )
