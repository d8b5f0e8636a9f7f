"""Counting."""

from collections.abc import Iterator


def compositions(total: int, count: int, least: int = 0, most: int | None = None) -> Iterator[tuple[int, ...]]:
    """Every `count` numbers in least..most that add up to `total`, in dictionary order."""
    top = total if most is None else most
    if count == 0:
        yield from [()] * (total == 0)
        return
    for first in range(max(least, total - top * (count - 1)), min(top, total - least * (count - 1)) + 1):
        for rest in compositions(total - first, count - 1, least, most):
            yield (first, *rest)
