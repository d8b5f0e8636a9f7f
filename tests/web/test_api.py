import json
import socket
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from urllib.parse import urlsplit
from xml.etree.ElementTree import fromstring

import pytest

from bench import corpus
from perfectplay.api.options import Options
from perfectplay.model.plain import plain
from perfectplay.web.api import Api
from perfectplay.web.game_store import GameStore


def request(server, route, body=None, **headers):
    connection = HTTPConnection(urlsplit(server).netloc, timeout=60)
    data = json.dumps(body).encode() if isinstance(body, dict) else body
    connection.request("GET" if body is None else "POST", route, data, {"Content-Type": "application/json", **headers})
    response = connection.getresponse()
    text = response.read()
    connection.close()
    return response.status, json.loads(text) if text[:1] in b"[{" else text


def test_games_and_solve(server):
    names = [game["name"] for game in request(server, "/api/games")[1]]
    assert {"permutation", "tic-tac-toe", "markup.py"} < set(names)
    status, result = request(
        server, "/api/solve", {"game": "reduction", "inputs": {"values": "1 4 5 2", "a": "4", "b": "4"}}
    )
    assert (status, result["answer"], result["method"]) == (200, 2, "formula")


def test_play_marks_the_move_that_threw_the_win_away(server):
    body = {"game": "palindrome", "inputs": {"letters": "abcbc"}, "moves": ["b", "*"]}
    result = request(server, "/api/play", body)[1]
    assert [move["mistake"] for move in result["history"]] == [{"threw": "the win", "better": "write 'a'"}, None]
    assert (result["end"], result["answer"], result["moves"]) == ("Game over.", "P2", [])


def test_a_best_move_beyond_the_list(server):
    result = request(server, "/api/play", {"game": "wythoff", "inputs": {"a": "1000000", "b": "999999"}})[1]
    assert (result["moves_cut"], result["best"]) == (True, "*")


def test_the_graph_follows_the_best_line(server):
    graph = request(server, "/api/graph", {"game": "markup.py", "inputs": {"n": "8"}})[1]
    assert [node["text"] for node in graph["nodes"] if node["best"]] == ["8", "6", "5", "3"]


@pytest.mark.parametrize(
    ("body", "headers", "status"),
    [
        ({"game": "nim", "inputs": {"heaps": "1"}}, {"Host": "example.org"}, 403),
        ({"game": "nim", "inputs": {"heaps": "1"}}, {"Origin": "http://example.org"}, 403),
        ({"game": "nim", "inputs": {"heaps": "1"}}, {"Origin": "null"}, 403),
        ({"game": "nim", "inputs": {"heaps": "1"}}, {"Content-Type": "text/plain"}, 415),
        ({"game": "nim", "inputs": {"heaps": "1 " * 40_000}}, {}, 413),
        ({"game": __file__}, {}, 400),
        ({"game": "nim", "inputs": {"heaps": "__import__('os')"}}, {}, 400),
        ({"game": "nim", "inputs": {"heaps": [1]}}, {}, 400),
        ({"game": "nim", "inputs": {"options": "1"}}, {}, 400),
        ({"game": "nim", "inputs": {"heaps": "1"}, "moves": ["7"]}, {}, 400),
        (b"[" * 60_000, {}, 400),
    ],
    ids=range(11),
)
def test_refusals(server, body, headers, status):
    got, result = request(server, "/api/play", body, **headers)
    assert got == status and result["error"]


def test_only_the_static_files_are_served(server):
    assert request(server, "/../server.py")[0] == 404


@pytest.mark.parametrize("n", ["0", "2000000"], ids=["many positions", "one huge number"])
def test_a_huge_position_is_unknown_and_holds_nobody_up(server, n):
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(request, server, "/api/solve", {"game": "endless.py", "inputs": {"n": n}})
        assert request(server, "/api/solve", {"game": "nim", "inputs": {"heaps": "1 2"}})[1]["answer"] == "P1"
        assert not slow.done()
        assert "limit" in slow.result()[1]["unknown"]


def test_a_busy_port(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, err = cli("serve --port", taken.getsockname()[1])
    assert status == 2 and "already in use" in err and "--port" in err


FILES = [
    *sorted((Path(__file__).parents[2] / "examples").glob("*.py")),
    *(problem.game for problem in corpus.select("tested")),
]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_the_page_deals_solves_draws_and_plays_every_example(path, monkeypatch):
    monkeypatch.setattr("perfectplay.web.api.Random", lambda: Random(0))
    api = Api([str(path)], Options(seconds=20))
    body = {"game": path.name, "inputs": api.answer("deal", {"game": path.name})["inputs"]}
    assert api.answer("solve", body)["headline"]
    first = api.answer("play", body)
    for count in range(1, 30):
        now = api.answer("play", body | {"moves": ["*"] * count})
        drawn = {group.get("data-piece") for group in fromstring(now["picture"]).iter()}
        assert now["answer"] == first["answer"] and now["doubt"] is None and json.dumps(plain(now))
        assert drawn.issuperset(piece for move in now["moves"] for piece in move["pieces"])
        if now["end"]:
            break


def test_a_game_changes_with_what_it_imports_alone(file, tmp_path):
    (tmp_path / "lib").mkdir()
    store = GameStore([str(file("from lib.k import K"))])
    prints = [store.fingerprint("game.py")]
    for name, text in [("solution.py", "1"), ("lib/k.py", "from base import K"), ("base.py", "K = 2")]:
        file(text, name)
        prints.append(store.fingerprint("game.py"))
    assert prints[0] == prints[1] != prints[2] != prints[3]
