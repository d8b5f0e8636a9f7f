"""Results that a notebook can draw."""

from typing import Any, Self

from perfectplay.model.rules import Case, Rules


class Shown:
    """It knows its game, but that is no field: it is never compared, copied or stored."""

    _about: tuple[Rules, Case] | None = None

    def _of(self, rules: Rules, case: Case) -> Self:
        object.__setattr__(self, "_about", (rules, case))
        return self

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_about"}

    def _repr_html_(self) -> str | None:
        from perfectplay.render.notebook import as_html

        return as_html(self, *self._about) if self._about else None
