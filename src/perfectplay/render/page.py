"""Results as the page's API gives them. docs/page.md describes the fields."""

from collections.abc import Sequence
from typing import Any

from perfectplay.model.description import GameInfo
from perfectplay.model.game import WINNERS
from perfectplay.model.plain import plain
from perfectplay.model.results import Advice, Solution
from perfectplay.model.rules import Argument, Case, Rules
from perfectplay.model.table import Table
from perfectplay.render.phrases import ENDS, headline, known_by, worth
from perfectplay.render.views import view_svg
from perfectplay.solving.match import Match
from perfectplay.solving.review import WEIGHED_MOVES, Played, PositionNode, PositionsAhead, best_text
from perfectplay.solving.view import Listing

Data = dict[str, Any]


def game_data(name: str, info: GameInfo, rules: Rules, axes: list[str], example: Case) -> Data:
    fields = [
        {
            "name": argument.name,
            "kind": str(argument.shape),
            "default": None if argument.required else _field(argument, argument.default),
            "example": _field(argument, example[argument.name]) if argument.name in example else None,
            "has_lines": argument.shape.depth > 1,
        }
        for argument in rules.arguments.values()
    ]
    board = rules.expert and rules.expert.board
    described: Data = plain(info)
    return described | {"name": name, "fields": fields, "board": board, "scoring": rules.scoring, "axes": axes}


def faulty_game_data(name: str, error: str) -> Data:
    nothing: Data = {"rules": "", "fields": [], "board": None, "scoring": False, "axes": [], "warnings": []}
    return nothing | {"name": name, "error": error}


def fields_data(case: Case, rules: Rules) -> Data:
    return {"inputs": {name: _field(rules.arguments[name], value) for name, value in case.items()}}


def solution_data(solution: Solution, rules: Rules) -> Data:
    return {
        **{name: getattr(solution, name) for name in ("answer", "method", "bounded", "reason")},
        "headline": headline(solution.answer, rules.question),
        "known_by": known_by(solution.method, solution.bounded, solution.trusted, solution.positions),
    }


def map_data(result: Table) -> Data:
    axes = [{"name": name, "size": len(span)} for name, span in result.axes.items()]
    return {
        "axes": axes,
        "answers": result.answers,
        "holds": result.holds,
        "known_by": known_by(result.method, result.bounded, result.trusted),
    }


def standing_data(match: Match, history: Sequence[Played], width: int) -> Data:
    view, end = match.view, match.end
    listed, is_cut = listing = view.moves(WEIGHED_MOVES)
    marked = [(one.advice, one.pieces) for one in listed]
    if is_cut:
        marked += [(one.advice, one.pieces) for one in view.best_moves()]
        marked.append((hint := match.hint(), view.pieces(hint)))
    return {
        "inputs": match.inputs,
        "state": match.state,
        "text": match.picture,
        "player": match.player,
        "score": match.score,
        "answer": match.answer,
        "headline": headline(match.answer),
        "end": end and ENDS[end],
        "history": [_move(played.text, played.advice) | {"mistake": _mistake(played)} for played in history],
        **moves_data(listing),
        "best": None if end else best_text(match, {one.text: one.advice for one in listed}),
        "picture": view_svg(view, marked, is_cut, width),
        "why_ended": end and view.why_ended(end),
        "doubt": view.doubt(match.inputs),
    }


def moves_data(listing: Listing) -> Data:
    """Lists moves for the page. Moves with the same `effect` lead to the same position with the same gain."""
    effects: dict[object, int] = {}
    moves = [
        _move(text, advice)
        | {"pieces": pieces, "effect": effects.setdefault((advice.state, advice.gain, advice.again), len(effects))}
        for text, advice, pieces in listing.moves
    ]
    return {"moves": moves, "moves_cut": listing.is_cut}


def ahead_data(ahead: PositionsAhead) -> Data:
    edges = [{"from": edge.source, "to": edge.target, "name": edge.name, "best": edge.best} for edge in ahead.edges]
    return {"nodes": list(map(_node, ahead.nodes)), "edges": edges}


def _field(argument: Argument, value: Any) -> str:
    return argument.shape_of(value).write_field(value)


def _move(text: str, advice: Advice) -> Data:
    fields = {name: getattr(advice, name) for name in ("player", "name", "answer", "distance", "best")}
    return {"text": text, **fields, "worth": worth(advice)}


def _mistake(played: Played) -> Data | None:
    before = played.answer_before
    if played.advice.answer == before:
        return None
    lost = "the win" if before == played.advice.player else "the draw" if before == "draw" else "points"
    return {"threw": lost, "better": played.best.name}


def _node(node: PositionNode) -> Data:
    if node.answer not in WINNERS.values():
        said = f"score {node.answer}"
    else:
        said = "draw" if node.answer == "draw" else f"{node.answer} wins"
    return {**vars(node), "worth": said}
