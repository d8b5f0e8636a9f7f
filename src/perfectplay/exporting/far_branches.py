"""Parts of the rules that run on none of the inputs that search has solved."""

import dis
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice, pairwise
from random import Random
from types import CodeType, FrameType
from typing import Any, NamedTuple

from perfectplay.model.budget import Budget
from perfectplay.model.errors import PerfectPlayError, RulesError
from perfectplay.model.faults import place
from perfectplay.model.game import Game
from perfectplay.model.move import Move, Position
from perfectplay.model.rules import Case, Rules

MOST_STEPS = 30_000
"""Of Python, for one case."""
FIRST_CASES, FIRST_STEPS = 3, 1_000_000
"""The first solved cases may take more, so as to fill a cache and to reach an ending that is far off."""
MOVES = 200
"""So many of each position are made."""
LARGE_CASES = 12
PASSES = 20
"""Over the solved cases, each with other moves, for as long as some part has not run."""


class Piece(NamedTuple):
    """Of the source. The compiler may make several instructions of one."""

    line: int
    span: dis.Positions | None
    is_a_value: bool
    """Whether it reads a name or a constant other than None."""


class _Enough(BaseException):
    """Not an Exception, so that the rules let it through."""


def far_branch(rules: Rules, solved: Sequence[Case], largest: Sequence[Case], seconds: float) -> str | None:
    """The place of the first one. Nothing is known of the game beyond it."""
    rules, rng, began = rules.without("canonical", "parts", "bound"), Random(0), time.monotonic()
    wanted: set[Piece] = set()
    seen: set[Piece] = set()

    def pieces_run(case: Case, steps: int) -> set[Piece]:
        run = _run_by(rules, case, rng, steps, seconds / 2)
        codes = (code for code in {code for code, _ in run} if not _keeps_a_table(code, rules))
        wanted.update(*map(_values_in, codes))
        return {_pieces_of(code)[offset] for code, offset in run}

    rules.caches.clear()
    for case in largest[:LARGE_CASES]:
        if time.monotonic() < began + seconds / 2:
            wanted.update(pieces_run(case, MOST_STEPS))
    rules.caches.clear()
    for number, case in enumerate(list(solved) * PASSES):
        if (seen and wanted <= seen) or time.monotonic() > began + 4 * seconds:
            break
        seen |= pieces_run(case, FIRST_STEPS if number < FIRST_CASES else MOST_STEPS)
    lines = [piece.line for piece in wanted - seen]
    return place(rules.hooks["moves"].file, min(lines)) if lines else None


@lru_cache(maxsize=256)
def _pieces_of(code: CodeType) -> dict[int, Piece]:
    """By offset."""
    pieces = {}
    for one in dis.Bytecode(code):
        is_a_value = one.opname.startswith(("LOAD_", "RETURN_CONST")) and one.argval is not None
        pieces[one.offset] = Piece((one.positions and one.positions.lineno) or 0, one.positions, is_a_value)
    return pieces


@lru_cache(maxsize=256)
def _values_in(code: CodeType) -> set[Piece]:
    """A guard that only raises, or returns an empty tuple, has none that counts."""
    pieces, in_guards = _pieces_of(code), {0}
    empty: set[Piece] = set()
    for before, one in pairwise(dis.Bytecode(code)):
        if one.opname == "RAISE_VARARGS" and one.positions:
            in_guards.update(range(one.positions.lineno or 0, (one.positions.end_lineno or 0) + 1))
        if one.opname in ("RETURN_VALUE", "RETURN_CONST"):
            empty.update(pieces[part.offset] for part in (before, one) if part.argval == ())
    return {piece for piece in pieces.values() if piece.is_a_value and piece.line not in in_guards} - empty


def _keeps_a_table(code: CodeType, rules: Rules) -> bool:
    """In a global, which search has filled by now. What fills it does not run again."""
    scope = rules.hooks["moves"].scope
    has_a_table = any(isinstance(scope.get(name), dict | list) for name in code.co_names)
    return has_a_table and any(one.opname == "STORE_SUBSCR" for one in dis.Bytecode(code))


def _run_by(rules: Rules, case: Case, rng: Random, most_steps: int, seconds: float) -> set[tuple[CodeType, int]]:
    """The instructions of the rules file that one game of random moves runs."""
    run: set[tuple[CodeType, int]] = set()
    steps, file = 0, rules.hooks["moves"].file

    def trace(frame: FrameType, event: str, _: object) -> Any:
        nonlocal steps
        if frame.f_code.co_filename != file:
            return None
        frame.f_trace_opcodes = True
        steps += 1
        if steps > most_steps:
            raise _Enough
        if event in ("line", "opcode") and frame.f_lineno:
            run.add((frame.f_code, frame.f_lasti))
        return trace

    def play() -> None:
        game, before = Game(rules, case), sys.gettrace()
        sys._getframe().f_trace_opcodes = True  # Python 3.12 traces none unless a frame asks beforehand.
        sys.settrace(trace)
        try:
            position = game.start(case)
            while True:
                moves = _first_moves(game, position)
                if rules.partisan:  # Rules often spell out both sides of an ending that only one player can meet.
                    with suppress(RulesError):
                        _first_moves(game, position._replace(player=3 - position.player))
                if not moves:
                    return
                position = position.after(rng.choice(moves))
        finally:
            sys.settrace(before)

    with suppress(PerfectPlayError, _Enough):
        Budget(seconds=seconds).run(play)
    return run


def _first_moves(game: Game, position: Position) -> list[Move]:
    turn = game.turn(position)
    return [] if isinstance(turn, int) else list(islice(turn, MOVES))
