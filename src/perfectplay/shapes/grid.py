"""Grids of letters: rows of equal length."""

from collections.abc import Iterator, Mapping
from itertools import product
from random import Random
from typing import Any

from perfectplay.model import annotations
from perfectplay.model.board import GridPanel
from perfectplay.model.domain import Domain, Scale, Style
from perfectplay.model.shape import Shape, ShapeOf
from perfectplay.shapes.list import List
from perfectplay.shapes.sequences import shortened
from perfectplay.shapes.string import String


class GridShape(List):
    plural_noun = "grids"
    examples = (annotations.Grid,)
    has_structure = True
    styles = tuple(Style(top=top) for top in (1, 2, 6))
    has_equal_rows = True

    def __init__(self) -> None:
        super().__init__(String())
        self.noun = "a grid"

    @classmethod
    def for_annotation(cls, annotation: object, shape_of: ShapeOf) -> Shape | None:
        return cls() if annotation is annotations.Grid else None

    @staticmethod
    def flaw(value: Any, n: Any) -> tuple[int, str] | None:
        for at, row in enumerate(value):
            if len(row) != len(value[0]):
                return at, f"row {at + 1} has the length {len(row)}, and the first has {len(value[0])}"
        return None

    def default_lengths(self, name: str) -> tuple[str, ...]:
        return f"{name}_length", f"{name}_width"

    def write_field(self, value: Any) -> str:
        text = " ".join(value)
        return text if self.read(text.split(), "") == value else self.write(value)

    def panel(self, name: str, value: Any, marks: Mapping[Any, str]) -> GridPanel:
        return GridPanel(name, tuple(tuple(map(str, row)) for row in value), marks)

    def show(self, value: Any, marks: Mapping[Any, str]) -> str:
        rows = [[marks.get((y, x), str(cell)) for x, cell in enumerate(row)] for y, row in enumerate(value)]
        width = max((len(cell) for row in rows for cell in row), default=1)
        return "\n".join(("" if width == 1 else " ").join(cell.rjust(width) for cell in row) for row in rows)

    def within(self, value: Any, domain: Domain) -> bool:
        return super().within(value, domain) and self.flaw(value, None) is None

    def of_size(self, size: int, domain: Domain) -> Iterator[Any]:
        if size == 0 and domain.length.holds(0):
            yield ()
        for height in range(max(1, domain.length.low), min(size, domain.length.high) + 1):
            if size % height == 0:
                rows = list(self.item.of_size(size // height - 1, domain.inner))
                yield from product(rows, repeat=height)

    def random(self, rng: Random, scale: Scale, domain: Domain) -> Any:
        [form] = rng.choices(("any", "sparse", "one letter", "mirrored", "chequered"), weights=(9, 6, 2, 2, 1))
        letters = domain.usual_letters or domain.letters
        common, rare = rng.choice(letters), rng.choice(letters)
        height = domain.length.clamp(self.random_length(rng, scale, domain, 0))
        width = domain.inner.length.clamp(self.random_length(rng, scale, domain, 1))
        if form == "chequered":
            return tuple(((common + rare) * (width + 1))[y % 2 :][:width] for y in range(height))
        weights = [
            rng.random() + 0.05 if form in ("any", "mirrored") else float(letter == common) for letter in letters
        ]
        rows = [rng.choices(letters, weights, k=width) for _ in range(height)]
        if form == "sparse" and height and width:
            for letter in rng.choices(letters, k=rng.randint(1, max(height, width))):
                rng.choice(rows)[rng.randrange(width)] = letter
        if form == "mirrored":
            rows = [row[: (width + 1) // 2] + row[: width // 2][::-1] for row in rows]
        for single in domain.single_letters if height and width else ():
            rows = [[common if letter == single else letter for letter in row] for row in rows]
            rng.choice(rows)[rng.randrange(width)] = single
        return tuple(map("".join, rows))

    def near(self, value: Any, rng: Random, domain: Domain) -> Any:
        if not value or not value[0]:
            return value
        y, x = rng.randrange(len(value)), rng.randrange(len(value[0]))
        return _with_cell(value, y, x, rng.choice(domain.letters.replace(value[y][x], "") or domain.letters))

    def special_values(self, value: Any, rng: Random, domain: Domain) -> Iterator[Any]:
        """Yields grids of one letter. Letters that must occur once go in the corners, or in the middle."""
        if not value or not value[0]:
            return
        bottom, right = len(value) - 1, len(value[0]) - 1
        corners = [(0, 0), (bottom, right), (0, right), (bottom, 0)]
        letters = [letter for letter in domain.usual_letters or domain.letters if letter not in domain.single_letters]
        for letter, places in product(letters[:3], (corners, [(bottom // 2, right // 2), *corners])):
            grid: Any = (letter * len(value[0]),) * len(value)
            for single, (y, x) in zip(domain.single_letters, places, strict=False):
                grid = _with_cell(grid, y, x, single)
            yield grid

    def smaller(self, value: Any, domain: Domain) -> Iterator[Any]:
        yield from shortened(value, domain.length.low)
        if value and domain.inner.length.holds(len(value[0]) - 1):
            for at in range(len(value[0])):
                yield from self.dropped(value, at, 1)
        for y, row in enumerate(value):
            for x, letter in enumerate(row):
                yield from (_with_cell(value, y, x, earlier) for earlier in domain.letters.partition(letter)[0])

    def with_text(self, value: Any, text: str) -> Iterator[Any]:
        if value and len(text) <= len(value[0]):
            yield (text + value[0][len(text) :], *value[1:])


def _with_cell(rows: tuple[str, ...], y: int, x: int, letter: str) -> tuple[str, ...]:
    return (*rows[:y], rows[y][:x] + letter + rows[y][x + 1 :], *rows[y + 1 :])
