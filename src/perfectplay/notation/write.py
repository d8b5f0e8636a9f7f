"""Writing values so that they can be typed back."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from perfectplay.rules.errors import InputError, brief
from perfectplay.rules.game import Game
from perfectplay.rules.move import Answer, State
from perfectplay.rules.record import Rules
from perfectplay.rules.results import plain


def write_value(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, tuple) and len(value) > 1 and all(type(item) is int for item in value):
        return ",".join(map(str, value))
    return json.dumps(plain(value), separators=(",", ":"), ensure_ascii=False)


def case_words(rules: Rules, case: Mapping[str, Any]) -> list[str]:
    """A case as the words of a command."""
    return [
        f"{name}={write_value(value)}"
        for name, value in case.items()
        if rules.arguments[name].required or value != rules.arguments[name].default
    ]


def write_case(rules: Rules, case: Mapping[str, Any]) -> str:
    return " ".join(case_words(rules, case))


def write_state(game: Game, state: State) -> str:
    """A state for people, cut if it is long."""
    fields = game.fields(state)
    shown: str | None = game.expert("show", fields)
    if shown is not None:
        return shown
    if game.width == 1:
        return short(state)
    return " ".join(f"{name}={short(value, ',')}" for name, value in zip(game.rules.fields, fields, strict=True))


def short(value: Any, separator: str = " ", most: int = 40) -> str:
    if isinstance(value, tuple) and value and all(type(item) is int for item in value[:most]):
        rest = f" ... ({len(value):,} values)" if len(value) > most else ""
        return separator.join(brief(item) for item in value[:most]) + rest
    return value if isinstance(value, str) and 0 < len(value) <= 200 else brief(value, 200)


class Voice:
    """The judge's words for the answers, and the prefix of each line."""

    def __init__(self, say: Sequence[str] | str | None = None, prefix: str = "") -> None:
        words = [word.strip() for word in (say.split(",") if isinstance(say, str) else say or ())]
        if say is not None and (len(words) not in (2, 3) or not all(words)):
            raise InputError(f"--say takes the words for P1, P2 and perhaps a draw, as First,Second; not {say!r}")
        self.words: dict[Answer, str] = dict(zip(("P1", "P2", "draw"), words, strict=False))
        self.prefix = prefix

    def lines(self, answers: Sequence[Answer], first: int = 1) -> str:
        """One line an answer; `first` is the number of the first case."""
        if not answers:
            return ""
        words: Iterable[Any] = answers
        if self.words or not isinstance(answers[0], str):
            spoken = {answer: self.words.get(answer) or str(answer) for answer in set(answers)}
            words = map(spoken.__getitem__, answers)
        if self.prefix:
            pieces = self.prefix.split("{case}")
            return "".join([f"{str(case).join(pieces)}{word}\n" for case, word in enumerate(words, first)])
        return "\n".join(words) + "\n"
