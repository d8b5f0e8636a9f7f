"""Parts of the rules that run at the limits, and on none of the inputs that search has solved."""

import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from types import CodeType, FrameType
from typing import Any

from perfectplay.model.budget import Budget
from perfectplay.model.errors import PerfectPlayError
from perfectplay.model.faults import place
from perfectplay.model.game import Game
from perfectplay.model.rules import Case, Rules

MOST_STEPS = 30_000
"""Of Python, for one case."""
TURNS, MOVES = 3, 200
"""So many positions of each case are opened, and so many moves of each."""
LARGE_CASES = 12
Instruction = tuple[CodeType, int]


class _Enough(BaseException):
    """Not an Exception, so that the rules let it through."""


def far_branch(rules: Rules, solved: Sequence[Case], largest: Sequence[Case], seconds: float) -> str | None:
    """The place of the first one. Nothing is known of the game beyond it."""
    began = time.monotonic()
    unseen: dict[Instruction, int] = {}
    for case in largest[:LARGE_CASES]:
        if time.monotonic() < began + seconds / 2:
            unseen |= _run_by(rules, case, seconds / 2)
    for case in solved:
        if unseen and time.monotonic() < began + 2 * seconds:
            for instruction in _run_by(rules, case, seconds):
                unseen.pop(instruction, None)
    return place(rules.hooks["moves"].file, min(unseen.values())) if unseen else None


def _run_by(rules: Rules, case: Case, seconds: float) -> dict[Instruction, int]:
    """What the first turns run of the rules file, each with its line."""
    run: dict[Instruction, int] = {}
    steps, file = 0, rules.hooks["moves"].file

    def trace(frame: FrameType, event: str, _: object) -> Any:
        nonlocal steps
        if frame.f_code.co_filename != file:
            return None
        frame.f_trace_opcodes = True
        steps += 1
        if steps > MOST_STEPS:
            raise _Enough
        if event in ("line", "opcode") and frame.f_lineno:
            run[frame.f_code, frame.f_lasti] = frame.f_lineno
        return trace

    def play() -> None:
        game, before = Game(rules, case), sys.gettrace()
        sys._getframe().f_trace_opcodes = True  # Python 3.12 traces none unless a frame asks beforehand.
        sys.settrace(trace)
        try:
            position = game.start(case)
            for _ in range(TURNS):
                if isinstance(turn := game.turn(position), int):
                    return
                position = position.after(list(islice(turn, MOVES))[-1])
        finally:
            sys.settrace(before)

    rules.caches.clear()
    with suppress(PerfectPlayError, _Enough):
        Budget(seconds=seconds).run(play)
    return run
