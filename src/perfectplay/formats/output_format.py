"""A judge's output format: writing answers in it, and reading them from a program or a file."""

import math
import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Any

from perfectplay.model.errors import InputError
from perfectplay.model.game import free_answer
from perfectplay.model.move import TOLERANCE, Answer
from perfectplay.model.rules import Rules
from perfectplay.shapes.numerals import INTEGER, integer

_USUAL = {"P1": ("p1", "first", "alice"), "P2": ("p2", "second", "bob"), "draw": ("draw", "tie")}
_TRUTHS: dict[str, Answer] = {"true": "P1", "false": "P2"}
_USUAL_PREFIX = r"(?:case\s*#?\s*[0-9]+\s*:)?"
_WORD = re.compile(r"\s*(\S+)")
_DECIMAL = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")


class OutputFormat:
    """The judge's words for P1, P2 and perhaps a draw, and the prefix of each line."""

    def __init__(self, say: Sequence[str] | str | None = None, prefix: str = "") -> None:
        spellings = [" ".join(word.split()) for word in (say.split(",") if isinstance(say, str) else say or ())]
        if say is not None and (len(spellings) not in (2, 3) or not all(spellings) or len(set(spellings)) == 1):
            raise InputError(f"the judge's words must be for P1, P2 and perhaps a draw, as First,Second; not {say!r}")
        self.spellings: dict[Answer, str] = dict(zip(_USUAL, spellings, strict=False))
        self.prefix = prefix
        self._meanings: dict[str, Answer] = {}
        for answer, usual in _USUAL.items():
            if answer not in self.spellings:
                self._meanings |= dict.fromkeys(usual, answer)
        for spelling in (str.lower, str):  # An exact word wins; and of two answers with one word, the first.
            self._meanings |= {spelling(word): answer for answer, word in reversed(self.spellings.items())}

    @classmethod
    def of(cls, rules: Rules, say: Sequence[str] | str | None, prefix: str) -> "OutputFormat":
        """Returns the rules' own format, with any `say` or `prefix` that is given in its place."""
        return cls(rules.say if say is None else say, prefix or rules.prefix)

    def for_functions(self) -> "OutputFormat":
        """Returns the format of what a function returns: it has no prefix, and a truth value says whether P1 wins."""
        say = [word.lower() if word.lower() in _TRUTHS else word for word in self.spellings.values()]
        words = OutputFormat(say or None)
        words._meanings = _TRUTHS | words._meanings
        return words

    @property
    def for_winners(self) -> dict[str, str]:
        return {winner: self.spelled(winner) for winner in _USUAL}

    def spelled(self, answer: Answer) -> str:
        if isinstance(answer, tuple):
            return " ".join(map(self.spelled, answer))
        return self.spellings.get(answer) or str(answer)

    def lines(self, answers: Sequence[Answer], first: int = 1) -> str:
        """Writes one line for each answer. `first` is the number of the first case."""
        if not answers:
            return ""
        spellings: Iterable[Any] = answers
        written = {answer: self.spelled(answer) for answer in set(answers)}
        if any(word != answer for answer, word in written.items()):
            spellings = map(written.__getitem__, answers)
        if self.prefix:
            pieces = self.prefix.split("{case}")
            return "".join([f"{str(case).join(pieces)}{word}\n" for case, word in enumerate(spellings, first)])
        return "\n".join(spellings) + "\n"

    def split(self, text: str, count: int, rules: Rules, expected: Sequence[Answer] = ()) -> tuple[list[str], str]:
        """The first `count` answers of an output, without their prefix, and the text after them.

        An answer of several words is a line, where there is a line for each. Else it is as long as the `expected` one.
        """
        prefix = _with_any_spacing(self.prefix).replace(re.escape("{case}"), "[0-9]+") or _USUAL_PREFIX
        phrases = sorted((word for word in self.spellings.values() if " " in word), key=len, reverse=True)
        answer = "|".join([*map(_with_any_spacing, phrases), r"\S+"])
        pattern = re.compile(rf"\s*(?>{prefix})\s*({answer})", re.IGNORECASE)
        lines = text.strip().split("\n") if count > 1 else [text]
        if rules.has_free_answers and (len(lines) == count or not expected):
            found_lines = [re.match(rf"\s*{prefix}(.*)", line, re.IGNORECASE | re.DOTALL) for line in lines[:count]]
            said = [" ".join(found[1].split()) for found in takewhile(bool, found_lines) if found]
            return said, "\n".join(lines[len(said) :]).strip()
        spellings: list[str] = []
        at = 0
        while len(spellings) < count and (found := pattern.match(text, at)):
            word, at = " ".join(found[1].split()), found.end()
            width = len(self.spelled(expected[len(spellings)]).split()) if rules.has_free_answers else 0
            while len(word.split()) < width and (more := _WORD.match(text, at)):
                word, at = f"{word} {more[1]}", more.end()
            spellings.append(word)
        return spellings, text[at:].strip()

    def read(self, word: str, rules: Rules) -> Answer | None:
        """Returns the answer that a judge's word stands for, or None."""
        if rules.has_free_answers:
            parts = [self._read_part(part) for part in word.split()]
            return free_answer(parts[0] if len(parts) == 1 else parts)
        if rules.asks_winner:
            return self._meanings.get(word) or self._meanings.get(word.lower())
        if INTEGER.match(word):
            return integer(word)
        infinite = (winner for winner in ("P1", "P2") if rules.scoring and self.spelled(winner).lower() == word.lower())
        return next(infinite, None)

    def same(self, one: Answer, other: Answer) -> bool:
        """Whether the judge cannot tell two answers apart."""
        if isinstance(one, str | int) and self.spelled(one) == self.spelled(other):
            return True
        if one in _USUAL and other in _USUAL:
            return False
        return outputs_agree(self.spelled(one).lower(), self.spelled(other).lower())

    def _read_part(self, word: str) -> Answer:
        if INTEGER.match(word):
            return integer(word)
        if _DECIMAL.fullmatch(word):
            return float(word)
        return self._meanings.get(word) or self._meanings.get(word.lower()) or word


def outputs_agree(one: str, other: str) -> bool:
    """Whether two outputs agree: words and whole numbers exactly, and fractions as closely as judges usually ask."""
    ones, others = one.split(), other.split()
    return ones == others or (len(ones) == len(others) and all(map(_are_close, ones, others)))


def _are_close(one: str, other: str) -> bool:
    if one == other or (INTEGER.match(one) and INTEGER.match(other)):
        return one == other
    are_numbers = _DECIMAL.fullmatch(one) and _DECIMAL.fullmatch(other)
    return bool(are_numbers) and math.isclose(float(one), float(other), rel_tol=TOLERANCE, abs_tol=TOLERANCE)


def _with_any_spacing(text: str) -> str:
    return r"\s*".join(map(re.escape, text.split()))
