"""The command `perfectplay export`."""

from pathlib import Path
from typing import Any

import click

from perfectplay.api.export import SECONDS, TIME_LIMIT, export
from perfectplay.api.find import find_rules
from perfectplay.cli import shared
from perfectplay.cli.output import require_room, save
from perfectplay.cli.terminal import results_alone, say_aside, say_json, say_lines, write
from perfectplay.model.errors import InputError
from perfectplay.render.export import export_lines

SUFFIXES = {".cpp": "cpp", ".cc": "cpp", ".cxx": "cpp", ".c++": "cpp", ".py": "python", ".py3": "python"}
OTHER_SUFFIXES = """
    .c .cs .d .dart .fs .go .hs .java .jl .js .kt .lua .mjs .ml .nim .pas .php .pl .r .rb .rs .scala .sh .swift .ts .zig
""".split()  # noqa: SIM905
"""The suffixes of the other languages that judges take."""


@click.command("export", cls=shared.GameCommand)
@click.argument("game")
@click.option("--language", type=click.Choice(["cpp", "python"]), help="Which program [cpp; python for --out X.py].")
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
      perfectplay export permutation
    """
    language = _language_of(out, language)
    if out:
        require_room(out, force, game)
    with results_alone():
        rules = find_rules(game)
        result = export(rules, formula, options=shared.options_from(language=language, **flags))
    source = getattr(result, language)
    if source and out:
        try:
            save(out, source, force, game)
        except InputError as error:
            write(source)
            raise InputError(f"{error}. The program is printed above") from None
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
        raise InputError(f"{out} is no name for C++ or Python, which are all that export writes: use .cpp or .py")
    if language and SUFFIXES.get(suffix, language) != language:
        raise InputError(f"--language {language} does not go with the name {out}")
    return language or SUFFIXES.get(suffix, "cpp")
