"""The command `perfectplay prove`."""

from pathlib import Path
from typing import Any

import click

from perfectplay.api.find import find_rules
from perfectplay.api.prove import SECONDS, prove
from perfectplay.cli import shared
from perfectplay.cli.output import require_room, save
from perfectplay.cli.terminal import note, say_json, say_lines
from perfectplay.formats.values import read_tokens
from perfectplay.render.proof import proof_lines

STATUS = {"proved": 0, "refuted": 1, "unknown": 3}


@shared.game_command("prove", "[NAME=VALUE]...")
@click.option("--formula", metavar="EXPR", help="A Python expression over the inputs and parameters.")
@click.option("--grundy", is_flag=True, help="The formula is for the Grundy value.")
@click.option("--smt", type=click.Path(path_type=Path), metavar="FILE", help="Write the queries there, in SMT-LIB.")
@shared.force_flag
@click.option("--seconds", type=float, metavar="S", help=f"The whole budget [{SECONDS}].")
@shared.seed_flag
@shared.json_flag
def command(
    game: str, tokens: tuple[str, ...], formula: str | None, smt: Path | None, force: bool, as_json: bool, **flags: Any
) -> int:
    """Prove a formula for every input, not only those tried.

    \b
    Examples:
      perfectplay prove my_rules.py
      perfectplay prove subtraction --formula 'n % 4 != 0'
      perfectplay prove my_rules.py k=3 --smt queries.smt2
    """
    rules = find_rules(game)
    given = read_tokens(rules, tokens)
    if smt:
        require_room(smt, force, game)
    result = prove(rules, formula, options=shared.options_from(smt=bool(smt), **flags), **given)
    if as_json:
        say_json(result)
    else:
        say_lines(proof_lines(result, rules))
    if smt and not result.smt:
        note(f"nothing is proved, so {smt} is not written")
    elif smt and result.smt:
        save(smt, result.smt, force, game)
    return STATUS[result.verdict]
