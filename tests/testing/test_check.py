import json
import shlex
from dataclasses import replace
from pathlib import Path

import pytest

from perfectplay import InputError, Move, check, games

EXAMPLES = Path(__file__).parents[2] / "examples"
COUNTED = {"max_cases": 400}


@pytest.mark.parametrize(
    ("game", "formula", "inputs", "expected"),
    [
        ("palindrome", "[letters.count(c) for c in set(letters)].count(1) == 1", {"letters": "a"}, "P2"),
        ("permutation", "(len(values) * (len(values) + 1) // 2 - sum(values)) % 2", {"values": (2, 2)}, "P2"),
        ("reduction", "len(values) if a > b else sum(x <= a for x in values)", {"values": (1, 1), "a": 1, "b": 1}, 1),
        (
            "reduction",
            "len(values) if a > b else (sum(x < a for x in values) + 1) // 2",
            {"values": (1,), "a": 1, "b": 1},
            1,
        ),
        ("wythoff", "min(a, b) != round(abs(a - b) * (1 + math.sqrt(5)) / 2)", {"a": 1, "b": 2}, "P2"),
    ],
)
def test_published_mistakes(game, formula, inputs, expected):
    found = check(game, formula, options=COUNTED).counterexample
    assert (found.inputs, found.expected, found.smallest) == (inputs, expected, True)


@pytest.mark.slow
def test_no_losing_heap_above_932_is_refuted():
    import perfectplay

    lost = {case["n"] for case in perfectplay.table(EXAMPLES / "grundys_game.py", range(1, 933)).losing()}
    found = check(EXAMPLES / "grundys_game.py", lambda n: n not in lost, options={"max_cases": 2000}).counterexample
    assert (found.inputs, found.expected) == ({"n": 1222}, "P2")


def test_the_replay_command_replays(cli):
    status, out, _ = cli("check permutation --json --formula", ["sum(values) % 2 == 0"])
    found = json.loads(out)["counterexample"]
    assert (status, found["inputs"], found["expected"], found["got"]) == (1, {"values": [2, 2]}, "P2", "P1")
    assert cli(shlex.split(found["replay"])[1:]).out.startswith("P2 wins.")


def test_agreement_is_never_called_proof(cli):
    status, out, _ = cli("check nim --max-cases 100 --formula xor(heaps)")
    assert (status, "prove" in out) == (0, False)
    assert "on 100 inputs" in out and "every input up to size 6" in out


def test_a_random_failure_is_shrunk():
    result = check("subtraction", "n % 4 != 0 or n > 200", options={"max_cases": 200})
    assert (result.counterexample.inputs["n"], result.counterexample.smallest) == (204, False)


def test_unfinished_inputs_are_counted(cli, file):
    rules = file("def moves(n: int):\n    if n % 2: yield n + 2\ndef formula(n): return False")
    result = check(rules, options={"max_cases": 20, "max_positions": 100})
    assert (result.verdict, result.checked + result.unfinished, result.exhaustive_size) == ("unknown", 20, 0)
    endless = file("def moves(n: int): yield n + 1")
    assert cli("check", endless, "--formula n --max-cases 5 --max-positions 50").status == 3


def test_faulty_formulas():
    assert check("subtraction", "4 // (3 - n) > 0 and n", options=COUNTED).counterexample.kind == "crash"
    with pytest.raises(InputError, match="Did you mean 'heaps'"):
        check("nim", "xor(heap)")
    with pytest.raises(InputError, match="no Python expression"):
        check("nim", "1 +")


def test_a_wrong_symmetry_is_reported_with_two_states(file):
    rules = file(
        """
        def moves(a: int, b: int):
            if a: yield a - 1, b
            if b > 1: yield a, b - 2
        def canonical(a, b): return min(a, b), max(a, b)
        """
    )
    found = check(rules, options=COUNTED).counterexample
    assert (found.kind, set(found.states)) == ("canonical", {(0, 1), (1, 0)})


def test_wrong_parts_are_reported(file):
    source = "def moves(h: tuple[int, ...]):\n    if min(h): yield tuple(x - 1 for x in h)\n"
    found = check(file(source + "def parts(h): return [(x,) for x in h]"), options=COUNTED).counterexample
    assert found.kind == "parts"


def test_a_wrong_strategy_is_reported():
    rules = games.built_in("subtraction")
    greedy = replace(rules, expert=replace(rules.expert, strategy=lambda n: Move(n - 1)))
    found = check(greedy, options=COUNTED).counterexample
    assert (found.kind, found.states) == ("strategy", (2, 1))


def test_samples(cli, file):
    rules, cases = EXAMPLES / "coloring.py", file("3\n1\n6\n3\n", "a.in")
    assert "a.ans" in cli("check", rules, "--samples", cases).err
    file("Case #1: 1\r\nCase #2: 2\r\nCase #3: 1", "a.out")
    assert cli("check", rules, "--samples", cases).status == 0
    file("Case #1: 1\nCase #2: 3\nCase #3: 1\n", "a.ans")
    status, out, _ = cli("check", rules, "--samples", cases)
    assert status == 1 and "n=6" in out and "case 2" in out
    file("Case #1: 1\nCase #2: 2\n", "a.ans")
    assert "ends after 2 answers" in cli("check", rules, "--samples", cases).err


def test_what_rules_print_stays_out_of_json(cli, file):
    rules = file("def moves(n: int): return [print('debug'), range(n)][1]")
    assert json.loads(cli("check", rules, "--formula n --max-cases 3 --json").out)["verdict"] == "agrees"


def test_the_last_size_that_valid_allows_counts_as_covered(file):
    rules = file("def moves(a: int, b: int): return []\ndef valid(a, b): return max(a, b) <= 3")
    result = check(rules, "False", options={"max_cases": 100})
    assert (result.checked, result.exhaustive_size) == (16, 6)


def test_a_default_that_was_held_is_named(cli):
    assert "Only for:  the default take=1,2,3" in cli("check subtraction --max-cases 20").out
    assert "Only for" not in cli("check subtraction take=2,5 --max-cases 20").out
