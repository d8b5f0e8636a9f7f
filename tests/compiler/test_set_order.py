"""Native code may go through a set only where its order cannot matter."""

import pytest

from perfectplay import RulesError, solve

NUMBERS = "def moves(n: int):\n    s = {{n - t for t in (1, 2, 9) if t <= n}}\n    return {}"
LETTERS = "def moves(w: str):\n    s = set(w)\n    return [w.replace(c, '', 1) for c in {}] if w else []"


@pytest.mark.parametrize(
    "moves",
    [
        "[max(s, key=lambda x: x % 2)] if s else []",
        "[s.pop()] if s else []",
        "[next(iter(s))] if s else []",
        "list(s)[:1]",
        "sorted(s, key=lambda x: x % 2)[:2]",
        "[x for at, x in enumerate(s) if at != 1]",
    ],
)
def test_an_order_that_may_decide_keeps_the_rules_in_python(file, compiler, moves):
    with pytest.raises(RulesError, match=r"line 3.*order"):
        solve(file(NUMBERS.format(moves)), 30, options={"compile": True})


def test_a_list_that_is_filled_under_a_second_name(file, compiler):
    source = """
        def moves(n: int):
            rows = [[0]]
            for m in {n // 2, n // 3}:
                row = rows[0]
                row.append(m)
            return rows[0][1:2] * (n > 0)
    """
    with pytest.raises(RulesError, match="order"):
        solve(file(source), 30, options={"compile": True})


def test_a_tie_between_anagrams(file):
    with pytest.raises(RulesError, match="order of a set decides"):
        solve(file("def moves(s: str): return [max({'ab', 'ba'}, key=len)] * (s == 'go')"), "go")


@pytest.mark.parametrize("moves", ["list(s)", "[x for x in s if x != sum(s) % 7] + sorted(s)[:1]"])
def test_an_order_that_cannot_decide_compiles(file, native, moves):
    rules = file(NUMBERS.format(moves))
    assert solve(rules, 30, options=native).answer == solve(rules, 30, options={"compile": False}).answer


@pytest.mark.parametrize("chosen", ["[max(s, key=w.count)]", "[s.pop()]", "[next(iter(s))]", "[*s][:1]"])
def test_an_order_of_strings_that_decides_is_a_fault(file, chosen):
    with pytest.raises(RulesError, match="line 3: the order of a set decides"):
        solve(file(LETTERS.format(chosen)), "abc")


@pytest.mark.parametrize("chosen", ["s", "[max(s)]", "[max(s, key=lambda c: (w.count(c), c))]"])
def test_an_order_of_strings_that_does_not_decide(file, chosen):
    assert solve(file(LETTERS.format(chosen)), "abc").answer == "P1"
