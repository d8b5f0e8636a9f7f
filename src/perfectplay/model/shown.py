"""The base class of results that a notebook can draw."""

from collections.abc import Callable
from typing import Any


class Shown:
    """A result that may have a drawing function attached. That is no field, so it is never compared or stored."""

    _draw: Callable[[Any], str | None] | None = None

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_draw"}

    def _repr_html_(self) -> str | None:
        return self._draw(self) if self._draw else None
