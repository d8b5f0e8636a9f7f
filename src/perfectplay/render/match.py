"""A Match as text, for play in a terminal."""

import textwrap
from collections.abc import Sequence

from perfectplay.formats.display import show_named
from perfectplay.model.results import Advice
from perfectplay.model.rules import Rules
from perfectplay.render.phrases import ENDS, headline, worth
from perfectplay.render.text import Lines
from perfectplay.solving.match import Match

SHOWN_MOVES = 20


def opening_lines(match: Match, summary: str, rules: Rules, you: str) -> Lines:
    answer = match.answer
    yield summary or rules.name
    if match.inputs:
        yield f"Start: {show_named(match.inputs)}"
    yield f"You are {you}. With best play: {headline(answer)}"
    how = rules.expert.prompt if rules.expert and rules.expert.prompt else "the number of a move"
    yield f"Type {how}; or hint, moves, undo, quit."


def turn_lines(match: Match, rules: Rules) -> Lines:
    yield _position(match, f"   (score {match.score})" if rules.scoring else "")
    choices = match.choices(SHOWN_MOVES + 1)
    yield from _listed(list(choices.items())[:SHOWN_MOVES])
    if len(choices) > SHOWN_MOVES:
        yield "  ... type moves for the rest"


def choice_lines(match: Match) -> Lines:
    return _listed(list(match.choices().items()))


def hint_line(hint: Advice) -> str:
    return f"Hint: {hint.name} ({worth(hint)})"


def closing_lines(match: Match, you: str) -> Lines:
    answer = match.answer
    verdict = f"{ENDS[match.end or 'over']} {headline(answer)}"
    if answer in ("P1", "P2"):
        verdict += " You win." if answer == you else " You lose."
    yield _position(match)
    yield verdict


def _position(match: Match, score: str = "") -> str:
    picture = match.picture
    return (
        f"\nPosition:{score}\n{textwrap.indent(picture, '  ')}" if "\n" in picture else f"\nPosition: {picture}{score}"
    )


def _listed(choices: Sequence[tuple[str, str]]) -> Lines:
    width = max((len(text) for text, _ in choices), default=0)
    for text, name in choices:
        yield f"  {text:>{width}}" if text == name else f"  {text:>{width}}  {name}"
