from random import Random

import pytest

from perfectplay import InputError, Move, play
from perfectplay.solving.review import replay

NAMES = ["1", "2", "3", "5", "#1", "#2", "*", "undo", "Take", "take", None, 2]


def named_by_amount(n: int):
    return [Move(n - take, name=str(take)) for take in (2, 3, 5) if take <= n]


def test_a_name_is_not_taken_for_a_place():
    match = play(named_by_amount, 12)
    assert match.choices() == {"2": "2", "3": "3", "5": "5"}
    assert match.move("5").state == 7
    with pytest.raises(InputError, match="type one of"):
        match.move("1")


def test_an_older_address_gives_a_place():
    match = play(named_by_amount, 12)
    replay(match, ["1", "3"])
    assert match.state == 7


@pytest.mark.parametrize("seed", range(40))
def test_what_is_listed_or_chosen_is_played(seed):
    names = Random(seed).choices(NAMES, k=4)
    match = play(lambda n: [Move(n - take, name=name) for take, name in enumerate(names, 1) if take <= n], 13)
    assert len(match.moves()) == 4
    for text, advice in match.moves().items():
        assert match.move(text).state == advice.state
        match.undo()
    assert match.reply().state == 10
