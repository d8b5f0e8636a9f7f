"""Results in words, the same in the terminal and on the page."""

from collections.abc import Iterable, Sequence

from perfectplay.model.game import WINNERS
from perfectplay.model.move import Answer, answer_text
from perfectplay.model.results import Advice
from perfectplay.model.wording import plural

ENDS = {"over": "Game over.", "settled": "The score is settled.", "endless": "Play goes round for ever."}
ON_STAND_INS = "on the stand-in states that bound gives"


def headline(answer: Answer, question: str = "score") -> str:
    if question == "answer":
        return f"The answer is {answer_text(answer)}."
    if isinstance(answer, tuple):
        return f"P1 scores {answer[0]}, and P2 scores {answer[1]}."
    if answer in ("P1", "P2", "draw"):
        return "It is a draw." if answer == "draw" else f"{answer} wins."
    if isinstance(answer, int) and question in ("moves", "length"):
        return (
            f"P1 has {plural(answer, 'winning move')}."
            if question == "moves"
            else f"Play lasts {plural(answer, 'move')}."
        )
    scorer = {"first": "P1", "second": "P2"}.get(question)
    return f"{scorer} scores {answer}." if scorer else f"The score is {answer}."


def worth(advice: Advice) -> str:
    """What a move leads to, in its maker's terms."""
    if advice.answer not in WINNERS.values():
        return f"score {advice.answer}"
    word = "draws" if advice.answer == "draw" else "wins" if advice.answer == advice.player else "loses"
    return f"{word} in {plural(advice.distance, 'move')}" if advice.distance else word


def known_by(method: str, bounded: bool, trusted: Sequence[str], positions: int = 0) -> str:
    if method == "formula":
        return "formula, taken on trust beyond what plain search can confirm" if trusted else method
    searched = f"complete search of {plural(positions, 'position')}" if positions else "complete search"
    if names := [name for name in trusted if name != "bound"]:
        searched += f", trusting {' and '.join(names)}"
    return f"{searched}, {ON_STAND_INS}" if bounded else searched


def on_one_line(answer: Answer) -> str:
    text = answer_text(answer)
    return text if text.isprintable() else repr(text)


def counted(counts: Iterable[tuple[Answer, int]]) -> str:
    return ", ".join(f"{on_one_line(answer)}: {count:,}" for answer, count in counts)
