"""Solve two-player games exactly: who wins, how, and whether a formula is true."""

from importlib import import_module
from typing import TYPE_CHECKING

from perfectplay.rules.errors import InputError, LimitError, PerfectPlayError, RulesError, RulesWarning
from perfectplay.rules.move import Move

if TYPE_CHECKING:
    from perfectplay.analysis.batch import batch
    from perfectplay.analysis.catalogue import GameInfo, describe, list_games
    from perfectplay.analysis.check import check
    from perfectplay.analysis.checking.findings import Check, Counterexample
    from perfectplay.analysis.guess import Guess, guess
    from perfectplay.analysis.picture import plot
    from perfectplay.analysis.play import Match, play
    from perfectplay.analysis.solve import solve
    from perfectplay.analysis.table import Table, table
    from perfectplay.analysis.testdata import WrittenTests, write_tests
    from perfectplay.rules.options import Options
    from perfectplay.rules.results import Advice, Solution
    from perfectplay.web.server import serve

__version__ = "0.1.0"
__all__ = [
    "Advice",
    "Check",
    "Counterexample",
    "GameInfo",
    "Guess",
    "InputError",
    "LimitError",
    "Match",
    "Move",
    "Options",
    "PerfectPlayError",
    "RulesError",
    "RulesWarning",
    "Solution",
    "Table",
    "WrittenTests",
    "batch",
    "check",
    "describe",
    "guess",
    "list_games",
    "play",
    "plot",
    "serve",
    "solve",
    "table",
    "write_tests",
]

# Loaded on first use: a rules file imports this package for Move alone.
_HOMES = {
    "analysis.batch": ["batch"],
    "analysis.catalogue": ["GameInfo", "describe", "list_games"],
    "analysis.play": ["Match", "play"],
    "analysis.solve": ["solve"],
    "analysis.picture": ["plot"],
    "analysis.table": ["Table", "table"],
    "analysis.check": ["check"],
    "analysis.checking.findings": ["Check", "Counterexample"],
    "analysis.testdata": ["WrittenTests", "write_tests"],
    "analysis.guess": ["Guess", "guess"],
    "rules.options": ["Options"],
    "rules.results": ["Advice", "Solution"],
    "web.server": ["serve"],
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"perfectplay.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'perfectplay' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
