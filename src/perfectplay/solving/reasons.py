"""Why a searched answer holds, in words."""

import math

from perfectplay.model.move import Position, State
from perfectplay.model.results import Solution
from perfectplay.model.wording import plural
from perfectplay.search.solver import Solver

LISTED_PARTS = 12


def searched_reason(solver: Solver, start: Position, solution: Solution) -> str:
    game = solver.game
    value, rank = solver.worth(start)
    if game.rules.ask == "moves":
        return "A first move wins if it leaves P2 a lost position."
    if solution.best_move is None:
        ended = game.outcome(start) is not None
        return "The game is over before it starts." if ended else "P1 has no legal move."
    if abs(value) == math.inf:
        winner = game.answer(value)
        how = "keep play going" if game.rules.endless == winner else "go round a cycle that gains"
        return f"{winner} can {how} for ever, so the score has no limit."
    if game.rules.scoring:
        return f"P1 can make sure of a margin of {value}, and P2 can hold it to that."
    if "parts" in game.rules.hooks:
        return _by_grundy_values(solver, start.state)
    if value == 0:
        return "Neither player can force a win" + (", and play may go on for ever." if solver.cyclic else ".")
    if solver.cyclic and rank is None:
        return f"Play need never end, and endless play goes to {game.answer(value)}."
    length = f" Best play lasts {plural(solution.distance, 'move')}." if solution.distance else ""
    if value > 0:
        return f"P1 has a move after which every reply of P2 loses.{length}"
    return f"Whatever P1 plays, P2 has a winning reply.{length}"


def _by_grundy_values(solver: Solver, state: State) -> str:
    whole = solver.grundy(state)
    reason = f"The Grundy value is {whole}, and " + ("a move makes it 0." if whole else "no move keeps it 0.")
    values = [solver.grundy(part) for part in solver.game.parts(state)]
    if 1 < len(values) <= LISTED_PARTS:
        return f"The parts have Grundy values {', '.join(map(str, values))}. {reason}"
    return reason
