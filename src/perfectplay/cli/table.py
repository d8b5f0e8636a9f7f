"""The command `perfectplay table`."""

import sys
from pathlib import Path
from typing import Any

import click

from perfectplay.api.find import find_rules
from perfectplay.api.table import table
from perfectplay.cli.output import require_room
from perfectplay.cli.shared import force_flag, game_command, json_flag, options_from, search_flag, search_limits
from perfectplay.cli.terminal import progress, say_json, say_lines
from perfectplay.formats.families import read_families, read_with_families
from perfectplay.model.errors import InputError, LimitError
from perfectplay.model.table import Table
from perfectplay.render.picture import plot
from perfectplay.render.table import SHOWN_CASES, table_lines
from perfectplay.render.table_data import table_data, write_csv


@game_command("table", "[NAME=LOW..HIGH]... [NAME=VALUE]...")
@click.option("--grundy", is_flag=True, help="Show Grundy values instead of winners.")
@click.option("--family", multiple=True, metavar="NAME=EXPR", help="Work an input out from the ranges, in Python.")
@click.option("--count", is_flag=True, help="Only count the answers.")
@click.option("--size", type=int, metavar="N", help="Run the inputs that are left out up to this size.")
@click.option("--limit", type=int, metavar="N", help=f"List at most N positions [{SHOWN_CASES}].")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV: a row for each case.")
@json_flag
@click.option(
    "--plot",
    "picture",
    type=click.Path(path_type=Path),
    metavar="FILE.png",
    help="Also draw a picture (needs the extra plot).",
)
@force_flag
@search_flag
@search_limits
def command(
    game: str, tokens: tuple[str, ...], as_csv: bool, as_json: bool, picture: Path | None, force: bool, **flags: Any
) -> None:
    """Answers over ranges, to find a pattern in. Both ends are included.

    \b
    Examples:
      perfectplay table subtraction n=0..99 take=1,3,4
      perfectplay table wythoff a=0..20 b=0..20
      perfectplay table kayles n=0..200 --grundy
      perfectplay table nim heaps=0..7,0..7,0..7
      perfectplay table palindrome --size 4
      perfectplay table palindrome --family "s='ab'*n" n=1..8
    """
    if as_csv and as_json:
        raise InputError("give --csv or --json, not both")
    if picture and flags["count"]:
        raise InputError("--count keeps no answers for --plot to draw: leave one of them out")
    if picture:
        picture = picture if picture.suffix else picture.with_suffix(".png")  # As Matplotlib would name it.
        require_room(picture, force, game)
    rules, options = find_rules(game), options_from(**flags)

    def show(result: Table) -> None:
        progress.clear()
        if as_json:
            say_json(table_data(result, options.count))
        elif as_csv:
            write_csv(result, rules, options.count, sys.stdout)
        else:
            say_lines(table_lines(result, rules, options.count, options.limit))

    given = read_with_families(rules, tokens, read_families(rules, options.family))
    try:
        result = table(rules, options=options, **given)
    except LimitError as error:
        if error.table:
            show(error.table)
        raise
    if picture:
        plot(result, picture, rules.name)
    show(result)
