"""A board as SVG. Each piece is a group with `data-piece`, for the page to make a button of."""

import math
from collections.abc import Mapping
from itertools import combinations
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from perfectplay.model.board import EMPTY, TOKEN, WALL, Board, Caption, GridPanel, Network, Panel, Row, piece
from perfectplay.render.placing import Point, placed
from perfectplay.render.svg import ACCENT, EDGE, INK, OUTCOMES, PAPER, TILE, WASH, element, picture, text, text_width

WIDTH = 600
MARGIN, GAP = 14, 8
CELL, RADIUS, EDGE_LENGTH = 48, 18, 76
STONES_ACROSS, MOST_STONES, STONE = 4, 24, 12
MOST_VERTICES = 80
BOLD = 1.15
"""How many times as wide bold digits are as plain ones."""
_HALO: dict[str, Any] = {"stroke": PAPER, "stroke_width": 4, "paint_order": "stroke", "font_weight": 600}
Size = tuple[float, float]


LEAST_APART = 2.6 * RADIUS
"""How near the centres of two vertices may come, for a graph to fit a narrow screen."""


class Mark(NamedTuple):
    """What the best move on a piece is worth."""

    sign: str
    winner: str | None


def board_svg(board: Board, first: Board = (), marks: Mapping[str, Mark] = {}, width: int = WIDTH) -> str:
    """Draws a board. Vertices stay where the `first` board has them."""
    whole, top, drawn = Element("g"), float(MARGIN), []
    for number, panel in enumerate(board):
        group = element(whole, "g")
        frame = first[number] if number < len(first) else None
        across, down = _PanelPainter(group, number, marks, width - 2 * MARGIN).of(panel, frame)
        if panel.name and len(board) > 1:
            text(group, panel.name, across / 2, -14, 13, "quiet")
            top += 22
        drawn.append((group, across, top))
        top += down + MARGIN
    widest = max([across for _, across, _ in drawn] + [100]) + 2 * MARGIN
    for group, across, at in drawn:
        group.set("transform", f"translate({(widest - across) / 2:.0f} {at:.0f})")
    return picture(whole, math.ceil(widest), math.ceil(top), "The board")


class _PanelPainter:
    """Draws one panel. Each method draws from (0, 0), and returns the size of what it drew."""

    def __init__(self, group: Element, number: int, marks: Mapping[str, Mark], width: int) -> None:
        self._group, self._number, self._marks, self._width = group, number, marks, width

    def of(self, panel: Panel, frame: Panel | None) -> Size:
        if isinstance(panel, Row):
            return self._row(panel) if panel.items else self._caption("nothing is left")
        if isinstance(panel, GridPanel):
            return self._cells(panel)
        if isinstance(panel, Caption):
            return self._caption(panel.text)
        if not 0 < len(panel.vertices) <= MOST_VERTICES:
            return self._caption(" ".join(f"{u}-{v}" for u, v in panel.edges) or "no edge is left")
        is_within = isinstance(frame, Network) and set(panel.vertices) <= set(frame.vertices)
        is_kept = is_within and panel.kind != "unnumbered tree"
        return self._network(panel, placed(frame if is_kept and isinstance(frame, Network) else panel))

    def _piece(self, label: str, *place: object) -> Element:
        return element(self._group, "g", "piece", data_piece=piece(self._number, *place), aria_label=label)

    def _mark(self, group: Element, x: float, y: float) -> None:
        """Draws the badge that says what the best move on a piece is worth. A long one grows to the left."""
        if mark := self._marks.get(group.attrib["data-piece"]):
            fill, ink = OUTCOMES.get(mark.winner or "", (WASH, INK))
            badge, half = element(group, "g", "mark"), max(9, text_width(mark.sign, 11) / 2 + 4)
            x -= half - 9
            element(badge, "rect", x=x - half, y=y - 9, width=2 * half, height=18, rx=9, fill=fill, stroke=EDGE)
            text(badge, mark.sign, x, y, 11, "", fill=ink)

    def _caption(self, caption: str) -> Size:
        most = int(self._width / text_width("x", 17))
        lines = [line[at : at + most] for line in caption.split("\n") for at in range(0, len(line) or 1, most)]
        for number, line in enumerate(lines):
            written = text(self._group, line, 0, 12 + 24 * number, 17, text_anchor="start", font_family="monospace")
            written.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
        return text_width(max(lines, key=len), 17), 24 * len(lines)

    def _row(self, row: Row) -> Size:
        labels = row.labels or tuple(map(str, range(1, len(row.items) + 1)))
        widths = [BOLD * text_width(item, 20) + 16 for item in row.items] + [text_width(label, 13) for label in labels]
        wide = max(*widths, {"heaps": 64, "cards": 46, "letters": 42}[row.kind])
        counts = [int(item) if row.kind == "heaps" and item.isdigit() and len(item) < 3 else 0 for item in row.items]
        counts = [count if count <= MOST_STONES else 0 for count in counts]
        pile = STONE * math.ceil(max(counts) / STONES_ACROSS)
        tall = {"heaps": 44 + pile, "cards": 60, "letters": 46}[row.kind]
        across = max(1, int((self._width + GAP) // (wide + GAP)))
        noun = {"heaps": "heap", "cards": "card", "letters": "letter"}[row.kind]
        for at, (item, label) in enumerate(zip(row.items, labels, strict=True)):
            x, y = at % across * (wide + GAP), at // across * (tall + 30)
            group = self._piece(f"{label if row.labels else f'{noun} {label}'}: {item}", at)
            fill = WASH if row.kind == "heaps" else TILE
            element(group, "rect", f"face {row.kind}", x=x, y=y, width=wide, height=tall, rx=8, fill=fill, stroke=EDGE)
            for stone in range(counts[at]):
                left, up = (stone % STONES_ACROSS - (STONES_ACROSS - 1) / 2) * STONE, stone // STONES_ACROSS * STONE
                element(group, "circle", "token", cx=x + wide / 2 + left, cy=y + tall - 42 - up, r=5, fill=ACCENT)
            text(group, item, x + wide / 2, y + (tall - 20 if row.kind == "heaps" else tall / 2), 20, font_weight=600)
            text(group, label, x + wide / 2, y + tall + 12, 13, "quiet")
            self._mark(group, x + wide - 4, y + 2)
        return min(across, len(labels)) * (wide + GAP) - GAP, math.ceil(len(labels) / across) * (tall + 30) - 8

    def _cells(self, grid: GridPanel) -> Size:
        columns = max(map(len, grid.rows), default=0)
        longest = max((cell for row in grid.rows for cell in row), key=len, default="")
        side = max(
            min(CELL * 1.5 if columns <= 4 else CELL, self._width / (columns + 1)), 26, text_width(longest, 15) + 8
        )
        for x in range(columns):
            text(self._group, str(x + grid.first), 22 + (x + 0.5) * side, 7, 12, "quiet")
        for y, row in enumerate(grid.rows):
            text(self._group, str(y + grid.first), 8, 18 + (y + 0.5) * side, 12, "quiet")
            for x, cell in enumerate(row):
                if cell.strip() or (y, x) in grid.marks:
                    self._cell(grid, y, x, (22 + x * side, 18 + y * side), side)
        return 44 + columns * side, 18 + len(grid.rows) * side

    def _cell(self, grid: GridPanel, y: int, x: int, corner: Point, side: float) -> None:
        cell, mark, (left, top) = grid.rows[y][x], grid.marks.get((y, x)), corner
        content = mark or ("empty" if cell == EMPTY else cell)
        group = self._piece(f"row {y + grid.first}, column {x + grid.first}: {content}", y, x)
        kind, fill = ("face wall", EDGE) if cell == WALL else ("face", PAPER)
        element(group, "rect", kind, x=left, y=top, width=side, height=side, fill=fill, stroke=EDGE)
        middle = left + side / 2, top + side / 2
        if mark:
            element(group, "circle", "token", cx=middle[0], cy=middle[1], r=side * 0.38, fill=ACCENT)
            if mark != TOKEN:
                text(group, mark if len(mark) <= 2 else mark[0], *middle, side * 0.36, "on-token")
        elif cell != EMPTY:
            text(group, cell, *middle, min(side * 0.55, 1.4 * side / len(cell)), font_weight=600)
        self._mark(group, left + side - 11, top + 11)

    def _network(self, network: Network, units: dict[Any, Point]) -> Size:
        left, top = (min(point[axis] for point in units.values()) for axis in (0, 1))
        span = max(x for x, _ in units.values()) - left
        nearest = min((math.dist(*pair) for pair in combinations(units.values(), 2)), default=1)
        least = min(0.8 * EDGE_LENGTH, LEAST_APART / (nearest or 1))
        scale = max(least, min(EDGE_LENGTH, (self._width - 4 * RADIUS) / (span or 1)))
        points = {
            one: (2 * RADIUS + (x - left) * scale, 2 * RADIUS + (y - top) * scale) for one, (x, y) in units.items()
        }
        for edge in network.edges:
            self._edge(network, edge, points)
        for vertex in network.vertices:
            (x, y), mark = points[vertex], network.marks.get(vertex)
            group = self._piece(f"vertex {vertex}{f': {mark}' if mark else ''}", vertex)
            kind, fill = ("face token", ACCENT) if mark else ("face", PAPER)
            element(group, "circle", kind, cx=x, cy=y, r=RADIUS, fill=fill, stroke=EDGE, stroke_width=1.5)
            if network.kind != "unnumbered tree":
                text(group, str(vertex), x, y, 16, "on-token" if mark else "ink", font_weight=600)
            if mark:
                text(group, mark, x, y - RADIUS - 10, 13, "ink halo", **_HALO)
            self._mark(group, x + RADIUS, y + RADIUS - 6)
        return max(x for x, _ in points.values()) + 2 * RADIUS, max(y for _, y in points.values()) + 1.5 * RADIUS

    def _edge(self, network: Network, edge: tuple[int, int], points: dict[Any, Point]) -> None:
        tail, head = (complex(*points[vertex]) for vertex in edge)
        along = (head - tail) / (abs(head - tail) or 1)
        if network.kind == "digraph" and edge[::-1] in network.edges:
            tail, head = tail + 5j * along, head + 5j * along
        sign = "to" if network.kind == "digraph" else "and"
        group = self._piece(f"edge {edge[0]} {sign} {edge[1]}", *network.edge_key(edge))
        element(
            group,
            "polygon",
            "grip",
            points=_corners(*(end + side * 8j * along for end, side in ((tail, 1), (head, 1), (head, -1), (tail, -1)))),
            fill="transparent",
        )
        element(
            group, "line", "link", x1=tail.real, y1=tail.imag, x2=head.real, y2=head.imag, stroke=EDGE, stroke_width=2
        )
        if network.kind == "digraph":
            tip = head - RADIUS * along
            element(
                group,
                "polygon",
                "arrow",
                points=_corners(tip, tip - (11 + 5j) * along, tip - (11 - 5j) * along),
                fill=EDGE,
            )
        if label := network.labels.get(edge):
            beside = (tail + head) / 2 + 11j * along
            text(group, label, beside.real, beside.imag, 13, "ink halo", **_HALO)
        self._mark(group, (tail + head).real / 2, (tail + head).imag / 2)


def _corners(*points: complex) -> str:
    return " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)
