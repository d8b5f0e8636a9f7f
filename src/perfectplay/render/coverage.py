"""How far a check or a guess looked, as text."""

from collections.abc import Mapping, Sequence

from perfectplay.model.coverage import Extent
from perfectplay.render.text import Field, Lines

SHOWN_CONSTANTS = 6


def coverage_lines(covered: Mapping[str, Extent], unreached: Sequence[int]) -> Lines:
    if covered:
        yield Field("Covered", "; ".join(f"{name}: {_in_words(extent)}" for name, extent in covered.items()))
    if unreached:
        numbers = ", ".join(map(str, unreached[:SHOWN_CONSTANTS]))
        if len(unreached) > SHOWN_CONSTANTS:
            numbers += f" and {len(unreached) - SHOWN_CONSTANTS} more"
        yield Field("Beware", f"the rules mention {numbers}, which search did not reach. Answers may change there.")


def _in_words(extent: Extent) -> str:
    parts = []
    if extent.lengths:
        parts.append(f"lengths {_span(*extent.lengths)}")
    if extent.numbers:
        parts.append(f"values {_span(*extent.numbers)}")
    if extent.letters:
        parts.append(f"letters {extent.letters!r}")
    return ", ".join(parts)


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}..{high}"
