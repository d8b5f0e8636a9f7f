"""The command `perfectplay tests`."""

from typing import Any

import click

from perfectplay.api.find import find_rules
from perfectplay.api.options import PACKAGE_FORMATS
from perfectplay.api.write_tests import write_tests
from perfectplay.cli import shared
from perfectplay.cli.terminal import note, say_json, say_lines
from perfectplay.exporting.package.selection import LARGE
from perfectplay.formats.values import read_tokens
from perfectplay.render.tests import written_data, written_lines


@shared.game_command("tests", "[NAME=VALUE]...")
@click.option("--out", required=True, metavar="DIR", help="The problem's folder.")
@click.option(
    "--format", type=click.Choice(PACKAGE_FORMATS), help="Kattis as of 2025-09, its older form [legacy], or Polygon."
)
@click.option("--solution", metavar="COMMAND", help="A right solution. Once checked, it answers the large cases.")
@click.option("--against", multiple=True, metavar="COMMAND", help="A wrong solution to defeat. May be repeated.")
@click.option("--size", type=int, metavar="N", help=f"The size of the large cases, where no limit sets it [{LARGE:,}].")
@click.option("--force", is_flag=True, help="Replace the tests written before. Your own files stay.")
@shared.layout_flag
@shared.word_flags
@click.option("--max-cases", type=int, metavar="N", help="How many inputs to try on each wrong solution.")
@shared.timeout_flag
@shared.seed_flag
@shared.search_limits
@shared.json_flag
def command(game: str, tokens: tuple[str, ...], out: str, as_json: bool, **flags: Any) -> int:
    """Write a problem package: tests, a statement, a validator and the solutions.

    \b
    Examples:
      perfectplay tests permutation --out problem --say First,Second
      perfectplay tests my_rules.py --out problem --format kattis --solution ./right --against ./greedy
    """
    rules = find_rules(game)
    written = write_tests(rules, out, options=shared.options_from(**flags), **read_tokens(rules, tokens))
    if as_json:
        say_json(written_data(written))
    else:
        say_lines(written_lines(written, rules))
    for program in written.undefeated:
        note(f"no input was found that defeats {program}: it passes every test", "warning")
    return 1 if written.undefeated else 0
