"""perfectplay play"""

from contextlib import suppress
from typing import Any

import click

from perfectplay.api.describe import describe, find_rules
from perfectplay.api.play import Match, play
from perfectplay.cli.shared import game_command, options_from, search_flag, search_limits
from perfectplay.cli.terminal import progress, say
from perfectplay.model.errors import InputError
from perfectplay.model.rules import Rules
from perfectplay.notation.values import read_words
from perfectplay.notation.write import short
from perfectplay.render.phrases import ENDS, headline, worth

SHOWN_MOVES = 20
_SIDES = {"p1": "P1", "1": "P1", "first": "P1", "p2": "P2", "2": "P2", "second": "P2"}


@game_command("play", "[VALUES]... [NAME=VALUE]...")
@click.option("--as", "side", type=click.Choice(list(_SIDES), False), default="p1", metavar="P1|P2", help="Your side.")
@click.option("--seed", type=int, help="Deal the same position every time.")
@search_flag
@search_limits
def command(game: str, words: tuple[str, ...], side: str, **flags: Any) -> None:
    """Play against perfect play. With no position, one is dealt.

    \b
    Examples:
      perfectplay play palindrome
      perfectplay play permutation 1 1 2 2 --as P2
    """
    rules = find_rules(game)
    match = play(rules, options=options_from(**flags), **read_words(rules, words))
    you = _SIDES[side]
    answer = match.answer
    say(describe(rules).summary or rules.name)
    if match.inputs:
        say("Start: " + " ".join(f"{name}={short(value, ',')}" for name, value in match.inputs.items()))
    say(f"You are {you}. With best play: {headline(answer)}")
    how = rules.expert.prompt if rules.expert and rules.expert.prompt else "the number of a move"
    say(f"Type {how}; or hint, moves, undo, quit.")
    with suppress(KeyboardInterrupt, EOFError):
        while not match.end:
            if match.player != you:
                say(f"{match.player} plays: {match.reply().name}")
            elif not _ask(match, rules, you):
                return
        _say_end(match, you)
        return
    say()


def _ask(match: Match, rules: Rules, you: str) -> bool:
    """Take one turn from the person; False if they leave."""
    say(f"\nPosition: {match}" + (f"   (score {match.score})" if rules.scoring else ""))
    choices = match.choices(SHOWN_MOVES + 1)
    for text, name in list(choices.items())[:SHOWN_MOVES]:
        say(f"  {text:>{max(map(len, choices))}}  {name}")
    if len(choices) > SHOWN_MOVES:
        say("  ... type moves for the rest")
    while True:
        progress.clear()
        text = input(f"{you}> ").strip()
        try:
            if text.lower() in ("quit", "exit") or (text == "q" and not any(c[0] == "q" for c in choices)):
                return False
            if text.lower() in ("hint", "?"):
                hint = match.hint()
                say(f"Hint: {hint.name} ({worth(hint)})")
            elif text.lower() in ("moves", "help"):
                say("\n".join(f"  {typed}  {name}" for typed, name in match.choices().items()))
            elif text.lower() == "undo":
                if not any(advice.player == you for advice in match.history):
                    raise InputError("you have made no move to take back")
                while match.undo().player != you:
                    pass
                return True
            elif text:
                match.move(text)
                return True
        except InputError as error:
            say(f"Not possible: {error}")


def _say_end(match: Match, you: str) -> None:
    answer = match.answer
    yours = "" if answer not in ("P1", "P2") else " You win." if answer == you else " You lose."
    say(f"\nPosition: {match}\n{ENDS[match.end or 'over']} {headline(answer)}{yours}")
