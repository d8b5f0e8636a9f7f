"""A game in progress as the page draws it: where it stands, and the positions ahead."""

from typing import Any

from perfectplay.api.play import Match
from perfectplay.model.errors import InputError
from perfectplay.model.results import Advice
from perfectplay.render.phrases import ENDS, headline, worth

Data = dict[str, Any]
BEST = "*"
"""As a move: whichever is best."""
LISTED_MOVES = 200
GRAPH_WIDTHS = (4, 3, 2)
"""How many moves of a position are drawn, at each depth."""
GRAPH_LAYER = 9


def standing(match: Match, moves: list[str]) -> Data:
    history = _replayed(match, moves)
    listed = match.moves(LISTED_MOVES + 1)
    end = match.end
    return {
        "inputs": match.inputs,
        "state": match.state,
        "text": str(match),
        "player": match.player,
        "score": match.score,
        "answer": match.answer,
        "headline": headline(match.answer),
        "end": end and ENDS[end],
        "history": history,
        "moves": [_move(text, advice) for text, advice in list(listed.items())[:LISTED_MOVES]],
        "moves_cut": len(listed) > LISTED_MOVES,
        "best": None if end else _best(match, listed),
    }


def ahead(match: Match, moves: list[str]) -> Data:
    """A few moves from each position, the best first. Positions that meet again in a layer are one node."""
    _replayed(match, moves)
    nodes, edges = [_node(match, 0, True)], []
    layer: list[tuple[int, list[str]]] = [(0, [])]
    for depth, width in enumerate(GRAPH_WIDTHS, 1):
        following: dict[object, tuple[int, list[str]]] = {}
        for source, path in layer:
            for text in path:
                _play(match, text)
            listed = match.moves(LISTED_MOVES)
            texts = list(dict.fromkeys([_best(match, listed), *listed])) if listed else []
            for rank, text in enumerate(texts[:width]):
                name, best = _play(match, text).name, nodes[source]["best"] and rank == 0
                key = match.state, match.player, match.score
                if key not in following and len(following) < GRAPH_LAYER:
                    following[key] = len(nodes), [*path, text]
                    nodes.append(_node(match, depth, best))
                if key in following:
                    edges.append({"from": source, "to": following[key][0], "name": name, "best": best})
                match.undo()
            nodes[source]["hidden"] = len(listed) > sum(edge["from"] == source for edge in edges)
            for _ in path:
                match.undo()
        layer = list(following.values())
    return {"nodes": nodes, "edges": edges}


def _replayed(match: Match, moves: list[str]) -> list[Data]:
    history = []
    for number, text in enumerate(moves, 1):
        try:
            before, hint = match.answer, match.hint()
            advice = _play(match, text)
        except InputError as error:
            raise InputError(str(error) if number == len(moves) else f"move {number}: {error}", "moves") from None
        lost = "the win" if before == advice.player else "the draw" if before == "draw" else "points"
        mistake = {"threw": lost, "better": hint.name} if advice.answer != before else None
        history.append(_move(text, advice) | {"mistake": mistake})
    return history


def _play(match: Match, text: str) -> Advice:
    return match.reply() if text == BEST else match.move(text)


def _best(match: Match, listed: dict[str, Advice]) -> str:
    hint = match.hint()
    same = (
        text
        for text, move in listed.items()
        if (move.state, move.gain, move.again) == (hint.state, hint.gain, hint.again)
    )
    return next(same, BEST)


def _move(text: str, advice: Advice) -> Data:
    fields = {key: getattr(advice, key) for key in ("player", "name", "answer", "distance", "best")}
    return {"text": text, **fields, "worth": worth(advice)}


def _node(match: Match, depth: int, best: bool) -> Data:
    answer = match.answer
    said = headline(answer).rstrip(".") if answer in ("P1", "P2") else "draw" if answer == "draw" else f"score {answer}"
    return {"depth": depth, "text": str(match), "answer": answer, "worth": said, "best": best, "hidden": False}
