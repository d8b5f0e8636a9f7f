"""Giving a result the picture that a notebook shows for it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from perfectplay.model.rules import Case, Rules
from perfectplay.model.shown import Shown

if TYPE_CHECKING:
    from perfectplay.model.table import Table

Result = TypeVar("Result", bound=Shown)


def with_picture(
    result: Result, rules: Rules, case: Case, small_table: Callable[[], "Table | None"] = lambda: None
) -> Result:
    """Attaches the function that draws a result. Nothing is drawn, or even imported, until a notebook asks."""

    def draw(shown: Shown) -> str | None:
        from perfectplay.render.notebook import as_html

        return as_html(shown, rules, case, small_table())

    object.__setattr__(result, "_draw", draw)
    return result
