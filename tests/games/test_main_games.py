"""The three main games against brute force."""

from dataclasses import replace
from itertools import combinations_with_replacement, product

import numpy as np
import oracle
import pytest

import perfectplay
from perfectplay import InputError, play, prove, solve
from perfectplay.api.find import find_rules


def arrays(longest):
    for n in range(1, longest + 1):
        yield from combinations_with_replacement(range(1, n + 1), n)


def walk(match, seen):
    """Visit every position that play can reach."""
    if (match.state, match.player) not in seen:
        seen.add((match.state, match.player))
        yield match
        for text in match.choices():
            match.move(text)
            yield from walk(match, seen)
            match.undo()


def test_permutation_formula_on_every_multiset():
    for values in arrays(7):
        assert (solve("permutation", values).answer == "P1") == oracle.permutation_wins(values), values


def test_permutation_advice_in_every_position():
    for values in [*arrays(4), (1, 1, 1, 1, 1)]:
        for match in walk(perfectplay.play("permutation", values), set()):
            assert [move.state for move in match.moves().values()] == oracle.permutation_moves(match.state)
            assert (match.answer == match.player) == oracle.permutation_wins(tuple(sorted(match.state)))
            assert match.end or match.hint().state in oracle.permutation_moves(match.state)


def test_palindrome_formula_on_every_pattern():
    for rack in oracle.racks(8):
        solution = solve("palindrome", rack)
        winner, length = oracle.palindrome(rack)
        assert (solution.answer, solution.distance) == (f"P{winner}", length), rack


def test_palindrome_strategy_is_best_in_every_position():
    for rack in [*oracle.racks(5), "aabbcc", "aaabbc", "aaaabbb", "aaabbbc"]:
        for match in walk(perfectplay.play("palindrome", rack), set()):
            player = int(match.player[1])
            winner, length = oracle.palindrome(*map("".join, match.state), player)
            assert match.answer == f"P{winner}"
            if not match.end:
                hint = match.hint()
                assert hint.distance == length
                assert oracle.palindrome(*map("".join, hint.state), 3 - player) == (winner, length - 1)


@pytest.mark.parametrize("n", [1, 2, 3])
def test_reduction_formula(n):
    for a, b in product(range(1, 5), repeat=2):
        table = oracle.reduction_table(n, a, b, 5 + 2 * (a + b))
        for values in combinations_with_replacement(range(1, 6), n):
            assert solve("reduction", values, a=a, b=b).answer == table[values, 1]


@pytest.mark.parametrize("side", ["P1", "P2"])
def test_reduction_strategy_against_every_reply(side):
    def results(match, depth):
        if match.end or not depth:
            yield match.score
            return
        for text in [None] if match.player == side else match.choices():
            match.move(text) if text else match.reply()
            yield from results(match, depth - 1)
            match.undo()

    for a, b in product(range(1, 4), repeat=2):
        for values in [*combinations_with_replacement(range(1, 5), 2), (1, 2, 3), (1, 1, 1), (2, 2, 4)]:
            match = perfectplay.play("reduction", values, a=a, b=b)
            if side == "P1":  # With progress, no defence lasts this long.
                assert min(results(match, 2 * sum(values) + 10)) >= match.answer
            else:
                assert max(results(match, 8)) <= match.answer


@pytest.mark.parametrize(
    ("letters", "answer"),
    [("a", "P2"), ("AaB", "P1"), ("ée\u0301x", "P1"), ("ßẞs", "P1"), ("ßss", "P1"), ("Σςσя", "P1"), ("किकिक", "P1")],
)
def test_letters_of_any_script(letters, answer):
    assert solve("palindrome", letters).answer == answer


@pytest.mark.parametrize(
    ("letters", "named"), [("a1", "'1'"), ("a b", "a space"), ("\u0301a", "an accent"), ("", "empty")]
)
def test_other_characters_are_named(letters, named):
    with pytest.raises(InputError, match=named):
        solve("palindrome", letters)


def test_strategies_at_a_million():
    n = 1_000_000
    solution = solve("permutation", np.minimum(np.arange(1, n + 1), n - 1))
    assert (solution.answer, solution.best_move.name) == ("P1", f"raise the element at position {n - 1} to {n}")
    assert solve("palindrome", "ab" * (n // 2) + "c").best_move.name == "write 'c'"
    assert solve("reduction", [9] * n + [2], a=2, b=2).best_move.gain == 1


def test_integers_of_any_size():
    big = 2**64
    assert solve("reduction", [big, big + 1, big - 1, 1], a=big, b=big).answer == 2
    assert solve("reduction", np.array([2**63, 1], np.uint64), a=2**63, b=2**63 - 1).answer == 2
    assert solve("permutation", np.ones(100_000, np.int8)).distance == 4_999_950_000


@pytest.mark.parametrize("values", [[1.5], "12", [[1]], [None], 3, [True]])
def test_wrong_kinds_are_refused(values):
    with pytest.raises(InputError, match="must be"):
        solve("permutation", values)


@pytest.mark.parametrize(
    "text", ["3", "lower element 3", "Lower element 3 to 1", "lower the element at position 3 to 1", "position 3"]
)
def test_a_move_in_its_old_and_new_words(text):
    assert play("reduction", (1, 4, 5, 2), a=4, b=4).move(text).state == (1, 4, 1, 2)


@pytest.mark.parametrize("text", ["raise element 3", "lower element 3 to 2", "lower element 5"])
def test_words_that_fit_no_move_play_none(text):
    with pytest.raises(InputError, match=r"is no (legal move|element)"):
        play("reduction", (1, 4, 5, 2), a=4, b=4).move(text)


@pytest.mark.parametrize(("game", "inputs"), [("permutation", "50,069"), ("palindrome", "55,986")])
def test_the_written_proof_is_confirmed_up_to_six(game, inputs):
    proof = prove(game, options={"seconds": 600})
    assert proof and proof.steps and proof.length == 6 and f"{inputs} inputs" in proof.confirmed


def test_a_written_proof_of_a_false_formula_is_refuted():
    rules = find_rules("permutation")
    parity = replace(
        rules.hooks["formula"], function=lambda values: (len(values) ** 2 + len(values)) // 2 % 2 != sum(values) % 2
    )
    assert prove(replace(rules, hooks={**rules.hooks, "formula": parity})).counterexample.inputs == {"values": (2, 2)}
