"""A program as a claim: fed in the game's layout, many cases to a process where the layout counts them."""

import os
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

from perfectplay.api.options import Command, Options
from perfectplay.checking.findings import Counterexample, Solved
from perfectplay.checking.formulas import TIMEOUT
from perfectplay.judge import process
from perfectplay.judge.layout import Layout, layout_of
from perfectplay.judge.words import JudgeWords
from perfectplay.model.errors import InputError
from perfectplay.model.rules import Rules
from perfectplay.model.wording import brief, plural

Failure = tuple[int, Counterexample]


def complete_layout(rules: Rules, options: Options, given: Mapping[str, Any]) -> Layout:
    """The layout to write cases in. It must hold whatever varies between them."""
    layout = layout_of(rules, options.layout, given)
    for name, argument in rules.arguments.items():
        if argument.required and name not in layout.names and name not in given:
            raise InputError(f"the layout {layout.text!r} leaves out {name}: add it, or fix it with {name}=VALUE")
    return layout


class ProgramClaim:
    def __init__(self, rules: Rules, command: Command, options: Options, given: Mapping[str, Any]) -> None:
        self.rules = rules
        self.words = process.split_command(command)
        self.subject = " ".join(self.words)
        self.layout = complete_layout(rules, options, given)
        self.voice = JudgeWords(options.say, options.prefix)
        self.timeout = options.timeout or TIMEOUT
        self._slowest = 0.0

    def first_failure(self, solved: Sequence[Solved]) -> Failure | None:
        if not self.layout.counted:
            return self._one_process_each(solved)
        failure = self.judge(solved) if solved else None
        if failure is None or len(solved) == 1:
            return failure
        at, found = failure
        if found.kind != "answer":
            at = self._shortest_failing(solved) - 1  # Output that was still buffered says nothing of where.
        if alone := self.judge(solved[at : at + 1]):
            return at, alone[1]
        for first in dict.fromkeys((max(0, at - 1), max(0, at - 8), 0)):
            if again := self.judge(solved[first : at + 1]):
                if again[1].kind == "hang" and self._slowest > self.timeout / 3:
                    break
                return at, self._after_others(solved[first : at + 1], *again)
        if found.kind != "hang":
            detail = f"{found.detail}; " * bool(found.detail) + "it did not fail again on the same input: it is erratic"
            return failure[0], replace(found, detail=detail, after=tuple(case for case, _ in solved[: failure[0]]))
        half = len(solved) // 2  # Merely slow.
        if earlier := self.first_failure(solved[:half]):
            return earlier
        later = self.first_failure(solved[half:])
        return later and (later[0] + half, later[1])

    def judge(self, solved: Sequence[Solved], timeout: float | None = None) -> Failure | None:
        """One run of the program on these cases."""
        text = self.layout.write([case for case, _ in solved])
        began = time.monotonic()
        ran = process.run(self.words, text, timeout or self.timeout, 2**20 + 200 * len(solved))
        words, rest = self.voice.split(ran.output, len(solved))

        def failure(at: int, got: Any, kind: str, detail: str = "") -> Failure:
            return at, Counterexample(*solved[at], got, kind, detail, stdin=text)

        if ran.kind:
            return failure(len(solved) - 1, None, ran.kind, ran.detail)
        for at, word in enumerate(words):
            got = self.voice.hear(word, self.rules)
            if got is None:
                hint = "name its words with --say" if self.rules.asks_winner else "a whole number was expected"
                return failure(at, None, "output", f"it printed {brief(word)}, which is no answer: {hint}")
            if got != solved[at][1]:
                return failure(at, got, "answer")
        if len(words) < len(solved):
            printed = f"{brief(rest)} where the prefix should be" if rest else "no answer"
            return failure(len(words), None, "output", f"it printed {printed}")
        if rest:
            return failure(len(solved) - 1, None, "output", f"it printed more than the answer: {brief(rest)}")
        self._slowest = max(self._slowest, time.monotonic() - began)
        return None

    def _one_process_each(self, solved: Sequence[Solved]) -> Failure | None:
        with ThreadPoolExecutor(min(8, 1 + (os.cpu_count() or 1))) as pool:
            try:
                for at, failure in enumerate(pool.map(self.judge, ([one] for one in solved))):
                    if failure:
                        return at, failure[1]
            finally:
                pool.shutdown(cancel_futures=True)
        return None

    def _shortest_failing(self, solved: Sequence[Solved]) -> int:
        good, bad = 0, len(solved)
        while bad - good > 1:
            middle = (good + bad) // 2
            if self.judge(solved[:middle], min(self.timeout, 0.2 + 4 * self._slowest)):
                bad = middle
            else:
                good = middle
        return bad

    def _after_others(self, solved: Sequence[Solved], at: int, found: Counterexample) -> Counterexample:
        detail = f"it passes this case alone, and fails it after {plural(at, 'other case')} in the same run: "
        detail += "state is left over between cases" + f" ({found.detail})" * bool(found.detail)
        return replace(found, detail=detail, after=tuple(case for case, _ in solved[:at]))
