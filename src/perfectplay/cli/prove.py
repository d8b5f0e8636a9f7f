"""perfectplay prove"""

from pathlib import Path
from typing import Any

import click

from perfectplay.api.find import find_rules
from perfectplay.api.prove import SECONDS, prove
from perfectplay.cli import shared
from perfectplay.cli.terminal import note, say_json, say_lines
from perfectplay.model.errors import InputError
from perfectplay.model.wording import SMT_HEADING
from perfectplay.notation.values import read_words
from perfectplay.render.proof import proof_lines

STATUS = {"proved": 0, "refuted": 1, "unknown": 3}


@shared.game_command("prove", "[NAME=VALUE]...")
@click.option("--formula", metavar="EXPR", help="A Python expression over the inputs and parameters.")
@click.option("--grundy", is_flag=True, help="The formula is for the Grundy value.")
@click.option("--smt", type=click.Path(path_type=Path), metavar="FILE", help="Write the queries there, in SMT-LIB.")
@click.option("--seconds", type=float, metavar="S", help=f"The whole budget [{SECONDS}].")
@shared.seed_flag
@shared.json_flag
def command(
    game: str, words: tuple[str, ...], formula: str | None, smt: Path | None, as_json: bool, **flags: Any
) -> int:
    """Prove a formula for every input, not only those tried.

    \b
    Examples:
      perfectplay prove my_rules.py
      perfectplay prove subtraction --formula 'n % 4 != 0'
      perfectplay prove my_rules.py k=3 --smt queries.smt2
    """
    rules = find_rules(game)
    given = read_words(rules, words)
    if smt:
        _require_room(smt)
    result = prove(rules, formula, options=shared.options_from(smt=bool(smt), **flags), **given)
    if as_json:
        say_json(result)
    else:
        say_lines(proof_lines(result, rules))
    if smt and not result.smt:
        note(f"nothing is proved, so {smt} is not written")
    elif smt and result.smt:
        _save(smt, result.smt)
    return STATUS[result.verdict]


def _require_room(file: Path) -> None:
    if file.is_dir() or not file.absolute().parent.is_dir():
        raise InputError(f"cannot write {file}: {'it is a folder' if file.is_dir() else 'its folder does not exist'}")
    if file.is_file() and file.stat().st_size and not file.read_bytes().startswith(SMT_HEADING.encode()):
        raise InputError(f"{file} exists, and prove did not write it. Choose another name")


def _save(file: Path, queries: str) -> None:
    try:
        file.write_text(queries, encoding="utf-8")
    except OSError as error:
        raise InputError(f"cannot write {file}: {error.strerror}") from None
