"""Both engines against the naive solver, on seeded random graphs."""

import io

import pytest
from naive import RandomGame, rules_file

import perfectplay
from perfectplay import Move, batch, solve
from perfectplay.api.find import find_rules

GAMES = [RandomGame(seed) for seed in range(600)]


@pytest.mark.parametrize("compiled", [False, pytest.param(True, marks=pytest.mark.slow)], ids=["plain", "native"])
@pytest.mark.parametrize("scoring", [False, True])
@pytest.mark.parametrize("partisan", [False, True])
def test_values_distances_and_moves(compiled, scoring, partisan, file, request):
    engine = request.getfixturevalue("native") if compiled else {"compile": False}
    games = [game for game in GAMES if (game.scoring, game.partisan) == (scoring, partisan)]
    source, files = rules_file(games), {}
    for number, game in enumerate(games):
        settings = f"STUCK = {game.stuck!r}\nENDLESS = {game.endless!r}\n"
        if settings not in files:
            files[settings] = find_rules(file(source + settings, f"games{len(files)}.py"))
        check_against_naive(game, files[settings], number, **engine)


def check_against_naive(game, rules, number, **options):
    nodes = range(game.size)
    wanted = [game.answer(node) for node in nodes]
    shared = batch(rules, io.StringIO("\n".join(map(str, nodes))), game=number, options={"note": id, **options})
    assert list(shared) == wanted
    assert perfectplay.table(rules, nodes, game=number, options=options).answers == wanted
    for node in nodes:
        assert solve(rules, node, game=number, options=options).answer == wanted[node]
        solution = solve(rules, node, game=number, options={"moves": True, "line": True, **options})
        assert solution.answer == wanted[node]
        if not game.scoring and game.stuck != "pass":
            assert solution.distance == game.distance(node)
            assert solution.distance in (None, len(solution.line))
        assert {move.answer for move in solution.line} <= {wanted[node]}
        for move in solution.moves:
            later = game.answer(move.state, 1 if move.again else 2)
            assert move.answer == (move.gain + later if game.scoring else later)


@pytest.mark.parametrize("measured", [False, True])
def test_best_moves_keep_their_promise_against_every_defence(measured):
    """Fix one side's moves to the advice. The naive value must not change: so the advice makes progress."""
    for seed in range(150):
        game, advised = RandomGame(seed), RandomGame(seed)
        rules = game.module()
        for node in range(game.size):
            move = perfectplay.play(rules, node) if measured else solve(rules, node).best_move
            if measured:
                move = None if move.end else move.hint()
            if move and move.name != "pass":
                advised.edges[node, 1] = [(move.state, move.gain, move.again)]
        assert [advised.value(node) for node in range(game.size)] == [game.value(node) for node in range(game.size)]


@pytest.mark.slow
def test_a_million_moves_deep():
    assert solve(lambda n: [n - 1] if n else [], 1_000_001).answer == "P1"


def test_a_bare_answer_stops_at_the_first_winning_move():
    def moves(n: int):
        yield from range(n)

    assert solve(moves, 10**9).positions == 2
    assert solve(moves, 50, options={"moves": True}).positions == 51


def test_the_search_is_unchanged():
    assert solve("tic-tac-toe", options={"moves": True}).positions == 744
    assert solve("wythoff", 20, 33, options={"search": True}).positions == 714


def test_work_is_shared_across_a_table():
    opened = []

    def moves(n: int):
        opened.append(n)
        return [n - 1] if n else []

    assert perfectplay.table(moves, range(500)).counts == {"P1": 250, "P2": 250}
    assert len(opened) < 510


def test_parts_give_grundy_values_and_a_move():
    solution = solve("kayles", 300, options={"search": True, "grundy": True})
    assert (solution.grundy, solution.method) == (solve("kayles", 300, options={"grundy": True}).grundy, "search")
    assert solution.best_move.answer == "P1"
    assert solve(lambda n: range(n), 7, options={"grundy": True}).grundy == 7


def test_bounded_answers_say_so():
    solution = solve("reduction", [1, 4, 5, 2], a=2, b=3, options={"search": True, "line": True})
    assert (solution.answer, solution.bounded, solution.line_end) == (1, True, "settled")
    solution = solve("reduction", [30, 9], a=3, b=1, options={"search": True, "line": True})
    assert (sum(move.gain for move in solution.line), solution.line_end) == (2, "over")


@pytest.mark.parametrize("width", [2, 3])
def test_a_swept_table_equals_the_naive_solver(width, monkeypatch):
    monkeypatch.setattr("perfectplay.search.sweep.CHECKED_CELLS", 0)
    for game in (game for game in map(RandomGame, range(300)) if not game.partisan):
        flat, rules = game.module(), game.module()

        def lifted(a, b, flat=flat):
            moves = [move if isinstance(move, Move) else Move(move) for move in flat.moves(3 * a + b)]
            states = [(*divmod(move.state, 3), 0)[:width] for move in moves]
            return [
                Move(s, m.gain, again=m.again) if m.gain or m.again else s for s, m in zip(states, moves, strict=True)
            ]

        rules.moves = lifted_for(width, lifted)
        rules.valid = lifted_for(width, lambda a, b, size=game.size: 3 * a + b < size)
        rules.outcome = lifted_for(width, lambda a, b, game=game: game.outcomes[3 * a + b, 1])
        table = perfectplay.table(rules, *[range(3), range(3), 0][:width])
        assert table.answers[: game.size] == [game.answer(node) for node in range(game.size)]


def lifted_for(width, function):
    return (lambda a, b: function(a, b)) if width == 2 else lambda a, b, c: function(a, b)
