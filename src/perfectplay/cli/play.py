"""The command `perfectplay play`."""

from typing import Any

import click

from perfectplay.api.describe import describe
from perfectplay.api.find import find_rules
from perfectplay.api.play import play
from perfectplay.cli.shared import game_command, options_from, search_flag, search_limits
from perfectplay.cli.terminal import progress, require_input, say, say_lines
from perfectplay.formats.values import read_tokens
from perfectplay.model.errors import InputError
from perfectplay.model.rules import Rules
from perfectplay.render.match import choice_lines, closing_lines, hint_line, opening_lines, turn_lines
from perfectplay.solving.match import Match

_SIDES = {"p1": "P1", "1": "P1", "first": "P1", "p2": "P2", "2": "P2", "second": "P2"}


@game_command("play", "[VALUES]... [NAME=VALUE]...")
@click.option("--as", "side", type=click.Choice(list(_SIDES), False), default="p1", metavar="P1|P2", help="Your side.")
@click.option("--seed", type=int, help="Deal the same position every time.")
@search_flag
@search_limits
def command(game: str, tokens: tuple[str, ...], side: str, **flags: Any) -> None:
    """Play against perfect play. With no position, one is dealt.

    \b
    Examples:
      perfectplay play palindrome
      perfectplay play permutation 1 1 2 2 --as P2
    """
    require_input()
    rules = find_rules(game)
    match = play(rules, options=options_from(**flags), **read_tokens(rules, tokens, is_whole=True))
    you = _SIDES[side]
    say_lines(opening_lines(match, describe(rules).summary, rules, you))
    try:
        while not match.end:
            if match.player != you:
                say(f"{match.player} plays: {match.reply().name}")
            elif not _take_turn(match, rules, you):
                return
        say_lines(closing_lines(match, you))
    except (KeyboardInterrupt, EOFError):
        say()


def _take_turn(match: Match, rules: Rules, you: str) -> bool:
    """Asks the person for a move. Returns False if they leave."""
    say_lines(turn_lines(match, rules))
    while True:
        progress.clear()
        text = input(f"{you}> ").strip()
        word = text.lower()
        try:
            if word in ("quit", "exit") or (text == "q" and not any(move[0] == "q" for move in match.choices())):
                return False
            if word in ("hint", "?"):
                say(hint_line(match.hint()))
            elif word in ("moves", "help"):
                say_lines(choice_lines(match))
            elif word == "undo":
                _take_back(match, you)
                return True
            elif text:
                match.move(text)
                return True
        except InputError as error:
            say(f"Not possible: {error}")


def _take_back(match: Match, you: str) -> None:
    """Takes back the person's latest move, with the replies to it."""
    if not any(advice.player == you for advice in match.history):
        raise InputError("you have made no move to take back")
    while match.undo().player != you:
        pass
