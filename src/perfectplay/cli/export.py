"""perfectplay export"""

from pathlib import Path
from typing import Any

import click

from perfectplay.api.export import SECONDS, TIME_LIMIT, export
from perfectplay.cli import shared
from perfectplay.cli.terminal import results_alone, say_aside, say_json, say_lines, write
from perfectplay.model.errors import InputError
from perfectplay.model.wording import SIGNATURE
from perfectplay.render.export import export_lines


@click.command("export", cls=shared.GameCommand)
@click.argument("game")
@click.option("--language", type=click.Choice(["cpp", "python"]), help="Which program [cpp; python for --out X.py].")
@click.option("--out", type=click.Path(path_type=Path), metavar="FILE", help="Write it there, not to standard output.")
@click.option("--force", is_flag=True, help="Replace a FILE that export did not write.")
@click.option("--seconds", type=float, metavar="S", help=f"The whole budget [{SECONDS}].")
@click.option("--time-limit", type=float, metavar="S", help=f"The judge's time limit [{TIME_LIMIT}].")
@shared.word_flags
@shared.seed_flag
@shared.size_limits
@shared.json_flag
def command(game: str, language: str | None, out: Path | None, force: bool, as_json: bool, **flags: Any) -> int:
    """Write a program that the judge accepts, from the rules alone.

    \b
    Examples:
      perfectplay export my_rules.py > solution.cpp
      perfectplay export my_rules.py --out solution.py --time-limit 1
      perfectplay export permutation
    """
    language = language or ("python" if out and out.suffix.lower() == ".py" else "cpp")
    if out and out.suffix.lower() == (".py" if language == "cpp" else ".cpp"):
        raise InputError(f"--language {language} does not go with the name {out}")
    if out:
        _require_room(out, Path(game), force)
    with results_alone():
        result = export(game, options=shared.options_from(language=language, **flags))
    source = getattr(result, language)
    if source and out:
        _save(out, source)
    if as_json:
        say_json(result)
    elif out:
        say_lines(export_lines(result))
    else:
        write(source or "")
        say_aside(export_lines(result))
    return 0 if result else 1


def _require_room(out: Path, rules_file: Path, force: bool) -> None:
    """Before the work, not a minute later."""
    if out.is_dir() or not out.absolute().parent.is_dir():
        raise InputError(f"cannot write {out}: {'it is a folder' if out.is_dir() else 'its folder does not exist'}")
    if out.is_file() and rules_file.is_file() and out.samefile(rules_file):
        raise InputError(f"{out} is the rules file. Choose another name for the program")
    if out.is_file() and not force and SIGNATURE.encode() not in out.read_bytes().partition(b"\n")[0]:
        raise InputError(f"{out} exists, and export did not write it. Choose another name, or add --force")


def _save(out: Path, source: str) -> None:
    try:
        out.write_text(source, encoding="utf-8")
    except OSError as error:
        write(source)
        raise InputError(f"cannot write {out}: {error.strerror}. The program is printed above") from None
