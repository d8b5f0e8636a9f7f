"""The JSON API's answers, from the same functions as the command line's. docs/page.md describes them."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from perfectplay.api.describe import describe
from perfectplay.api.options import Options
from perfectplay.api.play import play
from perfectplay.api.solve import solve
from perfectplay.api.table import table
from perfectplay.formats.values import read_fields
from perfectplay.model.domain import Span
from perfectplay.model.errors import InputError, LimitError
from perfectplay.model.rules import Argument, Case, Rules
from perfectplay.model.table import Table
from perfectplay.render import page
from perfectplay.render.board import WIDTH
from perfectplay.render.page import Data
from perfectplay.shapes.looks import is_a_number
from perfectplay.solving.match import Match
from perfectplay.solving.review import WEIGHED_MOVES, PositionsAhead, replay
from perfectplay.testing.generators.deal import deal
from perfectplay.web.form import example_of, read_case
from perfectplay.web.game_store import GameStore
from perfectplay.web.paste import Pasted, read_pasted

QUESTIONS = ("solve", "play", "moves", "graph", "table", "deal", "read", "paste")
MOST_MOVES = 2000
MAP_SIZES = {1: (100, 20), 2: (20, 8)}
"""The cells along an axis of the map: the usual number, and the one for when search cannot finish that."""
WIDTHS = Span(240, 900)


class Api:
    def __init__(self, files: Sequence[str], options: Options) -> None:
        self.store, self.options = GameStore(files), options
        self._latest: tuple[Rules, Match] | None = None

    def answer(self, question: str, body: Data) -> Data:
        rules, warnings = self.store.load(body.get("game"))
        typed, moves = inputs_and_moves(body)
        match question:
            case "outline":
                data = page.game_data(body["game"], describe(rules), rules, _axes(rules), example_of(rules))
                return data | {"error": None, "warnings": warnings}
            case "deal":
                needs_values = any(argument.required for argument in rules.arguments.values())
                return page.fields_data(deal(rules, {}, Random()) if needs_values else rules.complete({}), rules)
            case "paste":
                return _pasted_data(read_pasted(rules, _text(body, "text"), _text(body, "field")), rules)
            case "table":
                return page.map_data(self._map(rules, read_fields(rules, typed)))
        case = read_case(rules, typed)
        if question == "read":
            return page.fields_data(case, rules)
        if question == "solve":
            return page.solution_data(solve(rules, options=self.options, **case), rules)
        return self._after_moves(question, self._match(rules, case), moves, body)

    def _after_moves(self, question: str, match: Match, moves: Sequence[str], body: Data) -> Data:
        history, refusal = replay(match, moves)
        if refusal and body.get("as_far_as_legal") is not True:
            raise InputError(refusal, "moves")
        if question == "graph":
            return page.ahead_data(PositionsAhead(match))
        if question == "moves":
            words, piece = _text(body, "filter").split(), _text(body, "piece") or None
            return page.moves_data(match.view.moves(WEIGHED_MOVES, words, piece))
        width = body.get("width")
        standing = page.standing_data(match, history, WIDTHS.clamp(width) if type(width) is int else WIDTH)
        return standing | {"refused": refusal}

    def _match(self, rules: Rules, case: Case) -> Match:
        """Returns a match at its start. The latest one is kept, and with it all that search has found."""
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


def _pasted_data(pasted: Pasted | None, rules: Rules) -> Data:
    if pasted is None:
        return {"inputs": None, "given": [], "note": None}
    note = f"This is the first of {pasted.later_cases + 1:,} cases." if pasted.later_cases else None
    return page.fields_data(rules.complete(pasted.case), rules) | {"given": list(pasted.case), "note": note}


def _axes(rules: Rules) -> list[str]:
    def is_an_integer(argument: Argument) -> bool:
        return argument.shape.plain_type is int or is_a_number(example_of(rules).get(argument.name))

    required = [argument for argument in rules.arguments.values() if argument.required]
    for choice in (required, rules.inputs):
        if len(choice) in MAP_SIZES and all(map(is_an_integer, choice)):
            return [argument.name for argument in choice]
    return []


def inputs_and_moves(body: Data) -> tuple[dict[str, str], list[str]]:
    typed, moves = body.get("inputs", {}), body.get("moves", [])
    if not isinstance(typed, dict) or not all(isinstance(text, str) for text in typed.values()):
        raise InputError("inputs must be an object of strings, as they would be typed")
    if not isinstance(moves, list) or len(moves) > MOST_MOVES or not all(isinstance(move, str) for move in moves):
        raise InputError(f"moves must be a list of at most {MOST_MOVES:,} strings")
    return typed, moves


def _text(body: Data, name: str) -> str:
    text = body.get(name, "")
    if not isinstance(text, str):
        raise InputError(f"{name} must be a string")
    return text
