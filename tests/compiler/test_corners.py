"""Corners of Python's meaning that generated programs seldom reach. Each `case_` function is run in both languages."""

import math
from collections import Counter, deque

import pytest
from generated.sanitized import GAVE_UP, Sanitized

from perfectplay import Move
from perfectplay.api.find import find_rules
from perfectplay.compiler.frontend.rules import translate_rules
from perfectplay.compiler.frontend.translator import translate_function
from perfectplay.compiler.types import INT, Untranslatable

pytestmark = pytest.mark.usefixtures("compiler")


def case_a_dict_with_many_deletions(n):
    seen = Counter()
    for at in range(90):
        seen[at] += 1
        del seen[at - n]
    return tuple(seen)


def case_an_integer_that_might_have_been_a_float(n):
    best = min(math.inf if n else 2.5, 10**18 + n)
    return int(best), round(best), math.floor(best), math.ceil(best)


def case_a_set_changes_while_an_iterator_looks(n):
    kept = set()
    kept.update((at for at in range(9) if at - n not in kept), [20])
    all_kept = sorted(kept)
    kept.difference_update(at for at in range(9) if at - 2 in kept)
    return all_kept, sorted(kept)


def case_set_methods_stop_taking(n):
    rest = iter(range(40))
    found = [{n}.isdisjoint(rest), next(rest), {4, 5, 6}.issuperset(rest)]
    return found, next(rest), sorted({20, 22}.intersection(rest)), {30}.issubset(rest), list(rest)


def case_a_list_is_empty_to_its_own_key(n):
    items = [1, 1, n, 2]
    items.sort(key=items.count)
    items.sort(key=lambda item: item % 2, reverse=n > 1)
    return items


def in_base(n, base):
    return bin(n ^ n >> 1)


def case_a_helper_named_as_one_of_the_library(n):
    return in_base(n, 2).count("1"), bin(n).count("1")


def case_an_iterator_is_added_to_a_list(n):
    items, queue = [n], deque([n])
    items += (n + step for step in range(n))
    queue += iter(items)
    return items, list(queue)


def case_a_name_that_is_a_list(n):
    targets = [n]
    label = targets
    label += [0]
    text = str(n) + f"{n:>4}"
    text += "!".center(3)
    return Move(1, name=label).state, Move(1, 0, text, n > 1).again, targets


def case_a_name_that_changes_something(n):
    todo, label = [n, 7], "a"

    def named():
        nonlocal label
        label = "b"
        return Move(n, name=label)

    return Move(1, name="%d".center(3) % (5,)).state, Move(1, name=f"to {todo.pop()}").state, todo, named().state, label


def case_a_deque_changes_in_its_loop(n):
    queue = deque([1, 2])
    for item in queue:
        queue[0] = item
        if item == n:
            queue.append(queue.pop())
    return tuple(queue)


def first(n):
    return n and 1 + second(n - 1)


def second(n):
    return n and 1 + third(n - 1)


def third(n):
    return n and 1 + first(n - 1)


def case_a_ring_of_functions_entered_at_each(n):
    return first(n - 1) + second(n - 1) + third(n - 1)


def ones(n):
    yield n
    if n:
        yield from twos(n - 1)


def twos(n):
    yield from threes(n)


def threes(n):
    yield from ones(n)


def case_a_ring_of_generators_entered_at_each(n):
    return sum(ones(n)) + sum(twos(n)) + sum(threes(n))


def in_python(function, n):
    try:
        return function(n)
    except RuntimeError:
        return GAVE_UP


def test_each_case(tmp_path):
    cases = [function for name, function in globals().items() if name.startswith("case_")]
    calls = [(number, [n]) for number in range(len(cases)) for n in range(4)]
    results = Sanitized([translate_function(case, INT) for case in cases], "g++", tmp_path).results(calls)
    for (number, [n]), native in zip(calls, results, strict=True):
        assert native == in_python(cases[number], n), (cases[number].__name__, n)


def unnamed(state, gain, name):
    return Move(state)


def shortened(items):
    del items[-1]
    return "take".title()


@pytest.mark.parametrize(
    ("named", "why"),
    [
        (lambda todo, rest: Move(1, name="{}".format(todo.pop())), "format"),  # noqa: UP032
        (lambda todo, rest: Move(1, name=(todo.reverse() or "turn").title()), "title"),
        (lambda todo, rest: Move(1, name=shortened(todo)), "title"),
        (lambda todo, rest: Move(1, name=" ".join(f"{one:>3}" for one in rest).title()), "title|format"),
        (lambda todo, rest: (Move if todo else unnamed)(1, 0, "all"), "Move cannot"),
    ],
)
def test_a_name_that_does_not_translate_and_cannot_be_left_out(named, why):
    def taken(n):
        todo = [n, 1]
        return named(todo, iter(todo)).again, todo

    with pytest.raises(Untranslatable, match=why):
        translate_function(taken, INT)


def test_start_is_translated_too(file, tmp_path):
    rules = file("""
        def start(word: str, times: int): return frozenset(word), (len(word),) * times
        def moves(letters, sizes): return [(letters - {letter}, sizes[1:]) for letter in letters]
    """)
    program = translate_rules(find_rules(rules), with_start=True).program
    assert list(Sanitized([program], "g++", tmp_path).results([(0, ["aba", 2])])) == [({"a", "b"}, (3, 3))]
