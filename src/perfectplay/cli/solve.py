"""perfectplay solve"""

from typing import Any

import click

from perfectplay.api.describe import find_rules
from perfectplay.api.solve import solve
from perfectplay.cli.shared import game_command, json_flag, options_from, say_line, search_flag, search_limits
from perfectplay.cli.terminal import say, say_field, say_json
from perfectplay.model.game import Game
from perfectplay.model.wording import plural
from perfectplay.notation.values import read_words
from perfectplay.render.phrases import headline, known_by, worth


@game_command("solve", "[VALUES]... [NAME=VALUE]...")
@click.option("--line", is_flag=True, help="Show a whole best game.")
@click.option("--moves", is_flag=True, help="Show every move with its value.")
@click.option("--limit", type=int, metavar="N", help="Cut --line or --moves after N moves [200, 10,000].")
@click.option("-q", "--quiet", is_flag=True, help="Print the answer alone; with --grundy, that value.")
@json_flag
@click.option("--grundy", is_flag=True, help="Also give the Grundy value.")
@search_flag
@search_limits
def command(game: str, words: tuple[str, ...], quiet: bool, as_json: bool, **flags: Any) -> None:
    """Who wins with best play, why, and a best move.

    \b
    Examples:
      perfectplay solve permutation 1 1 1 1 1
      perfectplay solve palindrome abcbc --line
      perfectplay solve reduction 1,4,5,2 a=2 b=3 --moves
      perfectplay solve my_rules.py 20 k=4 --grundy
    """
    rules = find_rules(game)
    case = rules.complete(read_words(rules, words))
    solution = solve(rules, options=options_from(**flags), **case)
    if as_json:
        return say_json(solution)
    if quiet:
        return say(solution.answer if solution.grundy is None else solution.grundy)
    say(headline(solution.answer, rules.ask))
    say_field("Why", solution.reason)
    if solution.best_move:
        losing = {solution.answer, solution.best_move.player} == {"P1", "P2"}
        say_field("Best move", solution.best_move.name + " (every move loses)" * losing)
    elif solution.method == "formula" and not rules.expert:
        say_field("Best move", "not known from a formula; --search finds it")
    if solution.grundy is not None:
        say_field("Grundy", str(solution.grundy))
    say_field("Known by", known_by(solution.method, solution.bounded, solution.positions))
    if solution.moves is not None:
        say("Moves:" if solution.moves else "Moves:     none")
        width = max((len(advice.name) for advice in solution.moves), default=0)
        for advice in solution.moves:
            say(f"    {'*' if advice.best else ' '} {advice.name:<{width}}  {worth(advice)}")
        if solution.moves_cut:
            say(f"      The list is cut after {plural(len(solution.moves), 'move')}; --limit N shows more.")
    if solution.line is not None:
        say("Best game:")
        say_line(solution.line, solution.line_end, Game(rules, case))
    return None
