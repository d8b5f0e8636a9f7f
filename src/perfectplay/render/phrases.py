"""Results in words, the same in the terminal and on the page."""

from perfectplay.model.move import Answer
from perfectplay.model.results import Advice
from perfectplay.model.wording import plural

ENDS = {"over": "Game over.", "settled": "The score is settled.", "endless": "Play goes round for ever."}


def headline(answer: Answer, ask: str = "score") -> str:
    if isinstance(answer, int):
        return f"P1 has {plural(answer, 'winning move')}." if ask == "moves" else f"The score is {answer}."
    return "It is a draw." if answer == "draw" else f"{answer} wins."


def worth(advice: Advice) -> str:
    """What a move leads to, in its maker's terms."""
    if isinstance(advice.answer, int):
        return f"score {advice.answer}"
    word = "draws" if advice.answer == "draw" else "wins" if advice.answer == advice.player else "loses"
    return word + (f" in {plural(advice.distance, 'move')}" if advice.distance else "")


def known_by(method: str, bounded: bool, positions: int = 0) -> str:
    if method == "formula":
        return method
    searched = f"complete search of {plural(positions, 'position')}" if positions else "complete search"
    return searched + ", on the stand-in states that bound gives" * bounded
