"""Results as HTML for Jupyter: a picture, and what the command line says."""

from collections.abc import Iterable
from html import escape

from perfectplay.model.findings import Check, Guess, Proof
from perfectplay.model.game import Game
from perfectplay.model.results import Solution
from perfectplay.model.rules import Case, Rules
from perfectplay.model.table import Table
from perfectplay.render.check import check_lines
from perfectplay.render.guess import guess_lines
from perfectplay.render.phrases import ENDS, headline
from perfectplay.render.proof import proof_lines
from perfectplay.render.solution import solution_lines
from perfectplay.render.table import table_lines
from perfectplay.render.text import LabelledLine, as_text
from perfectplay.render.views import input_svg, table_svg, view_svg
from perfectplay.solving.match import Match

LISTED_MOVES, LISTED_CASES, LOSING_BOARDS = 20, 40, 6
MARKED_MOVES = 200
FOLDED_AT = 110


def as_html(result: object, rules: Rules, case: Case, small_table: Table | None) -> str | None:
    match result:
        case Solution():
            return _html([input_svg(rules, case)], solution_lines(result, Game(rules, case)))
        case Table():
            drawn = table_svg(result)
            return _html(
                [drawn] if drawn else [], table_lines(result, rules, bool(drawn or not result.answers), LISTED_CASES)
            )
        case Match():
            return _of_a_match(result)
        case Guess():
            return _html(
                _small_inputs(rules, case, small_table) if small_table else [], guess_lines(result, rules, case)
            )
        case Check() | Proof():
            lines = proof_lines(result, rules) if isinstance(result, Proof) else check_lines(result, rules, case, False)
            return _html([input_svg(rules, result.counterexample.inputs)] if result.counterexample else [], lines)
    return None


def _small_inputs(rules: Rules, given: Case, small: Table) -> list[str]:
    """Draws what a formula has to explain: the table of small inputs, or else the first ones that P1 loses."""
    drawn = table_svg(small)
    return [drawn] if drawn else [input_svg(rules, given | case) for case in small.losing(LOSING_BOARDS)]


def _of_a_match(match: Match) -> str:
    view, moves = match.view, match.moves(MARKED_MOVES)
    drawn = view_svg(view, [(one, view.pieces(one)) for one in moves.values()], len(moves) == MARKED_MOVES)
    if end := match.end:
        return _html([drawn], [f"{ENDS[end]} {view.why_ended(end)} {headline(match.answer)}"])
    listed = [f"{text:>4}  {advice.name}" for text, advice in list(moves.items())[:LISTED_MOVES]]
    if len(moves) > LISTED_MOVES:
        listed.append("     ...")
    status = f"{match.player} to move. With best play: {headline(match.answer)}"
    return _html([drawn], [status, *listed])


def _html(pictures: Iterable[str], lines: Iterable[str | LabelledLine]) -> str:
    words = "\n".join(as_text(line, FOLDED_AT) for line in lines)
    return f"<div>{' '.join(pictures)}<pre>{escape(words)}</pre></div>"
