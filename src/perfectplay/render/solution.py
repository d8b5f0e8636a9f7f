"""A Solution as text."""

from collections.abc import Sequence

from perfectplay.formats.display import write_state
from perfectplay.formats.output_format import OutputFormat
from perfectplay.model.game import Game
from perfectplay.model.move import Move, Position, answer_text
from perfectplay.model.results import Advice, Solution
from perfectplay.model.wording import plural
from perfectplay.render.phrases import headline, known_by, worth
from perfectplay.render.text import LabelledLine, Lines


def solution_lines(solution: Solution, game: Game) -> Lines:
    yield headline(solution.answer, game.rules.question)
    if game.rules.say and (said := OutputFormat(game.rules.say).spelled(solution.answer)) != answer_text(
        solution.answer
    ):
        yield LabelledLine("Judge", said)
    yield LabelledLine("Why", solution.reason)
    if move := solution.best_move:
        is_losing = {solution.answer, move.player} == {"P1", "P2"}
        yield LabelledLine("Best move", f"{move.name} (every move loses)" if is_losing else move.name)
    elif solution.method == "formula" and not game.rules.expert:
        yield LabelledLine("Best move", "not known from a formula; --search finds it")
    if solution.grundy is not None:
        yield LabelledLine("Grundy", str(solution.grundy))
    yield LabelledLine("Known by", known_by(solution.method, solution.bounded, solution.trusted, solution.positions))
    if solution.moves is not None:
        yield from _move_lines(solution.moves, solution.moves_cut)
    if solution.line is not None:
        yield from best_game_lines(solution.line, solution.line_end, game, more="--limit N")


def _move_lines(moves: Sequence[Advice], is_cut: bool) -> Lines:
    yield "Moves:" if moves else LabelledLine("Moves", "none")
    width = max((len(advice.name) for advice in moves), default=0)
    for advice in moves:
        yield f"    {'*' if advice.best else ' '} {advice.name:<{width}}  {worth(advice)}"
    if is_cut:
        yield f"      The list is cut after {plural(len(moves), 'move')}; --limit N shows more."


def best_game_lines(line: Sequence[Advice], end: str | None, game: Game, more: str) -> Lines:
    """Lists the moves of a best game. `more` names what shows the rest of a line that is cut."""
    yield "Best game:"
    width = max((len(advice.name) for advice in line), default=0)
    for number, advice in enumerate(line, 1):
        state = write_state(game, _position_after(advice))
        result = "" if advice.name == f"to {state}" else f"  -> {state}"
        gain = f"  ({advice.gain:+})" if advice.gain else ""
        yield f"{number:>4}. {advice.player}  {advice.name:<{width}}{result}{gain}".rstrip()
    if end == "settled":
        yield "      The score is settled: with best play it stays as it is."
    elif end == "endless":
        yield "      A position, or the stand-in that bound gives it, has come round again: play goes on for ever."
    elif end == "cut":
        yield f"      The line is cut after {plural(len(line), 'move')}; {more} shows more."
    else:
        yield f"      {_game_over(line, game)}"


def _position_after(advice: Advice) -> Position:
    return Position(None, 1 if advice.player == "P1" else 2).after(Move(advice.state, again=advice.again))


def _game_over(line: Sequence[Advice], game: Game) -> str:
    if line and game.rules.scoring:
        final = _position_after(line[-1])
        if points := game.outcome(final):
            return f"The game is over, and its outcome gives P{final.player} {points:+}."
    return "The game is over."
