"""The command `perfectplay guess`."""

from typing import Any

import click

from perfectplay.api.find import find_rules
from perfectplay.api.guess import SECONDS, guess
from perfectplay.cli import shared
from perfectplay.cli.terminal import note, say, say_json, say_lines
from perfectplay.formats.values import read_tokens
from perfectplay.render.guess import guess_lines


@shared.game_command("guess", "[NAME=VALUE]...")
@click.option("--grundy", is_flag=True, help="Find a formula for the Grundy value.")
@shared.hint_flag
@click.option("--only", type=click.Choice(["python", "cpp"]), help="Print that source alone, ready to save.")
@click.option("--seconds", type=float, metavar="S", help=f"The whole budget [{SECONDS}].")
@shared.seed_flag
@shared.size_limits
@shared.json_flag
def command(game: str, tokens: tuple[str, ...], only: str | None, as_json: bool, **flags: Any) -> int:
    """Find a formula from the rules alone.

    \b
    Examples:
      perfectplay guess wythoff
      perfectplay guess kayles --grundy
      perfectplay guess my_rules.py k=3
      perfectplay guess my_rules.py --hint "[x % (k + 1) for x in heaps]"
      perfectplay guess my_rules.py --only cpp > formula.cpp
    """
    rules = find_rules(game)
    given = read_tokens(rules, tokens)
    result = guess(rules, options=shared.options_from(**flags), **given)
    if as_json:
        say_json(result)
    elif not only:
        say_lines(guess_lines(result, rules, given))
    elif result:
        say(getattr(result, only).rstrip())
    else:
        note(f"no formula found. {result.words}")
    return 0 if result else 1
