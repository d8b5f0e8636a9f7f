"""Solve two-player games exactly: who wins, how, and whether a formula is true."""

from importlib import import_module
from typing import TYPE_CHECKING

from perfectplay.model.errors import InputError, LimitError, PerfectPlayError, RulesError, RulesWarning
from perfectplay.model.move import Move

if TYPE_CHECKING:
    from perfectplay.api.batch import batch
    from perfectplay.api.check import check
    from perfectplay.api.describe import describe, list_games
    from perfectplay.api.export import export
    from perfectplay.api.guess import guess
    from perfectplay.api.new import new
    from perfectplay.api.options import Options
    from perfectplay.api.play import play
    from perfectplay.api.prove import prove
    from perfectplay.api.solve import solve
    from perfectplay.api.table import table
    from perfectplay.api.write_tests import write_tests
    from perfectplay.model.annotations import AnyParents, Dag, Digraph, Graph, Grid, Parents, Permutation, Tree
    from perfectplay.model.description import GameInfo
    from perfectplay.model.findings import Check, Counterexample, Export, Guess, Proof, WrittenTests
    from perfectplay.model.results import Advice, Solution
    from perfectplay.model.table import Table
    from perfectplay.render.picture import plot
    from perfectplay.solving.match import Match
    from perfectplay.web.server import serve

__version__ = "0.1.0"
__all__ = [
    "Advice",
    "AnyParents",
    "Check",
    "Counterexample",
    "Dag",
    "Digraph",
    "Export",
    "GameInfo",
    "Graph",
    "Grid",
    "Guess",
    "InputError",
    "LimitError",
    "Match",
    "Move",
    "Options",
    "Parents",
    "PerfectPlayError",
    "Permutation",
    "Proof",
    "RulesError",
    "RulesWarning",
    "Solution",
    "Table",
    "Tree",
    "WrittenTests",
    "batch",
    "check",
    "describe",
    "export",
    "guess",
    "list_games",
    "new",
    "play",
    "plot",
    "prove",
    "serve",
    "solve",
    "table",
    "write_tests",
]

# Loaded on first use: a rules file imports this package for Move alone.
_HOMES = {
    "api.batch": ["batch"],
    "api.check": ["check"],
    "api.describe": ["describe", "list_games"],
    "api.export": ["export"],
    "api.guess": ["guess"],
    "api.new": ["new"],
    "api.options": ["Options"],
    "api.play": ["play"],
    "api.prove": ["prove"],
    "api.solve": ["solve"],
    "api.table": ["table"],
    "api.write_tests": ["write_tests"],
    "model.annotations": ["AnyParents", "Dag", "Digraph", "Graph", "Grid", "Parents", "Permutation", "Tree"],
    "model.description": ["GameInfo"],
    "model.findings": ["Check", "Counterexample", "Export", "Guess", "Proof", "WrittenTests"],
    "model.results": ["Advice", "Solution"],
    "model.table": ["Table"],
    "render.picture": ["plot"],
    "solving.match": ["Match"],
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
