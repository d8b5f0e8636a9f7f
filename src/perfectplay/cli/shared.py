"""What the commands have in common: their arguments, their flags and their words for results."""

import re
import sys
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import Any, TypeVar

import click

from perfectplay.api.options import Options
from perfectplay.cli.terminal import note, progress, results_alone, say
from perfectplay.model.budget import MAX_MEMORY, MAX_POSITIONS, SECONDS
from perfectplay.model.game import Game
from perfectplay.model.move import Move, Position
from perfectplay.model.results import Advice
from perfectplay.model.wording import plural, suggest
from perfectplay.notation.write import write_state

Function = TypeVar("Function", bound=Callable[..., Any])


class GameCommand(click.Command):
    """A command whose values may start with a minus sign."""

    ignore_unknown_options = True

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = [option for option in self.get_params(ctx) if isinstance(option, click.Option)]
        takes_value = {name: not option.is_flag for option in options for name in option.opts}
        skip = False
        for word in args[: args.index("--")] if "--" in args else args:
            flag = word.partition("=")[0]
            if not skip and re.match(r"--?[A-Za-z]", word) and flag not in takes_value:
                ctx.fail(f"there is no option {flag}.{suggest(flag, takes_value)}")
            skip = not skip and takes_value.get(word, False)
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with results_alone() if ctx.params.get("as_json") else nullcontext():
            return super().invoke(ctx)


def game_command(name: str, values: str) -> Callable[[Callable[..., Any]], click.Command]:
    def decorate(function: Callable[..., Any]) -> click.Command:
        function = click.argument("game")(click.argument("words", nargs=-1, metavar=values)(function))
        return click.command(name, cls=GameCommand)(function)

    return decorate


def flags(*decorators: Callable[[Any], Any]) -> Callable[[Function], Function]:
    def decorate(function: Function) -> Function:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


json_flag = flags(click.option("--json", "as_json", is_flag=True, help="Print JSON."))
voice_flags = flags(
    click.option("--say", metavar="WORDS", help="The judge's words for P1, P2 and perhaps a draw: First,Second."),
    click.option("--prefix", default="", metavar="TEXT", help="What starts each answer: 'Case #{case}: '."),
)
layout_flag = flags(click.option("--layout", metavar="LAYOUT", help="A judge's layout, such as 'T n values[n]'."))
seed_flag = flags(click.option("--seed", type=int, metavar="N", help="The seed of the random inputs [0]."))
timeout_flag = flags(click.option("--timeout", type=float, metavar="S", help="When a run counts as a hang [2]."))
search_flag = flags(click.option("--search", is_flag=True, help="Ignore the formula, and search."))
size_limits = flags(
    click.option("--max-positions", type=int, metavar="N", help=f"Give up past N positions [{MAX_POSITIONS:,}]."),
    click.option("--max-memory", type=int, metavar="MB", help=f"Give up past this much memory [{MAX_MEMORY}]."),
    click.option("--compile", is_flag=True, help="Run integer rules as machine code (needs the extra fast)."),
)
search_limits = flags(
    click.option("--seconds", type=float, metavar="S", help=f"Give up a search after S seconds [{SECONDS}]."),
    size_limits,
)


def options_from(**given: Any) -> Options:
    return Options(**given, note=note, progress=progress.show if sys.stderr.isatty() else None)


def say_line(line: Sequence[Advice], end: str | None, game: Game, more: str = "--limit N") -> None:
    width = max((len(advice.name) for advice in line), default=0)
    for number, advice in enumerate(line, 1):
        state = write_state(game, advice.state)
        result = "" if advice.name == f"to {state}" else f"  -> {state}"
        gain = f"  ({advice.gain:+})" if advice.gain else ""
        say(f"{number:>4}. {advice.player}  {advice.name:<{width}}{result}{gain}".rstrip())
    over = "The game is over."
    if line and end == "over" and game.rules.scoring:
        last = line[-1]
        final = Position(None, 1 if last.player == "P1" else 2).after(Move(last.state, again=last.again))
        if points := game.outcome(final):
            over = f"The game is over, and its outcome gives P{final.player} {points:+}."
    endings = {
        "over": over,
        "settled": "The score is settled: with best play it stays as it is.",
        "endless": "A position, or the stand-in that bound gives it, has come round again: play goes on for ever.",
        "cut": f"The line is cut after {plural(len(line), 'move')}; {more} shows more.",
    }
    say(f"      {endings[end or 'over']}")
