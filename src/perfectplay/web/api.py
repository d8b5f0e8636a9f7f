"""The JSON API's answers, from the same functions as the command line's. docs/page.md describes them."""

import os
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from perfectplay import games
from perfectplay.api.describe import describe
from perfectplay.api.find import find_rules
from perfectplay.api.options import Options
from perfectplay.api.play import play
from perfectplay.api.solve import solve
from perfectplay.api.table import table
from perfectplay.cases.deal import deal
from perfectplay.model.errors import InputError, LimitError
from perfectplay.model.rules import Case, Rules
from perfectplay.model.table import Table
from perfectplay.model.wording import brief
from perfectplay.notation.values import read_fields
from perfectplay.render import page
from perfectplay.render.page import Data
from perfectplay.solving.match import Match
from perfectplay.solving.review import PositionsAhead, replay

QUESTIONS = ("solve", "play", "graph", "table", "deal")
MOST_MOVES = 2000
MAP_SIZES = {1: (100, 20), 2: (20, 8)}
"""Cells along an axis: the usual number, and what is tried if search cannot finish that."""


def load_games(files: Sequence[str]) -> dict[str, Rules]:
    """The only games that a request can name."""
    found = {name: games.built_in(name) for name in games.NAMES}
    for file in dict.fromkeys(files):
        if file not in games.NAMES:
            name = os.path.basename(file)
            found[f"{name} ({len(found)})" if name in found else name] = find_rules(file)
    return found


def outline(name: str, rules: Rules) -> Data:
    return page.game_data(name, describe(rules), rules, _axes(rules))


class Api:
    def __init__(self, files: Sequence[str], options: Options) -> None:
        self.games, self.options = load_games(files), options
        self._latest: tuple[Rules, Match] | None = None

    def answer(self, question: str, body: Data) -> Data:
        rules, typed, moves = self._parts(body)
        if question == "deal":
            needs_values = any(argument.required for argument in rules.arguments.values())
            return page.dealt_data(deal(rules, {}, Random()) if needs_values else rules.complete({}), rules)
        given = read_fields(rules, typed)
        if question == "table":
            return page.map_data(self._map(rules, given))
        for argument in rules.arguments.values():
            if argument.required and argument.name not in given:
                raise InputError(f"type {argument.shape}", argument.name)
        case = rules.complete(given)
        if question == "solve":
            return page.solution_data(solve(rules, options=self.options, **case), rules)
        match = self._match(rules, case)
        history = replay(match, moves)
        return page.standing_data(match, history) if question == "play" else page.ahead_data(PositionsAhead(match))

    def _parts(self, body: Data) -> tuple[Rules, dict[str, str], list[str]]:
        name, typed, moves = body.get("game"), body.get("inputs", {}), body.get("moves", [])
        if not isinstance(name, str) or name not in self.games:
            raise InputError(f"there is no game {brief(name)} on this page")
        if not isinstance(typed, dict) or not all(isinstance(text, str) for text in typed.values()):
            raise InputError("inputs must be an object of strings, as they would be typed")
        if not isinstance(moves, list) or len(moves) > MOST_MOVES or not all(isinstance(move, str) for move in moves):
            raise InputError(f"moves must be a list of at most {MOST_MOVES:,} strings")
        return self.games[name], typed, moves

    def _match(self, rules: Rules, case: Case) -> Match:
        """A match at its start. The latest is kept, and with it all that search found."""
        if not self._latest or self._latest[0] is not rules or self._latest[1].inputs != case:
            self._latest = rules, play(rules, options=self.options, **case)
        match = self._latest[1]
        while match.history:
            match.undo()
        return match

    def _map(self, rules: Rules, given: Case) -> Table:
        names = _axes(rules)
        if not names:
            raise InputError(f"{rules.name} is no game of one or two integers")
        rules.complete(given | dict.fromkeys(names))  # Raises for a parameter that is missing.
        usual, small = MAP_SIZES[len(names)]
        hurried = replace(self.options, seconds=(self.options.seconds or 1) / 2)
        try:
            return table(rules, options=hurried, **given | dict.fromkeys(names, range(usual)))
        except LimitError:
            return table(rules, options=hurried, **given | dict.fromkeys(names, range(small)))


def _axes(rules: Rules) -> list[str]:
    required = [argument for argument in rules.arguments.values() if argument.required]
    for choice in (required, rules.inputs):
        if len(choice) in MAP_SIZES and all(argument.shape.is_number and argument.shape.numeric for argument in choice):
            return [argument.name for argument in choice]
    return []
