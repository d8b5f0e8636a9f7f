"""Answers in a judge's words: writing them, and reading them from a program or a file."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from perfectplay.model.errors import InputError
from perfectplay.model.move import Answer
from perfectplay.model.rules import Rules
from perfectplay.shapes.numerals import INTEGER, integer

_USUAL = {"P1": ("p1", "first", "alice"), "P2": ("p2", "second", "bob"), "draw": ("draw", "tie")}
_USUAL_PREFIX = r"(?:case\s*#?\s*[0-9]+\s*:)?"


class JudgeWords:
    """The judge's words for P1, P2 and perhaps a draw, and the prefix of each line."""

    def __init__(self, say: Sequence[str] | str | None = None, prefix: str = "") -> None:
        words = [" ".join(word.split()) for word in (say.split(",") if isinstance(say, str) else say or ())]
        if say is not None and (len(words) not in (2, 3) or not all(words) or len(set(words)) == 1):
            raise InputError(f"--say takes the words for P1, P2 and perhaps a draw, as First,Second; not {say!r}")
        self.words: dict[Answer, str] = dict(zip(_USUAL, words, strict=False))
        self.prefix = prefix
        self._meanings: dict[str, Answer] = {}
        for answer, usual in _USUAL.items():
            if answer not in self.words:
                self._meanings |= dict.fromkeys(usual, answer)
        for spelling in (str.lower, str):  # An exact word wins; and of two answers with one word, the first.
            self._meanings |= {spelling(word): answer for answer, word in reversed(self.words.items())}

    def lines(self, answers: Sequence[Answer], first: int = 1) -> str:
        """One line an answer; `first` is the number of the first case."""
        if not answers:
            return ""
        words: Iterable[Any] = answers
        if self.words or not isinstance(answers[0], str):
            written = {answer: self.words.get(answer) or str(answer) for answer in set(answers)}
            words = map(written.__getitem__, answers)
        if self.prefix:
            pieces = self.prefix.split("{case}")
            return "".join([f"{str(case).join(pieces)}{word}\n" for case, word in enumerate(words, first)])
        return "\n".join(words) + "\n"

    def split(self, text: str, count: int) -> tuple[list[str], str]:
        """The first `count` answers of an output, as words without their prefix, and the text after them."""
        prefix = _with_any_spacing(self.prefix).replace(re.escape("{case}"), "[0-9]+") or _USUAL_PREFIX
        phrases = sorted((word for word in self.words.values() if " " in word), key=len, reverse=True)
        answer = "|".join([*map(_with_any_spacing, phrases), r"\S+"])
        pattern = re.compile(rf"\s*(?>{prefix})\s*({answer})", re.IGNORECASE)
        words: list[str] = []
        at = 0
        while len(words) < count and (found := pattern.match(text, at)):
            words.append(" ".join(found[1].split()))
            at = found.end()
        return words, text[at:].strip()

    def read(self, word: str, rules: Rules) -> Answer | None:
        """The answer that a word stands for, if any."""
        if rules.asks_winner:
            return self._meanings.get(word) or self._meanings.get(word.lower())
        return integer(word) if INTEGER.match(word) else None

    def same(self, one: Answer, other: Answer) -> bool:
        """Whether the judge cannot tell two answers apart."""
        return self.words.get(one, one) == self.words.get(other, other)


def _with_any_spacing(text: str) -> str:
    return r"\s*".join(map(re.escape, text.split()))
