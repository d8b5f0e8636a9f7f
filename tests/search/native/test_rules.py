"""Rules as people write them run natively, and give what Python gives."""

from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from random import Random

import pytest

from bench import corpus
from perfectplay import LimitError, check, guess, solve, table
from perfectplay.api.find import find_rules
from perfectplay.compiler.frontend.rules import translate_rules
from perfectplay.games import NAMES
from perfectplay.model.game import Game
from perfectplay.testing.generators.cases import Cases
from perfectplay.testing.generators.deal import deal
from perfectplay.testing.generators.sampler import Sampler

ROOT = Path(__file__).parents[3]
PROBLEMS = [problem.game for problem in corpus.select("tested")]
REAL_GAMES = [*NAMES, *sorted((ROOT / "examples").glob("*.py")), *sorted(PROBLEMS)]
PLAIN = {"compile": False, "search": True}
STYLES = {
    "comprehensions": """
        def moves(a: int, b: int):
            yield from ((a - k, b) for k in (1, 3) if k <= a)
            yield from [(a, b) for b in range(b // 2, b)] + [(a - 1, b - 1)] * (min(a, b) > 0)
        def canonical(a, b):
            return tuple(sorted((a, b))) if a == b else (a, b)
    """,
    "helpers": """
        import math
        from functools import cache
        from math import isqrt
        import perfectplay
        STEPS = {(1, 0), (0, 2), (1, 1)}
        STUCK = "win"
        @cache
        def squares(n, *, least=1):
            return [k ** 2 for k in range(least, isqrt(n) + 1)]
        def stepped(a, b):
            "A generator."
            for da, db in STEPS:
                if a >= da and b >= db:
                    yield perfectplay.Move((a - da, b - db), name=f"step {da}", again=da == db)
        def moves(a: int, b: int):
            yield from stepped(a, b)
            for square in squares(a):
                if math.gcd(square, b) == 1 and any(pow(b, 5, p) == 0 for p in (2, 3)):
                    yield a - square, b
    """,
    "bits and words": """
        def start(a: int, b: int):
            return a << 8 | b, 0
        def ending(board):
            return "draw" if board == 5 else None
        def outcome(board, last):
            if bin(board).count("1") == 1 and board.bit_length() > 3:
                return "win"
            return ending(board)
        def moves(board, last):
            found, rest = [], board
            while rest:
                bit = rest & -rest
                rest -= bit
                if abs(bit - last) != sum(k for k in range(2)):
                    found.append((board & ~bit, bit % 3))
            return found
        def valid(a, b):
            return a != 3
    """,
    "bound": """
        from perfectplay import Move
        SCORING, ASK = True, "winner"
        def moves(a: int, b: int, *, player):
            return [Move((a - 1, b), gain=b - 2), (a, b + player)] if a else []
        def bound(a, b):
            return a, min(b, 9)
    """,
}


@pytest.mark.parametrize("style", STYLES)
def test_ways_of_writing_rules(style, file, native):
    rules = file(STYLES[style])
    plain, compiled = (table(rules, range(12), range(14), options=options) for options in (PLAIN, native))
    assert (compiled.answers, compiled.counts) == (plain.answers, plain.counts)
    assert len(set(plain.answers)) > 1


def small_cases(rules):
    """Each with its solution in Python."""
    sampler = Sampler(Cases(rules, {}), Random(1))
    for size in cycle((3, 4, 5, 6)):
        case = deal(rules, {}, Random(size)) if rules.expert else sampler.valid_case(size)
        with suppress(LimitError):
            if case is not None:
                yield case, solve(rules, **case, options=PLAIN | {"max_positions": 5000})


@pytest.mark.slow
@pytest.mark.parametrize("game", REAL_GAMES, ids=lambda game: Path(game).stem)
def test_every_real_game(game, native):
    rules = find_rules(game)
    solved = list(islice(small_cases(rules), 4))
    assert solved
    for case, plain in solved:
        compiled = solve(rules, **case, options=native)
        assert (compiled.answer, compiled.best_move) == (plain.answer, plain.best_move)
        if not translate_rules(rules, [Game(rules, case).start(case).state], [case]).program.follows_set_order:
            assert compiled.positions == plain.positions


def test_both_engines_search_the_same_positions(native):
    rules = corpus.FOLDER / "connect_four.py"
    plain, compiled = (solve(rules, columns=4, rows=4, options=options) for options in (PLAIN, native))
    assert (compiled.answer, compiled.positions) == ("draw", plain.positions)


@pytest.mark.parametrize("scale", [1, 2**12, -(2**40)], ids=["array", "slots", "negative"])
@pytest.mark.parametrize("stuck", ["win", "pass"])
def test_each_table_keeps_the_order_of_search(scale, stuck, file, native):
    rules = file(f"""
        from perfectplay import Move
        STUCK = {stuck!r}
        def start(a, b): return a * {scale}, b
        def outcome(a, b): return "draw" if (a, b) == (2 * {scale}, 3) else "loss" if a == b == 0 else None
        def moves(a, b, *, player):
            for k in (1, player + 1, 5):
                if k <= a // {scale}: yield Move((a - k * {scale}, b), again=k == 5)
                if k < b + player - 1: yield a, b - k
    """)
    for start in ((23, 17), (9, 30), (14, 2)):
        plain, compiled = (solve(rules, *start, options=options) for options in (PLAIN, native))
        assert (compiled.answer, compiled.best_move) == (plain.answer, plain.best_move)
        assert compiled.positions == plain.positions
    plain, compiled = (table(rules, range(20), range(20), options=options) for options in (PLAIN, native))
    assert compiled.answers == plain.answers


@pytest.mark.slow
def test_grundy_values_parameters_check_and_guess(native):
    rules = ROOT / "examples" / "one_two_k.py"
    plain, compiled = (table(rules, range(40), k=range(3, 7), options={"grundy": True, **o}) for o in (PLAIN, native))
    assert compiled.answers == plain.answers
    assert table("wythoff", 7, range(9), options={"grundy": True, **native}).answers == [7, 8, 6, 9, 0, 1, 4, 5, 3]
    assert check(rules, "n % 3", options={"max_cases": 200, **native}).counterexample.inputs == {"n": 3, "k": 3}
    assert "phi" in guess("wythoff", options={"seconds": 8, **native}).words


def test_a_deep_game_with_many_moves(file, native):
    rules = file("def moves(n: int): return range(n - 1, max(-1, n - 101), -1)")
    assert [solve(rules, n, options=native).answer for n in (303_000, 303_001)] == ["P2", "P1"]


def test_inverting_a_truth_value(file, native):
    rules = file("def moves(n: int):\n    if n > 0: yield n - 1\n    if n == 50002 and ~(n > 0): yield n - 2")
    assert solve(rules, 100002, options=native).answer == "P1"


KEYS = {
    "one word": "a, b",
    "far apart": "a * 1_000_003, -b * 77",
    "all 64 bits": "(a - 100) * 2**55, b",
    "many words": "(a * 9**15, 5 * 9**15 - a, a), (0,) * (b % 3) + (b,)",
    "letters": "chr(0x3000 + a) + 'xy' * (a % 40), chr(33 + b)",
    "sets": "frozenset({a, -a, 999}), frozenset({(b, 1), (-1, 0)})",
    "any depth": "a if a % 2 else (a, None), (b,) if b % 3 else str(b)",
}


@pytest.mark.parametrize("key", KEYS)
def test_a_table_grows_in_its_keys_and_its_values(key, file, native):
    rules = file(f"""
        from perfectplay import Move
        SCORING = True
        def canonical(a, b): return {KEYS[key]}
        def moves(a: int, b: int):
            if a < 170: yield Move((a + 1, b), (a * b % 7) << a // 4)
            if b < 150: yield Move((a, b + 1), (a + b) % 5)
    """)
    plain, compiled = (solve(rules, 0, 0, options=options) for options in (PLAIN, native))
    assert (compiled.answer, compiled.positions) == (plain.answer, 171 * 151)


def test_a_global_that_changes_between_questions(native):
    most, steps = 2, [1]

    def moves(n: int):
        return [n - step for step in (*steps, most) if step <= n]

    assert solve(rules := find_rules(moves), 3, options=native).answer == "P2"
    most = 3
    assert solve(rules, 3, options=native).answer == "P1"
    steps[0] = 2
    assert solve(rules, 5, options=native).answer == "P2"
