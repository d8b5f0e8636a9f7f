"""Whether a formula or search is to answer."""

from typing import NamedTuple

from perfectplay.model.game import Game
from perfectplay.model.rules import Case


class Approach(NamedTuple):
    search: bool = False
    """Whether to search even where there is a formula."""
    compiled: bool | None = None
    """Whether search is native. By default it becomes so when that pays."""

    def uses_formula(self, game: Game, case: Case) -> bool:
        if self.search or "formula" not in game.rules.hooks:
            return False
        return game.expert("covers", game.inputs(case)) is not False
