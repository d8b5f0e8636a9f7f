"""The answer to whatever the rules ask, from a solver."""

import math

from perfectplay.model.errors import RulesError
from perfectplay.model.move import Answer, Position, backed_up
from perfectplay.model.rules import OWN_POINTS
from perfectplay.model.wording import brief
from perfectplay.search.solver import Solver


def searched_answer(solver: Solver, start: Position) -> Answer:
    """Answers the question in ASK, whatever `answer` hook there is. A length needs a `measured` solver."""
    game, ask = solver.game, solver.game.rules.ask
    value = solver.value(start)
    if game.rules.scoring and not solver.has_a_score(start):
        why = "the points swing up and down for ever, so the game has no score"
        raise RulesError(f"{game.rules.hooks['moves'].place}: from {brief(start.state)}, {why}.")
    if ask == "moves":
        turn = game.turn(start)
        return (
            0 if isinstance(turn, int) else sum(backed_up(move, solver.value(start.after(move))) > 0 for move in turn)
        )
    if ask == "length":
        distance = solver.distance(start)
        return game.answer(value) if distance is None else distance
    if ask in OWN_POINTS and abs(value) != math.inf:
        first, second = _own_points(solver, start, value)
        answers: dict[str, Answer] = {"first": first, "second": second, "both": (first, second)}
        return answers[ask]
    return game.answer(value)


def _own_points(solver: Solver, start: Position, margin: int) -> tuple[int, int]:
    """Derives each player's points from the margin. Only one may score, or all games must have one total."""
    scorers, total = _survey(solver, start)
    if 2 not in scorers:
        return margin, 0
    if 1 not in scorers:
        return 0, -margin
    if total is None:
        why = "not every game has the same total"
    elif solver.cyclic and not _can_end_with_best_play(solver, start):
        why = "best play never ends, and leaves points untaken"
    else:
        return (total + margin) // 2, (total - margin) // 2
    rules = solver.game.rules
    raise RulesError(
        f'{rules.name}: ASK is "{rules.ask}", but from {brief(start.state)} both players score and {why}, '
        "so the most points and the best margin may differ. Give points only to the player in question."
    )


def _can_end_with_best_play(solver: Solver, start: Position) -> bool:
    game = solver.game
    reached, seen = [start], {start}
    for position in reached:
        turn, value = game.turn(position), solver.value(position)
        if isinstance(turn, int):
            return True
        for move in turn:
            after = game.bounded(position.after(move))
            if after not in seen and backed_up(move, solver.value(after)) == value:
                seen.add(after)
                reached.append(after)
    return False


def _survey(solver: Solver, start: Position) -> tuple[set[int], int | None]:
    """Finds who scores in any game, and the total that all games end with, if they do and no endless one has more."""
    game = solver.game
    scorers: set[int] = set()
    totals: set[int] = set()
    so_far = {(game.key(start), start.player): 0}
    waiting = [(start, 0)]
    is_uneven = False
    while waiting and not (len(scorers) == 2 and (is_uneven or len(totals) > 1)):
        position, total = waiting.pop()
        turn = game.turn(position)
        if isinstance(turn, int):
            totals.add(total + turn)
            scorers |= {position.player} if turn else set()
            continue
        for move in turn:
            if move.gain:
                scorers.add(position.player)
            after = game.bounded(position.after(move))
            key = game.key(after), after.player
            if key not in so_far:
                so_far[key] = total + move.gain
                waiting.append((after, total + move.gain))
            is_uneven = is_uneven or so_far[key] != total + move.gain
    has_one_total = len(totals) == 1 and not is_uneven and (not solver.cyclic or max(so_far.values()) <= min(totals))
    return scorers, min(totals) if has_one_total else None
