"""The JSON API's answers, from the same functions as the command line's. docs/page.md describes them."""

import os
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from perfectplay import games
from perfectplay.api.describe import describe, find_rules
from perfectplay.api.options import Options
from perfectplay.api.play import Match, deal, play
from perfectplay.api.solve import solve
from perfectplay.api.table import table
from perfectplay.model.errors import InputError, LimitError
from perfectplay.model.results import plain
from perfectplay.model.rules import Case, Rules
from perfectplay.model.wording import brief
from perfectplay.notation.values import read_value
from perfectplay.notation.write import write_value
from perfectplay.render.phrases import headline, known_by
from perfectplay.web.views import Data, ahead, standing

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
    fields = [
        {
            "name": argument.name,
            "kind": str(argument.kind),
            "default": None if argument.required else _typed(argument.default),
        }
        for argument in rules.arguments.values()
    ]
    board = rules.expert and rules.expert.board
    info: Data = plain(describe(rules))
    return info | {"name": name, "fields": fields, "board": board, "scoring": rules.scoring, "axes": _axes(rules)}


class Api:
    def __init__(self, files: Sequence[str], options: Options) -> None:
        self.games, self.options = load_games(files), options
        self._latest: tuple[Rules, Match] | None = None

    def answer(self, question: str, body: Data) -> Data:
        name, typed, moves = body.get("game"), body.get("inputs", {}), body.get("moves", [])
        if not isinstance(name, str) or name not in self.games:
            raise InputError(f"there is no game {brief(name)} on this page")
        if not isinstance(typed, dict) or not all(isinstance(text, str) for text in typed.values()):
            raise InputError("inputs must be an object of strings, as they would be typed")
        if not isinstance(moves, list) or len(moves) > MOST_MOVES or not all(isinstance(move, str) for move in moves):
            raise InputError(f"moves must be a list of at most {MOST_MOVES:,} strings")
        rules = self.games[name]
        if question == "deal":
            dealt = (
                deal(rules, {}, Random()) if any(a.required for a in rules.arguments.values()) else rules.complete({})
            )
            return {"inputs": {name: _typed(value) for name, value in dealt.items()}}
        given = _read(rules, typed)
        if question == "table":
            return self._table(rules, given)
        for argument in rules.arguments.values():
            if argument.required and argument.name not in given:
                raise InputError(f"type {argument.kind}", argument.name)
        case = rules.complete(given)
        if question == "solve":
            solution = solve(rules, options=self.options, **case)
            known = known_by(solution.method, solution.bounded, solution.positions)
            words = {"headline": headline(solution.answer, rules.ask), "known_by": known}
            return {key: getattr(solution, key) for key in ("answer", "method", "bounded", "reason")} | words
        return (standing if question == "play" else ahead)(self._match(rules, case), moves)

    def _match(self, rules: Rules, case: Case) -> Match:
        """A match at its start. The latest is kept, and with it all that search found."""
        if not self._latest or self._latest[0] is not rules or self._latest[1].inputs != case:
            self._latest = rules, play(rules, options=self.options, **case)
        match = self._latest[1]
        while match.history:
            match.undo()
        return match

    def _table(self, rules: Rules, given: Case) -> Data:
        names = _axes(rules)
        if not names:
            raise InputError(f"{rules.name} is no game of one or two integers")
        rules.complete(given | dict.fromkeys(names))
        usual, small = MAP_SIZES[len(names)]
        hurried = replace(self.options, seconds=(self.options.seconds or 1) / 2)
        try:
            result = table(rules, options=hurried, **given | dict.fromkeys(names, range(usual)))
        except LimitError:
            result = table(rules, options=hurried, **given | dict.fromkeys(names, range(small)))
        axes = [{"name": name, "size": len(span)} for name, span in result.axes.items()]
        return {"axes": axes, "answers": result.answers, "known_by": known_by(result.method, result.bounded)}


def _axes(rules: Rules) -> list[str]:
    required = [argument for argument in rules.arguments.values() if argument.required]
    for choice in (required, rules.inputs):
        if 1 <= len(choice) <= 2 and all(argument.kind.name == "int" for argument in choice):
            return [argument.name for argument in choice]
    return []


def _read(rules: Rules, typed: dict[str, str]) -> Case:
    given = {}
    for name, text in typed.items():
        argument = rules.argument(name)
        if text.strip():
            try:
                words = [text.strip()] if argument.kind.name == "str" else text.split()
                given[argument.name] = read_value(argument, words)
            except InputError as error:
                raise InputError(str(error), argument.name) from None
    return given


def _typed(value: Any) -> str:
    text = write_value(value)
    return text.replace(",", " ") if isinstance(value, tuple) and not text.startswith("[") else text
