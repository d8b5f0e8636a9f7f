"""The command `perfectplay solve`."""

from typing import Any

import click

from perfectplay.api.find import find_rules
from perfectplay.api.solve import solve
from perfectplay.cli.shared import game_command, json_flag, options_from, search_flag, search_limits
from perfectplay.cli.terminal import say, say_json, say_lines
from perfectplay.formats.values import read_tokens
from perfectplay.model.game import Game
from perfectplay.model.move import answer_text
from perfectplay.render.solution import solution_lines


@game_command("solve", "[VALUES]... [NAME=VALUE]...")
@click.option("--line", is_flag=True, help="Show a whole best game.")
@click.option("--moves", is_flag=True, help="Show every move with its value.")
@click.option("--limit", type=int, metavar="N", help="Cut --line or --moves after N moves [200, 10,000].")
@click.option("-q", "--quiet", is_flag=True, help="Print the answer alone; with --grundy, that value.")
@json_flag
@click.option("--grundy", is_flag=True, help="Also give the Grundy value.")
@search_flag
@search_limits
def command(game: str, tokens: tuple[str, ...], quiet: bool, as_json: bool, **flags: Any) -> None:
    """Who wins with best play, why, and a best move.

    \b
    Examples:
      perfectplay solve permutation 1 1 1 1 1
      perfectplay solve palindrome abcbc --line
      perfectplay solve reduction 1,4,5,2 a=2 b=3 --moves
      perfectplay solve my_rules.py 20 k=4 --grundy
    """
    rules = find_rules(game)
    case = rules.complete(read_tokens(rules, tokens, is_whole=True))
    solution = solve(rules, options=options_from(**flags), **case)
    if as_json:
        say_json(solution)
    elif quiet:
        say(answer_text(solution.answer) if solution.grundy is None else solution.grundy)
    else:
        say_lines(solution_lines(solution, Game(rules, case)))
