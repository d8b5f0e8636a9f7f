"""Results in words, the same in the terminal and on the page."""

from collections.abc import Iterable

from perfectplay.model.move import Answer
from perfectplay.model.results import Advice
from perfectplay.model.wording import plural

ENDS = {"over": "Game over.", "settled": "The score is settled.", "endless": "Play goes round for ever."}
ON_STAND_INS = "on the stand-in states that bound gives"


def headline(answer: Answer, ask: str = "score") -> str:
    if isinstance(answer, int):
        return f"P1 has {plural(answer, 'winning move')}." if ask == "moves" else f"The score is {answer}."
    return "It is a draw." if answer == "draw" else f"{answer} wins."


def worth(advice: Advice) -> str:
    """What a move leads to, in its maker's terms."""
    if isinstance(advice.answer, int):
        return f"score {advice.answer}"
    word = "draws" if advice.answer == "draw" else "wins" if advice.answer == advice.player else "loses"
    return f"{word} in {plural(advice.distance, 'move')}" if advice.distance else word


def known_by(method: str, bounded: bool, positions: int = 0) -> str:
    if method == "formula":
        return method
    searched = f"complete search of {plural(positions, 'position')}" if positions else "complete search"
    return f"{searched}, {ON_STAND_INS}" if bounded else searched


def counted(counts: Iterable[tuple[Answer, int]]) -> str:
    return ", ".join(f"{answer}: {count:,}" for answer, count in counts)
