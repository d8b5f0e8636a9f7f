"""How far a check or a guess looked, as text."""

from collections.abc import Mapping, Sequence

from perfectplay.model.coverage import Extent
from perfectplay.render.text import LabelledLine, Lines


def coverage_lines(covered: Mapping[str, Extent]) -> Lines:
    if covered:
        yield LabelledLine("Covered", "; ".join(f"{name}: {_in_words(extent)}" for name, extent in covered.items()))


def gap_lines(gaps: Sequence[str]) -> Lines:
    yield from (LabelledLine("Gap", gap) for gap in gaps)


def _in_words(extent: Extent) -> str:
    parts = []
    if extent.lengths:
        parts.append(_part_of("lengths", *extent.lengths, extent.length_count))
    if extent.numbers:
        parts.append(_part_of("values", *extent.numbers, extent.number_count))
    if extent.letters:
        parts.append(f"letters {extent.letters!r}")
    return ", ".join(parts)


def _part_of(noun: str, low: int, high: int, count: int) -> str:
    """Describes what was tried, as a range only if all of that range was."""
    if count <= high - low:
        return f"{count:,} {noun} between {low} and {high}"
    return f"{noun} {low}" if low == high else f"{noun} {low}..{high}"
