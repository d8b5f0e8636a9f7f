"""Each method finds a game of its kind, and what it finds holds far beyond search."""

import time
from functools import cache, reduce
from operator import xor
from random import Random

import pytest

from perfectplay.api.find import find_rules
from perfectplay.model.budget import Budget
from perfectplay.synthesis.features import Features
from perfectplay.synthesis.fit import EFFORTS
from perfectplay.synthesis.formula_search import FormulaSearch
from perfectplay.synthesis.methods.closed_form import by_closed_form
from perfectplay.synthesis.methods.greedy import by_greedy_order
from perfectplay.synthesis.methods.order import (
    BY_INTERVALS,
    BY_QUOTIENT,
    DEEPER,
    OF_ONE_PART,
    PLAIN,
    SCAN,
    SCREENED,
    by_subtrees_or_shorter,
)
from perfectplay.synthesis.methods.parts import by_parts
from perfectplay.synthesis.methods.related import by_each_place, by_length, by_score, by_shared_moves
from perfectplay.synthesis.methods.sequence import by_sequence
from perfectplay.synthesis.methods.weighted_sum import by_weighted_sum
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.generators.cases import Cases

pytestmark = pytest.mark.slow
HEAD = "from perfectplay import Move, Tree\nFORMAT = 2\n"
TAKE_ANY = """
SCORING = True
def moves(a: tuple[int, ...]): return [Move(a[:i] + a[i + 1 :], gain=x) for i, x in enumerate(a)]
"""


@pytest.fixture(autouse=True)
def slow_clock(monkeypatch):
    """Leaves counted work as the only limit, so that a busy machine finds the same formulas."""
    clock = time.monotonic
    began = clock()
    monkeypatch.setattr(time, "monotonic", lambda: began + (clock() - began) / 5)


def search_in(path, note=None, compiled=None):
    rules = find_rules(path)
    brute_force = BruteForce(rules, Budget(note=note), compiled=compiled)
    search = FormulaSearch(Cases(rules, {}), brute_force, 0, 6, time.monotonic() + 120)
    search.gather()
    return search


@pytest.fixture
def found_by(file):
    def find(method, source):
        search = search_in(file(HEAD + source))
        formula = method(search)
        return formula and search.writer.function(formula)

    return find


def numbers(seed, low=0, top=10**6, count=301):
    return tuple(Random(seed).choices(range(low, top), k=count))


def test_the_best_place(found_by):
    source = """
SCORING = True
def moves(a: tuple[int, ...]): return [Move((), gain=min(sum(a[:i]), sum(a[i + 1 :]))) for i in range(len(a))]
"""
    a = numbers(1)
    assert found_by(SCREENED, source)({"a": a}) == max(min(sum(a[:i]), sum(a[i + 1 :])) for i in range(len(a)))


def test_the_best_of_a_few_options(found_by):
    source = """
SCORING = True
def start(a: int, b: int, c: int): return a, b, c, True
def moves(a, b, c, is_open): return [Move((0, 0, 0, False), gain=x) for x in (a ^ b, 2 * c, a + c // 2) if is_open]
"""
    formula = found_by(DEEPER, source)
    for a, b, c in (numbers(seed, count=3) for seed in range(50)):
        assert formula({"a": a, "b": b, "c": c}) == max(a ^ b, 2 * c, a + c // 2)


def test_parts_that_only_play_makes(found_by):
    source = """
LAYOUT = "s"
LIMITS = {"len(s)": (1, 200)}
ALPHABET = "+-"
def moves(s: str): return [s[:i] + "--" + s[i + 2 :] for i in range(len(s)) if s[i : i + 2] == "++"]
"""
    formula = found_by(lambda search: by_parts(search, (PLAIN, by_sequence)), source)
    # Dawson's Kayles, OEIS A002187.
    assert [n for n in range(1, 64) if formula({"s": "+" * n}) == "P2"] == [
        1,
        5,
        9,
        15,
        21,
        25,
        29,
        35,
        39,
        43,
        55,
        59,
        63,
    ]


@pytest.mark.parametrize(("reach", "is_a_sum"), [("[i]", True), ("range(i, min(i + 2, len(a)))", False)])
def test_parts_are_found_only_in_a_sum(file, reach, is_a_sum):
    source = f"""
def moves(a: tuple[int, ...]):
    return [tuple(x - (at in {reach} and x > 0) for at, x in enumerate(a)) for i in range(len(a)) if a[i]]
"""
    assert bool(search_in(file(HEAD + source)).with_hidden_parts) == is_a_sum


@pytest.mark.parametrize(("places", "is_symmetric"), [("range(len(a))", True), ("range(min(len(a), 2))", False)])
def test_order_is_ignored_only_where_it_does_not_matter(file, places, is_symmetric):
    search = search_in(file(HEAD + TAKE_ANY.replace("enumerate(a)]", f"enumerate(a) if i in {places}]")))
    said = {search.writer.said(feature.expr) for feature in Features(search.vocabulary, search.samples[0], 0).found}
    assert "the sum of a" in said and ("the first of a" not in said) == is_symmetric


def test_a_greedy_order(found_by):
    source = """
SCORING = True
def moves(cards: tuple[tuple[int, int], ...], *, player):
    return [Move(cards[:i] + cards[i + 1 :], gain=card[player - 1]) for i, card in enumerate(cards)]
"""
    cards = sorted(zip(numbers(1), numbers(2), strict=True), key=sum, reverse=True)
    score = sum(x for x, _ in cards[::2]) - sum(y for _, y in cards[1::2])
    assert found_by(by_greedy_order, source)({"cards": tuple(sorted(cards))}) == score


def test_a_scan(found_by):
    source = """
SCORING = True
def moves(a: tuple[int, ...]): return [Move(a[1:], gain=a[0]), Move(a[1:], gain=-a[0], again=True)] if a else []
"""
    a = numbers(3)
    assert found_by(SCAN, source)({"a": a}) == reduce(lambda rest, x: abs(x - rest), reversed(a), 0)


def test_a_scan_that_carries_a_second_value(found_by):
    source = """
SCORING = True
def moves(a: tuple[int, ...]): return [Move(a[1:], gain=a[0]), Move((), gain=max(a) - 2)] if a else []
"""
    formula, a = found_by(SCAN, source), numbers(8, low=1, top=9)
    best = 0
    for at in reversed(range(len(a))):
        best = max(a[at] - best, max(a[at:]) - 2)
        assert formula({"a": a[at:]}) == best


def test_a_recurrence_over_intervals(found_by):
    source = """
SCORING = True
def moves(a: tuple[int, ...]): return [Move(a[1:], gain=a[0]), Move(a[:-1], gain=a[-1])] if a else []
"""
    a = numbers(9, count=41)

    @cache
    def lead(low, high):
        return max(a[low] - lead(low + 1, high), a[high] - lead(low, high - 1)) if low <= high else 0

    assert found_by(BY_INTERVALS, source)({"a": a}) == lead(0, len(a) - 1)


def test_a_step_from_a_quotient(found_by):
    source = "SCORING = True\ndef moves(n: int): return [Move(n // 3, gain=n)] if n else []"
    n = 10**15 + 7
    assert found_by(BY_QUOTIENT, source)({"n": n}) == sum((-1) ** at * (n // 3**at) for at in range(40))


def test_a_grundy_value_from_subtrees(found_by):
    source = """
def start(*, edges: Tree): return edges
def moves(left):
    for cut in left:
        kept, reached = [], [1]
        for v in reached:
            near = [edge for edge in left if v in edge and edge != cut and edge not in kept]
            kept += near
            reached += [sum(edge) - v for edge in near]
        yield tuple(sorted(kept))
"""
    formula = found_by(by_subtrees_or_shorter, source)

    def spider(*legs):
        starts = [1 + sum(legs[:at]) for at in range(len(legs))]
        pairs = zip(starts, legs, strict=True)
        return tuple((start + at if at else 1, start + at + 1) for start, leg in pairs for at in range(leg))

    assert [formula({"edges": spider(100, 57, leg)}) for leg in (100 ^ 57, 92)] == ["P2", "P1"]


def test_a_comprehension_over_two_lists(found_by):
    source = """
SCORING = True
def outcome(a, b): return sum(max(0, x - y) for x, y in zip(sorted(a), sorted(b)[::-1]))
def moves(a: tuple[int, ...], b: tuple[int, ...]): return []
def valid(a, b): return len(a) == len(b)
"""
    a, b = numbers(1), numbers(2)
    total = sum(max(0, x - y) for x, y in zip(sorted(a), sorted(b, reverse=True), strict=True))
    assert found_by(SCREENED, source)({"a": a, "b": b}) == total


def test_terms_from_the_rules(found_by):
    source = """
def weight(x): return x * x % 7
def moves(a: tuple[int, ...]): return [a[:i] + a[i + 1 :] for i in range(len(a)) if weight(a[i]) == 2]
"""
    formula, a = found_by(DEEPER, source), numbers(10)
    winners = ["P2", "P1"] if sum(x % 7 in (3, 4) for x in a) % 2 == 0 else ["P1", "P2"]
    assert [formula({"a": a}), formula({"a": (*a, 7003)})] == winners


def test_a_winner_from_the_length_of_the_game(found_by):
    source = """
def moves(a: tuple[int, ...]):
    return [(*a[:i], x - 3, *a[i + 1 :]) for i, x in enumerate(a) if x >= 3]
"""
    formula, a = found_by(lambda search: by_length(search, [DEEPER]), source), numbers(11)
    winners = ["P2", "P1"] if sum(x // 3 for x in a) % 2 == 0 else ["P1", "P2"]
    assert [formula({"a": a}), formula({"a": (*a, 4)})] == winners


def test_a_related_game_need_not_compile(file, compiler, monkeypatch):
    monkeypatch.setattr("perfectplay.search.jit.SLOW_SECONDS", 0)
    source = "def moves(a: tuple[int, ...]): return [(*a[:i], x - 3, *a[i + 1 :]) for i, x in enumerate(a) if x >= 3]"
    notes = []
    assert by_length(search_in(file(HEAD + source), notes.append, compiled=True), [DEEPER])
    assert notes == []


def test_a_guard_and_then_the_shared_moves(found_by):
    source = """
def moves(own: int, other: int, a: tuple[int, ...], *, player):
    yield from ((own, other, (*a[:i], x - k, *a[i + 1 :])) for i, x in enumerate(a) for k in (1, 2) if k <= x)
    if player == 1 and own: yield own - 1, other, a
    if player == 2 and other: yield own, other - 1, a
"""
    formula = found_by(lambda search: by_shared_moves(search, [lambda one: by_parts(one, OF_ONE_PART)]), source)
    cases = [(901, 900, (3000,)), (900, 901, (3001,)), (900, 900, (3001, 3004)), (900, 900, (3001, 3005))]
    assert [formula(dict(zip(("own", "other", "a"), case, strict=True))) for case in cases] == ["P1", "P2", "P2", "P1"]


def test_an_automaton(found_by):
    source = """
ALPHABET = "ab"
def moves(s: str): return [s[k:] for k in ((1, 2) if s[:1] == "a" else (1,)) if k <= len(s)]
"""
    formula = found_by(SCAN, source)
    for seed in range(20):
        s, wins = "".join(Random(seed).choices("ab", k=500)), [True, False]
        for letter in reversed(s):
            wins.append(not wins[-1] or (letter == "a" and not wins[-2]))
        assert formula({"s": s}) == ("P1" if wins[-1] else "P2")


def test_a_recurrence_on_halving(found_by):
    @cache
    def wins(n):
        return n > 0 and (n % 3 == 0 or not wins(n // 2))

    formula = found_by(by_sequence, "def moves(n: int): return [n // 2] + [0] * (n % 3 == 0) if n else []")
    for n in (2**bits + 12345 for bits in range(40, 50)):
        assert formula({"n": n}) == ("P1" if wins(n) else "P2")


def test_a_sum_that_the_rules_do_not_declare(found_by):
    source = """
def moves(a: tuple[int, ...]):
    return [(*a[:i], x - k, *a[i + 1 :]) for i, x in enumerate(a) for k in (1, 2, 3, 4) if k <= x]
"""
    formula, a = found_by(lambda search: by_parts(search, [PLAIN]), source), numbers(4)
    total = reduce(xor, (x % 5 for x in a))
    balanced = (*a, total & 4, total & 3)
    assert [formula({"a": balanced}), formula({"a": (*balanced, 6)})] == ["P2", "P1"]


def test_a_game_that_is_no_sum(found_by):
    source = "def moves(a: tuple[int, ...]): return [(x, *a[1:])[x == 0 :] for x in range(a[0])] if a else []"
    assert found_by(lambda search: by_parts(search, [PLAIN]), source) is None


def test_a_tree_fold(found_by):
    source = """
def start(*, edges: Tree): return 1, 0
def moves(v, came, *, edges): return [(sum(edge) - v, v) for edge in edges if v in edge and came not in edge]
"""
    formula, path = found_by(by_subtrees_or_shorter, source), tuple((v, v + 1) for v in range(1, 50_001))
    assert [formula({"edges": path}), formula({"edges": (*path, (1, 50_002))})] == ["P2", "P1"]


def test_a_weighted_sum(found_by):
    source = """
SCORING = True
def outcome(a): return 3 * sum(a) - 2 * max(a) + 5 * len(a) - min(a) + 7
def moves(a: tuple[int, ...]): return []
"""
    a = numbers(5, low=1)
    assert found_by(by_weighted_sum, source)({"a": a}) == 3 * sum(a) - 2 * max(a) + 5 * len(a) - min(a) + 7


def test_each_of_several_answers(found_by):
    formula = found_by(lambda search: by_each_place(search, [PLAIN, by_greedy_order]), TAKE_ANY + 'ASK = "both"')
    falling = sorted(numbers(6), reverse=True)
    assert formula({"a": numbers(6)}) == (sum(falling[::2]), sum(falling[1::2]))


def test_a_winner_from_the_score(found_by):
    formula = found_by(lambda search: by_score(search, [by_greedy_order]), TAKE_ANY + 'ASK = "winner"')
    assert [formula({"a": numbers(7) * copies}) for copies in (2, 3)] == ["draw", "P1"]


@pytest.mark.parametrize(("fallen", "is_offered"), [(0, True), (2, False)])
def test_a_long_formula_that_outlived_several_others_needs_the_look_ahead(file, monkeypatch, fallen, is_offered):
    # A position here is no input, so the look-ahead cannot confirm anything.
    rules = "def start(n: int): return 2 * n, 0\ndef moves(n, turns): return [(n - 2, turns + 1)] if n else []"
    monkeypatch.setattr("perfectplay.synthesis.formula_search.SHORT", 0)
    search = search_in(file(HEAD + rules))
    search.refuted_costs = [1] * fallen
    assert bool(by_closed_form(search, EFFORTS[0])) == is_offered
    assert is_offered or "fitted every test until more were made" in search.doubted[1].gaps[0]
