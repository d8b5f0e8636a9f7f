"""perfectplay guess"""

from typing import Any

import click

from perfectplay.api.describe import find_rules
from perfectplay.api.guess import SECONDS, guess
from perfectplay.cli import shared
from perfectplay.cli.terminal import note, say, say_field, say_json
from perfectplay.model.wording import plural
from perfectplay.notation.values import read_words
from perfectplay.notation.write import write_value


@shared.game_command("guess", "[NAME=VALUE]...")
@click.option("--grundy", is_flag=True, help="Find a formula for the Grundy value.")
@click.option("--only", type=click.Choice(["python", "cpp"]), help="Print that source alone, ready to save.")
@click.option("--seconds", type=float, metavar="S", help=f"The whole budget [{SECONDS}].")
@shared.seed_flag
@shared.size_limits
@shared.json_flag
def command(game: str, words: tuple[str, ...], only: str | None, as_json: bool, **flags: Any) -> int:
    """Find a formula from the rules alone.

    \b
    Examples:
      perfectplay guess wythoff
      perfectplay guess kayles --grundy
      perfectplay guess my_rules.py k=3
      perfectplay guess my_rules.py --only cpp > formula.cpp
    """
    rules = find_rules(game)
    given = read_words(rules, words)
    result = guess(rules, options=shared.options_from(**flags), **given)
    if as_json:
        say_json(result)
    elif only:
        say(getattr(result, only).rstrip()) if result else note(f"no formula found. {result.words}")
    elif result:
        say_field("Rule", result.words)
        tested = f"{plural(result.tested, 'other input')}, up to size {result.largest_size:,}"
        say_field("Known by", f"fitted to {plural(result.fitted, 'input')} and tested on {tested}; not proved")
        if result.bounded:
            say_field("Search", "on the stand-in states that bound gives")
        say(f"\n# Python\n{result.python}\n// C++\n{result.cpp}".rstrip())
    else:
        say(f"No formula found. {result.words}")
        if result.losing:
            varied = [name for name in result.losing[0] if name not in given and rules.arguments[name].required]
            shown = [" ".join(write_value(case[name]) for name in varied or case) for case in result.losing]
            say_field("Losing", f"{' '.join(varied)} = " + ("; " if varied[1:] else "  ").join(shown))
        for pattern in result.patterns:
            say_field("Pattern", pattern)
    return 0 if result else 1
