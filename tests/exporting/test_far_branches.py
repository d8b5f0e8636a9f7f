"""Parts of the rules that no test has run."""

import pytest

from perfectplay import solve
from perfectplay.api.find import find_rules
from perfectplay.exporting.far_branches import far_branch


@pytest.mark.parametrize(
    ("extra", "is_far"), [("n % 7 == 0", False), ("len(str(n)) > 9", True), ("n // 1000 // 1000 // 1000", True)]
)
def test_a_branch_that_only_large_inputs_take(file, extra, is_far):
    source = f"def moves(n: int):\n    return [n - 1] + ([n - 3] if {extra} else []) if n > 2 else []"
    rules = find_rules(file(source, "far.py"))
    place = far_branch(rules, [{"n": n} for n in range(20, 50)], [{"n": 7 * 10**17}], 5)
    assert place == ("far.py, line 2" if is_far else None)


@pytest.mark.parametrize(
    ("line", "is_far"),
    [
        ("if str(n).count('7') >= 8: yield 0", True),
        ("yield from [0 for k in (1,) if n == 7**9]", True),
        ("if n == 3: yield 0", False),
        ("if any(n % k == 0 for k in range(2, n)) and all(k for k in (1, n)): yield 1", False),
        ("if n < 0: raise ValueError(f'{n} stones')", False),
        ("if n < 0: return", False),
        ("if n < 0: return ()", False),
        ("if n < 0: yield ()", True),
        ("if n < 0: raise ValueError(\n'no stones'\n)", False),
        ("if player == 2 and n == 49: yield 0", False),
    ],
)
def test_a_branch_that_no_input_takes(file, line, is_far):
    rules = find_rules(file(f"def moves(n: int, *, player):\n    if n: yield n - 1\n    {line}", "far.py"))
    assert far_branch(rules, [{"n": 20}, {"n": 49}], [], 5) == ("far.py, line 3" if is_far else None)


@pytest.mark.parametrize(
    "source",
    [
        """
        def outcome(n): return "win" if n == 0 else None
        def moves(n: int): return [n - 1]
        """,
        """
        from functools import cache
        @cache
        def takes(): return [p for p in range(2, 300) if all(p % d for d in range(2, p))]
        def moves(n: int): return [n - take for take in takes() if take <= n]
        """,
        """
        halves = {}
        def moves(n: int):
            if n not in halves:
                halves[n] = n // 2
            return [halves[n]] if n else []
        """,
    ],
    ids=["a far ending", "a cached table", "a table in a global"],
)
def test_what_search_has_run_is_not_called_untested(file, source):
    rules = find_rules(file(source))
    solve(rules, 300)
    assert far_branch(rules, [{"n": 300}], [], 20) is None
