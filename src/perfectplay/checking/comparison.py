"""The hunt for a counterexample: every small input in order, then random larger ones, shrunk."""

import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random

from perfectplay.cases.source import Cases, size_of
from perfectplay.checking.brute_force import BruteForce
from perfectplay.checking.findings import Claim, Counterexample, Solved
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case

BLOCK_SECONDS = 0.2
LARGEST_BLOCK = 2000
GIVE_UP = 5
"""After this many unfinished inputs in a row, the rest are taken to be beyond search too."""


class Comparison:
    def __init__(
        self, cases: Cases, truth: BruteForce, claim: Claim, work: int, progress: Callable[[str], None] | None
    ):
        self.cases, self.truth, self.claim, self.work, self.progress = cases, truth, claim, work, progress
        self.checked = self.random = self.unfinished = self.largest = 0
        self.exhaustive_size: int | None = None
        self.complete = False
        """Whether there is no valid input left."""
        self._seen: set[tuple[object, ...]] = set()

    def exhaustively(self, deadline: float, most: int) -> Counterexample | None:
        sizes: list[int] = []
        first_gap, passed = sys.maxsize, -1

        def solved() -> Iterator[Solved | None]:
            nonlocal first_gap, passed
            in_a_row = 0
            for size, case in self.cases.in_order():
                answer = self._answer(case, self.work)
                in_a_row = in_a_row + 1 if answer is None else 0
                if in_a_row == GIVE_UP:
                    return
                if answer is None:
                    first_gap = min(first_gap, size)
                else:
                    sizes.append(size)
                yield None if answer is None else (case, answer)
            self.complete, passed = self.cases.exhausted, self.cases.passed

        found = self._judged(solved(), deadline, most)
        if self.checked:
            size = sizes[self.checked - 1]
            whole = min(first_gap - 1, size - (passed < size or bool(found)))
            self.exhaustive_size = whole if whole >= sizes[0] else None
            return found and replace(found, smallest=size <= first_gap and not found.after)
        return found

    def randomly(self, deadline: float, most: int, rng: Random) -> Counterexample | None:
        before = self.checked
        drawn = larger_cases(self.cases, rng, lambda case: self._answer(case, self.work // 25), self._seen)
        found = self._judged(drawn, deadline, most)
        self.random = self.checked - before
        return found

    def shrunk(self, found: Counterexample, deadline: float) -> Counterexample:
        """The first of its smaller neighbours that also fails, again and again."""
        while not found.after:
            neighbours = sorted(self.cases.smaller(found.inputs), key=size_of)
            solved = ((case, self.truth.answer(case, self.work)) for case in neighbours)
            counts = self.checked, self.unfinished
            smaller = self._judged((None if a is None else (case, a) for case, a in solved), deadline, sys.maxsize)
            self.checked, self.unfinished = counts
            if smaller is None or smaller.after:
                break
            found = smaller
        return found

    def _answer(self, case: Case, work: int) -> Answer | None:
        self._seen.add(tuple(case.values()))
        self.unfinished += 1  # First, so that an input which the clock cuts short is counted too.
        answer = self.truth.answer(case, work)
        self.unfinished -= answer is not None
        return answer

    def _judged(self, solved: Iterator[Solved | None], deadline: float, most: int) -> Counterexample | None:
        """Hand the claim blocks that grow for as long as it is quick, until `most` inputs have been tried."""
        size, going, tried = 1, True, 0
        block: list[Solved] = []

        def fill() -> None:
            nonlocal going, tried
            pause = min(deadline - 0.02, time.monotonic() + BLOCK_SECONDS)
            for one in solved:
                tried += 1
                block.extend([one] if one else [])
                if len(block) == size or tried == most or time.monotonic() > pause:
                    going = tried < most and time.monotonic() < deadline - 0.02
                    return
            going = False

        while going and most:
            block.clear()
            going = self.truth.until(deadline, fill) and going
            began = time.monotonic()
            failure = self.claim.first_failure(block)
            self.checked += failure[0] + 1 if failure else len(block)
            if failure:
                return failure[1]
            if self.cases.derived or self.cases.rules.expert:  # A user's `cases` has sizes of its own.
                self.largest = max([self.largest, *(size_of(case) for case, _ in block[-200:])])
            quick = time.monotonic() - began < BLOCK_SECONDS
            size = min(2 * size, LARGEST_BLOCK) if quick else max(2, size)
            if self.progress:
                self.progress(f"checked {self.checked:,} inputs")
        return None


def larger_cases(
    cases: Cases, rng: Random, answer: Callable[[Case], Answer | None], seen: set[tuple[object, ...]]
) -> Iterator[Solved | None]:
    """Random cases, as large as search can finish: sizes creep up while it does, and fall back when not."""
    size, misses, unfinished, finished = 4.0, 0, 0, 0
    while misses < 300 and unfinished < 2 * GIVE_UP + finished // 50:
        case = cases.random(rng, rng.randint(int(size * 0.6), int(size)))
        if case is None or tuple(case.values()) in seen:
            misses += 1
            size = (
                min(10**18, size * (1.1 if cases.derived else 1.03)) if case else max(4.0, size * rng.uniform(0.5, 1.6))
            )
            continue
        seen.add(tuple(case.values()))
        found, misses = answer(case), 0
        unfinished, finished = unfinished + (found is None), finished + (found is not None)
        size = max(4.0, size * 0.75) if found is None else min(10**18, size * 1.01)
        yield None if found is None else (case, found)
