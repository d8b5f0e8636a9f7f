"""Showing why a counterexample's answer is what it is."""

from dataclasses import replace

from perfectplay.formats.display import case_tokens, command_line
from perfectplay.model.budget import Budget
from perfectplay.model.errors import LimitError
from perfectplay.model.findings import Counterexample
from perfectplay.model.game import Game
from perfectplay.model.rules import Rules
from perfectplay.solving.approach import Approach
from perfectplay.solving.details import Details
from perfectplay.solving.solution import find_solution

SHOWN_MOVES = 20


def with_replay(rules: Rules, found: Counterexample, seconds: float) -> Counterexample:
    """Adds to a counterexample the line of play that shows the truth, and a command that replays it."""
    if found.states:  # A shortcut is at fault, and search would rely on it.
        return found
    if rules.origin:
        words = ["solve", rules.origin, *case_tokens(rules, found.inputs), "--search", "--line"]
        found = replace(found, replay=command_line(words))
    game, budget = Game(rules, found.inputs), Budget(seconds=max(1, seconds / 3))
    details = Details(line=True, limit=SHOWN_MOVES)
    try:
        solution = budget.run(lambda: find_solution(game, found.inputs, budget, Approach(search=True), details))
    except LimitError:
        return found
    return replace(found, line=solution.line, line_end=solution.line_end)
