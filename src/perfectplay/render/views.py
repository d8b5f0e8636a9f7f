"""Pictures of a match, of an input and of a table, the same on the page and in a notebook."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from perfectplay.formats.display import write_case
from perfectplay.model.board import Caption
from perfectplay.model.budget import Budget
from perfectplay.model.errors import LimitError
from perfectplay.model.game import Game
from perfectplay.model.move import answer_text
from perfectplay.model.results import Advice
from perfectplay.model.rules import Case, Rules
from perfectplay.model.table import Table
from perfectplay.render.board import WIDTH, Mark, board_svg
from perfectplay.render.svg import EDGE, INK, OUTCOMES, WASH, element, picture, text, text_width, winner_of
from perfectplay.solving.boards import Boards
from perfectplay.solving.view import PositionView

DRAWING_SECONDS = 2
MOST_CELLS, ACROSS = 2500, 20
KEYS = {"winner": ("P1 wins", "draw", "P2 wins"), "score": ("P1 is ahead", "level", "P2 is ahead")}


def input_svg(rules: Rules, case: Case) -> str:
    """Draws an input. It falls back to text if the moves take too long, as where a formula has answered."""
    try:
        board = Budget(seconds=DRAWING_SECONDS).run(lambda: Boards(Game(rules, case), case).first)
    except LimitError:
        board = (Caption("", write_case(rules, case)),)
    return board_svg(board)


def view_svg(
    view: PositionView, moves: Sequence[tuple[Advice, list[str]]] = (), is_cut: bool = False, width: int = WIDTH
) -> str:
    """Draws a position with the best move on each piece. If the list `is_cut`, only known best moves are marked."""
    marks: dict[str, Mark] = {}
    for advice, pieces in sorted(moves, key=lambda move: _merit(move[0])):
        if advice.best or not is_cut:
            marks |= dict.fromkeys(_marked(pieces), Mark(sign_of(advice), winner_of(advice.answer)))
    return board_svg(view.board, view.boards.first, marks, width)


def _marked(pieces: list[str]) -> list[str]:
    """Picks the pieces that carry a move's mark: its vertices if it has any, rather than its edges."""
    return [one for one in pieces if "," not in one] or pieces


def sign_of(advice: Advice) -> str:
    """Returns a sign for how a move ends for its maker, which needs no colour."""
    if advice.answer in OUTCOMES:
        return "=" if advice.answer == "draw" else "✓" if advice.answer == advice.player else "✗"
    return answer_text(advice.answer)


def _merit(advice: Advice) -> tuple[bool, float]:
    answer = advice.answer
    value = answer if isinstance(answer, int) else {"P1": 1, "P2": -1}.get(str(answer), 0)
    return advice.best, value if advice.player == "P1" else -value


def table_svg(table: Table) -> str | None:
    """Draws a table, or returns None unless it has one or two short ranges."""
    if len(table.axes) not in (1, 2) or not 0 < len(table.answers) <= MOST_CELLS:
        return None
    (down, rows), (across, columns) = next(iter(table.axes.items())), list(table.axes.items())[-1]
    is_flat, keys = len(table.axes) == 1, KEYS.get(table.holds)
    count = min(ACROSS, len(columns)) if is_flat else len(columns)
    heads = [f"+{at * columns.step}" for at in range(count)] if is_flat else list(map(str, columns))
    sides = list(map(str, rows[::count] if is_flat else rows))
    said = ["" if answer is None or table.holds == "winner" else answer_text(answer) for answer in table.answers]
    side = max(24, *(text_width(label, 11) + 6 for label in (*said, *heads)))
    whole, left, top = Element("g"), text_width(max(sides, key=len), 11) + 16, 44
    text(whole, down if is_flat else f"{down} down, {across} across", left, 12, 13, "quiet", text_anchor="start")
    for x, head in enumerate(heads):
        text(whole, head, left + (x + 0.5) * side, top - 10, 11, "quiet")
    for y, head in enumerate(sides):
        text(whole, head, left / 2, top + (y + 0.5) * 24, 11, "quiet")
    for at, answer in enumerate(table.answers):
        if answer is not None:
            fill, ink = OUTCOMES.get((winner_of(answer) if keys else "") or "", (WASH, INK))
            cell_x, cell_y = left + at % count * side, top + at // count * 24
            element(whole, "rect", x=cell_x, y=cell_y, width=side - 2, height=22, rx=3, fill=fill)
            text(whole, said[at], cell_x + side / 2 - 1, cell_y + 11, 11, "", fill=ink)
    bottom = top + 24 * len(sides) + 16
    for at, (label, (fill, _)) in enumerate(zip(keys or (), OUTCOMES.values(), strict=False)):
        element(whole, "rect", x=left + 110 * at, y=bottom - 7, width=14, height=14, rx=3, fill=fill, stroke=EDGE)
        text(whole, label, left + 110 * at + 20, bottom, 12, text_anchor="start")
    return picture(whole, round(left + max(count * side, 330) + 8), bottom + 16, "The table")
