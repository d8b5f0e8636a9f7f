"""What the commands have in common: their arguments and their flags."""

import re
import sys
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, TypeVar

import click

from perfectplay.api.options import Options
from perfectplay.cli.terminal import note, progress, results_alone
from perfectplay.model.budget import MAX_MEMORY, MAX_POSITIONS, SECONDS
from perfectplay.model.wording import suggest

Function = TypeVar("Function", bound=Callable[..., Any])


class GameCommand(click.Command):
    """A command whose values may start with a minus sign."""

    ignore_unknown_options = True

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = [option for option in self.get_params(ctx) if isinstance(option, click.Option)]
        takes_value = {name: not option.is_flag for option in options for name in option.opts + option.secondary_opts}
        skip = False
        for token in args[: args.index("--")] if "--" in args else args:
            flag = token.partition("=")[0]
            if not skip and re.match(r"--?[A-Za-z]", token) and flag not in takes_value:
                ctx.fail(f"there is no option {flag}.{suggest(flag, takes_value)}")
            skip = not skip and takes_value.get(token, False)
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with results_alone() if ctx.params.get("as_json") else nullcontext():
            return super().invoke(ctx)


def game_command(name: str, values: str) -> Callable[[Callable[..., Any]], click.Command]:
    def decorate(function: Callable[..., Any]) -> click.Command:
        function = click.argument("game")(click.argument("tokens", nargs=-1, metavar=values)(function))
        return click.command(name, cls=GameCommand)(function)

    return decorate


def flags(*decorators: Callable[[Any], Any]) -> Callable[[Function], Function]:
    def decorate(function: Function) -> Function:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


json_flag = flags(click.option("--json", "as_json", is_flag=True, help="Print JSON."))
word_flags = flags(
    click.option("--say", metavar="WORDS", help="The judge's words for P1, P2 and perhaps a draw: First,Second."),
    click.option("--prefix", default="", metavar="TEXT", help="What starts each answer: 'Case #{case}: '."),
)
force_flag = flags(click.option("--force", is_flag=True, help="Replace a FILE that may hold your own work."))
hint_flag = flags(
    click.option("--hint", multiple=True, metavar="EXPR", help="A Python expression that the formula may use.")
)
layout_flag = flags(click.option("--layout", metavar="LAYOUT", help="A judge's layout, such as 'T n values[n]'."))
seed_flag = flags(click.option("--seed", type=int, metavar="N", help="The seed of the random inputs [0]."))
timeout_flag = flags(click.option("--timeout", type=float, metavar="S", help="When a run counts as a hang [2]."))
search_flag = flags(click.option("--search", is_flag=True, help="Ignore the formula, and search."))
size_limits = flags(
    click.option("--max-positions", type=int, metavar="N", help=f"Give up past N positions [{MAX_POSITIONS:,}]."),
    click.option("--max-memory", type=int, metavar="MB", help=f"Give up past this much memory [{MAX_MEMORY}]."),
    click.option("--compile/--no-compile", default=None, help="Insist on native search, or forbid it [when it pays]."),
)
search_limits = flags(
    click.option("--seconds", type=float, metavar="S", help=f"Give up a search after S seconds [{SECONDS}]."),
    size_limits,
)


def options_from(**given: Any) -> Options:
    return Options(**given, note=note, progress=progress.show if sys.stderr.isatty() else None)
