"""The fast ways to fill a table are taken, and give what search gives case by case."""

from perfectplay import solve, table
from perfectplay.solving import native_table, tables

TWO_HEAPS = "def moves(a: int, b: int): return [(a - 1, b)] * (a > 0) + [(a, b - 2)] * (b > 1)"
SIDE = 20


def spied_results(monkeypatch, module, name):
    results, original = [], getattr(module, name)

    def spy(*arguments):
        results.append(original(*arguments))
        return results[-1]

    monkeypatch.setattr(module, name, spy)
    return results


def assert_right(rules, options):
    filled = table(rules, a=range(SIDE), b=range(SIDE), options=options)
    assert filled.answers == ["P1" if (a + b // 2) % 2 else "P2" for a in range(SIDE) for b in range(SIDE)]


def test_two_integers_are_swept(file, monkeypatch):
    sweeps = spied_results(monkeypatch, tables, "Sweep")
    assert_right(file(TWO_HEAPS), {"compile": False})
    assert [sweep.cells for sweep in sweeps] == [SIDE * SIDE]


def test_compiled_rules_fill_whole_blocks(file, monkeypatch, native):
    blocks = spied_results(monkeypatch, native_table, "native_block")
    assert_right(file(TWO_HEAPS), native)
    assert blocks and all(blocks)


def test_an_infinite_score_in_a_table(file):
    rules = file("""
        from perfectplay import Move
        SCORING = True
        def moves(a: int, b: int):
            if (a, b) == (70, 70):
                yield Move((a, b), 1, again=True)
            elif a:
                yield Move((a - 1, b), b)
    """)
    assert solve(rules, 69, 70).answer == 70
    answers = {(case["a"], case["b"]): answer for case, answer in table(rules, a=range(80), b=range(80)).rows()}
    assert (answers[69, 70], answers[70, 70], answers[71, 70]) == (70, "P1", "P2")
