"""Telling the inputs that are merely too large for search from those whose loss selects the evidence."""

from itertools import islice
from typing import Any

from perfectplay.formats.display import write_case
from perfectplay.model.errors import RulesError
from perfectplay.model.game import Game
from perfectplay.model.rules import Case, Rules
from perfectplay.shapes.unknown import cells

SMALL_INPUTS, LARGER_INPUTS = 300, 30
"""An input is small if under SMALL_INPUTS solved ones are as small, and LARGER_INPUTS are larger."""
LONG_LINE, MOST_MOVES = 400, 30
LARGEST_INPUT, MOST_CELLS = 10**4, 40
"""The largest input that is tested for infinite play. From a larger one, a finite line may be long."""
GROWN = 3
"""How many times the size of its input a state must reach for play to seem infinite."""


def is_small(size: int, solved_sizes: list[int]) -> bool:
    larger = sum(other > size for other in solved_sizes)
    return len(solved_sizes) - larger < SMALL_INPUTS and larger >= LARGER_INPUTS


def unfinished_gap(rules: Rules, case: Case) -> str:
    start = f"Search did not finish {write_case(rules, case)}"
    if not seems_infinite(rules, case):
        return f"{start}, though it finished larger inputs. Play from it seems finite, so more --seconds may help."
    advice = "its `bound` does not stop that" if "bound" in rules.hooks else "a `bound` in the rules would help"
    return f"{start}. Play from it seems infinite, and {advice}."


def seems_infinite(rules: Rules, case: Case) -> bool:
    """Whether a line of play that always takes the largest new state goes on and on, and grows all the way."""
    if rules.size_of(case) > LARGEST_INPUT or cells(tuple(case.values())) > MOST_CELLS:
        return False
    game, sizes = Game(rules, case), list[int]()
    try:
        position = game.start(case)
        seen = {position}
        for _ in range(LONG_LINE):
            turn = game.turn(position)
            later = () if isinstance(turn, int) else (game.bounded(position.after(one)) for one in turn)
            new = [one for one in islice(later, MOST_MOVES) if one not in seen]
            if not new:
                return False
            position = max(new, key=lambda one: _size(one.state))
            seen.add(position)
            sizes.append(_size(position.state))
            if sizes[-1] > 2**LONG_LINE:
                return True
    except RulesError:
        return False
    return max(sizes[-2:]) > max(GROWN * rules.size_of(case), *sizes[: LONG_LINE // 2])


def _size(state: Any) -> int:
    if isinstance(state, tuple | frozenset):
        return len(state) + sum(map(_size, state))
    return abs(state) if isinstance(state, int) else len(state) if isinstance(state, str) else 0
