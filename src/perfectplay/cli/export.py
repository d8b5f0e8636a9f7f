"""The command `perfectplay export`."""

from pathlib import Path
from typing import Any

import click

from perfectplay.api.export import SECONDS, TIME_LIMIT, export
from perfectplay.api.find import find_rules
from perfectplay.cli import shared
from perfectplay.cli.output import require_room, save
from perfectplay.cli.terminal import note, results_alone, say_aside, say_json, say_lines, write
from perfectplay.model.errors import InputError
from perfectplay.model.languages import ALL_SUFFIXES, LANGUAGES, language_of
from perfectplay.render.export import export_lines

OTHER_SUFFIXES = """
    .d .dart .fs .go .hs .jl .kt .lua .mjs .ml .nim .pas .php .pl .r .rb .rs .scala .sh .swift .ts .zig
""".split()  # noqa: SIM905
"""The suffixes of the other languages that judges take."""


@click.command("export", cls=shared.GameCommand)
@click.argument("game")
@click.option("--language", type=click.Choice(list(LANGUAGES)), help="Which program [cpp, or as --out ends].")
@click.option("--function", metavar="NAME", help="Write LeetCode's class Solution with this method, and no main.")
@click.option("--out", type=click.Path(path_type=Path), metavar="FILE", help="Write it there, not to standard output.")
@shared.force_flag
@click.option("--formula", metavar="EXPR", help="Export this Python expression, as if it were the file's formula.")
@shared.hint_flag
@click.option("--seconds", type=float, metavar="S", help=f"The whole budget [{SECONDS}].")
@click.option("--time-limit", type=float, metavar="S", help=f"The judge's time limit [{TIME_LIMIT}].")
@shared.word_flags
@shared.seed_flag
@shared.size_limits
@shared.json_flag
def command(
    game: str, language: str | None, out: Path | None, formula: str | None, force: bool, as_json: bool, **flags: Any
) -> int:
    """Write a program that the judge accepts, from the rules alone.

    \b
    Examples:
      perfectplay export my_rules.py > solution.cpp
      perfectplay export my_rules.py --out solution.py --time-limit 1
      perfectplay export permutation --out Main.java
      perfectplay export my_rules.py --function canWin --say true,false
    """
    language = _language_of(out, language)
    if out:
        require_room(out, force, game)
    with results_alone():
        rules = find_rules(game)
        result = export(rules, formula, options=shared.options_from(language=language, **flags))
    source = result.source
    if source and out:
        try:
            save(out, source, force, game)
        except InputError as error:
            write(source)
            raise InputError(f"{error}. The program is printed above") from None
        if language == "java" and not flags["function"] and out.name != "Main.java":
            note(
                f"the class is Main, as judges want it, so javac will ask for the name Main.java. `java {out}` runs it"
            )
    if as_json:
        say_json(result)
    elif out:
        say_lines(export_lines(result, rules))
    else:
        write(source or "")
        say_aside(export_lines(result, rules))
    return 0 if result else 1


def _language_of(out: Path | None, language: str | None) -> str:
    suffix = out.suffix.lower() if out else ""
    if suffix in OTHER_SUFFIXES:
        raise InputError(f"{out} is a name for a language that export does not write: use one of {ALL_SUFFIXES}")
    named = language_of(out) if out else None
    if language and named not in (language, None):
        raise InputError(f"--language {language} does not go with the name {out}")
    return language or named or "cpp"
