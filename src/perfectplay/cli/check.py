"""The command `perfectplay check`."""

from pathlib import Path
from typing import Any

import click

from perfectplay.api.check import check
from perfectplay.api.find import find_rules
from perfectplay.cli import shared
from perfectplay.cli.output import require_room, save
from perfectplay.cli.terminal import say_json, say_lines
from perfectplay.formats.values import read_tokens
from perfectplay.model.errors import InputError
from perfectplay.render.check import check_lines
from perfectplay.testing.stages import SECONDS

STATUS = {"agrees": 0, "refuted": 1, "unknown": 3}


@shared.game_command("check", "[NAME=VALUE]...")
@click.option("--formula", metavar="EXPR", help="A Python expression over the inputs and parameters.")
@click.option("--run", metavar="COMMAND", help="A program that reads the game's layout. No shell is involved.")
@click.option("--source", metavar="FILE", help="A solution to compile and run, in any language that export writes.")
@click.option("--function", metavar="NAME", help="Call this function or method of --source, and not its main.")
@click.option("--samples", metavar="FILE.in", help="Check the rules against FILE.ans or FILE.out.")
@click.option("--picture", type=click.Path(path_type=Path), metavar="FILE.svg", help="Draw the counterexample.")
@shared.force_flag
@shared.layout_flag
@shared.word_flags
@click.option("--seconds", type=float, metavar="S", help=f"The whole budget [{SECONDS}].")
@click.option("--max-cases", type=int, metavar="N", help="Stop after N inputs, instead of by the clock.")
@shared.timeout_flag
@shared.seed_flag
@shared.size_limits
@shared.json_flag
def command(
    game: str,
    tokens: tuple[str, ...],
    formula: str | None,
    picture: Path | None,
    force: bool,
    as_json: bool,
    **flags: Any,
) -> int:
    """Find the smallest input on which a formula or a program is wrong.

    \b
    Examples:
      perfectplay check my_rules.py
      perfectplay check nim --formula 'sum(heaps) % 2'
      perfectplay check permutation --source solution.cpp
      perfectplay check palindrome --source Solution.java --function canWin
      perfectplay check permutation --run ./solution
      perfectplay check my_rules.py --samples sample.in --say Alice,Bob
    """
    rules = find_rules(game)
    given = read_tokens(rules, tokens)
    if picture and picture.suffix.lower() != ".svg":
        raise InputError(f"--picture writes SVG, so its name must end in .svg, not {picture}")
    if picture:
        require_room(picture, force, game)
    result = check(rules, formula, options=shared.options_from(**flags), **given)
    if as_json:
        say_json(result)
    else:
        say_lines(check_lines(result, rules, given, of_samples=flags["samples"] is not None))
    if picture and result.counterexample:
        from perfectplay.render.views import input_svg

        save(picture, input_svg(rules, result.counterexample.inputs), force, game)
    return STATUS[result.verdict]
