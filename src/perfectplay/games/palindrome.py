"""Palindrome: build a word from a shared rack of letters, and be first to make it a palindrome.

A move takes any one letter from the rack and writes it at the left or right end of a word that starts empty.
Whoever first makes the word a palindrome longer than one letter wins. If the rack runs out, P2 wins.
Letters of any script count, and their case does not.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from random import Random
from string import ascii_lowercase

from perfectplay.games._letters import split_letters
from perfectplay.model.errors import InputError
from perfectplay.model.expert import Contest, Expert
from perfectplay.model.move import LOSS, WIN, Move
from perfectplay.model.rules import Case
from perfectplay.model.wording import brief, plural

Letters = tuple[str, ...]
FORMAT = 2
LAYOUT = "T letters"

_SIDE_OF_WORD = {"left": "left", "l": "left", "right": "right", "r": "right"}
"""What a person may type for a side."""
_RACK_SHOWN = 40
"""The letters of a rack that fit on a line."""
_SINGLES_NAMED = 5
"""The single letters that a reason names, to stay one short sentence."""
_SINGLES_DEALT = (0, 1, 1, 1, 2, 3)
"""A dealt rack has one of these numbers of single letters. Half are 1, so P1 wins half the racks."""


def start(letters: str) -> tuple[Letters, Letters]:
    return tuple(sorted(split_letters(letters))), ()


def outcome(rack: Letters, word: Letters, *, player: int) -> str | None:
    if len(word) > 1 and word == word[::-1]:
        return "loss"
    if not rack:
        return "win" if player == 2 else "loss"
    return None


def moves(rack: Letters, word: Letters) -> Iterator[Move]:
    for letter in dict.fromkeys(rack):
        for side in _sides(word):
            yield _writing(rack, word, letter, side)


def canonical(rack: Letters, word: Letters) -> tuple[Letters, Letters]:
    return rack, min(word, word[::-1])


def valid(letters: str) -> bool:
    return _fault(letters) is None


def formula(letters: str) -> bool:
    """P1 wins if exactly one letter occurs once, and it is not the whole rack. This takes O(n)."""
    rack = split_letters(letters)
    return len(_singles(rack)) == 1 and len(rack) > 1


def first_player_wins(letters: str) -> bool:
    counts = [0] * 26
    for letter in letters:
        counts[ord(letter) - ord("a")] += 1
    singles = 0
    for at in range(26):
        if counts[at] == 1:
            singles += 1
    return singles == 1 and len(letters) > 1


def _sides(word: Letters) -> tuple[str, ...]:
    return ("left", "right") if word else ("right",)


def _writing(rack: Letters, word: Letters, letter: str, side: str) -> Move:
    at = rack.index(letter)
    longer = (letter, *word) if side == "left" else (*word, letter)
    name = f"write {letter!r} on the {side}" if word else f"write {letter!r}"
    return Move((rack[:at] + rack[at + 1 :], longer), name=name)


def _singles(rack: Letters | list[str]) -> list[str]:
    return [letter for letter, count in Counter(rack).items() if count == 1]


def _holds(rack: Letters, letter: str) -> bool:
    """Looks a letter up by binary search, as the rack is sorted."""
    at = bisect_left(rack, letter)
    return rack[at : at + 1] == (letter,)


def _is_palindrome(word: Letters) -> bool:
    return word == word[::-1]


def _winning_move(rack: Letters, word: Letters) -> tuple[str, str] | None:
    """The letter and side that make a palindrome at once, if any do."""
    if not word:
        return None
    if _holds(rack, word[0]) and _is_palindrome(word[1:]):
        return word[0], "right"
    if _holds(rack, word[-1]) and _is_palindrome(word[:-1]):
        return word[-1], "left"
    return None


def _worth(rack: Letters, word: Letters, player: int) -> tuple[int, int]:
    """Returns the value and the distance of a position. EXPERT has the proof."""
    if final := outcome(rack, word, player=player):
        return (WIN if final == "win" else LOSS), 0
    if _winning_move(rack, word):
        return WIN, 1
    if len(word) < 2:
        singles = len(_singles(rack))
        if not singles:
            return LOSS, 2  # Whatever is written, the reply makes a palindrome.
        if not word and singles == 1 and len(rack) > 1:
            return WIN, 3  # The single letter, any reply, and the reply's twin.
    return (WIN if player == 2 else LOSS), len(rack)  # Both can avoid every threat until the rack runs out.


def _value(rack: Letters, word: Letters, *, player: int) -> int:
    value, _ = _worth(rack, word, player)
    return value


def _distance(rack: Letters, word: Letters, *, player: int) -> int:
    _, distance = _worth(rack, word, player)
    return distance


def _strategy(rack: Letters, word: Letters) -> Move:
    if winning := _winning_move(rack, word):
        letter, side = winning
        return _writing(rack, word, letter, side)
    if len(word) < 2:
        singles = _singles(rack)
        letter = singles[0] if singles else rack[0]
        return _writing(rack, word, letter, "right")
    # One of these four leaves the opponent no palindrome to make.
    candidates = (_writing(rack, word, letter, side) for letter in (rack[0], rack[-1]) for side in ("right", "left"))
    return next(move for move in candidates if not _winning_move(*move.state))


def _choices(rack: Letters, word: Letters) -> Iterator[str]:
    for letter in dict.fromkeys(rack):
        for side in _sides(word):
            yield f"{letter} {side}" if word else letter


def _read_move(text: str, rack: Letters, word: Letters) -> Move:
    match text.lower().split():
        case [typed_letter]:
            side = "right"
        case [typed_letter, typed_side] if typed_side in _SIDE_OF_WORD:
            side = _SIDE_OF_WORD[typed_side]
        case [typed_side, typed_letter] if typed_side in _SIDE_OF_WORD:
            side = _SIDE_OF_WORD[typed_side]
        case _:
            raise InputError(f"{brief(text)} is no move: type a letter and a side, as in '{rack[0]} left'")
    letter = "".join(split_letters(typed_letter))
    if not _holds(rack, letter):
        raise InputError(f"{brief(letter)} is not on the rack")
    return _writing(rack, word, letter, side)


def _show(rack: Letters, word: Letters) -> str:
    shown = " ".join(rack[:_RACK_SHOWN])
    if len(rack) > _RACK_SHOWN:
        shown += f" ... ({len(rack):,} letters)"
    return f"word {brief(''.join(word))}, rack {shown or 'empty'}"


def _reason(letters: str) -> str:
    rack = split_letters(letters)
    singles = _singles(rack)
    if len(rack) == 1:
        return f"{rack[0]!r} alone is too short to be a palindrome, so the rack runs out."
    if not singles:
        return "Every letter occurs at least twice. Whatever P1 writes, P2 writes it again: a palindrome."
    if len(singles) == 1:
        return f"{singles[0]!r} is the only letter that occurs once. P1 writes it, then mirrors P2's letter."
    named = ", ".join(map(repr, singles[:_SINGLES_NAMED]))
    if len(singles) > _SINGLES_NAMED:
        named += ", ..."
    return (
        f"{plural(len(singles), 'letter')} occur once ({named}). P2 doubles any other opening, and answers one of "
        "these with another. After that P2 always has a safe move, and the rack runs out."
    )


def _fault(letters: str) -> InputError | None:
    try:
        rack = split_letters(letters)
    except InputError as error:
        return error
    if not rack:
        return InputError("the rack is empty: it needs a letter", "letters")
    return None


def _deal(rng: Random, size: int) -> Case:
    alphabet = rng.sample(ascii_lowercase, len(ascii_lowercase))
    singles = alphabet[: rng.choice(_SINGLES_DEALT)]
    other_letters = alphabet[max(_SINGLES_DEALT) :]
    pair_count = max(1, (size - len(singles)) // 2)
    repeated = other_letters[:pair_count]
    rack = singles + repeated + repeated
    rack += rng.choices(repeated, k=max(0, size - len(rack)))
    rng.shuffle(rack)
    return {"letters": "".join(rack)}


def _ending(rack: Letters, word: Letters) -> str:
    if len(word) > 1 and _is_palindrome(word):
        return f"{brief(''.join(word))} is a palindrome."
    return "The rack has run out, with no palindrome."


EXPERT = Expert(
    example="abcbc",
    proof=(
        (
            "Opening",
            "If P1 opens with a letter that occurs again, P2 doubles it and wins. So P1 opens with a single x.",
        ),
        (
            "One single",
            "If x was the only single, P2's reply y has a twin, and P1 makes yxy. If x was the whole rack, that has "
            "run out, and P2 wins.",
        ),
        ("More singles", "P2 replies with another single, and P1 then has no palindrome to make."),
        (
            "Safe move",
            "Let the word have two letters or more, and be no palindrome. A letter c on the right offers a win only if "
            "the word less its first letter, followed by c, is a palindrome. Then c is the word's second letter, so a "
            "rack with two kinds of letter holds a safe one. If it has one kind and both sides are unsafe, the word is "
            "that letter throughout, which is a palindrome. So the rack runs out, and P2 wins.",
        ),
    ),
    reason=_reason,
    value=_value,
    distance=_distance,
    strategy=_strategy,
    fault=_fault,
    choices=_choices,
    read_move=_read_move,
    prompt="a letter and a side, as in 'a left' (right if you give none)",
    show=_show,
    ending=_ending,
    deal=_deal,
    board="tiles",
    case_letters="abcd",
    contest=Contest(
        limits={"T": (1, 10**5), "len(letters)": (1, 10**6), "sum(len(letters))": (1, 10**6)},
        alphabet=ascii_lowercase,
        formula=first_player_wins,
        rule="P1 wins if exactly one letter occurs once, and it is not the only letter.",
        why="P2 doubles any opening that has a twin. So P1 opens with a single letter x. If it was the only single, "
        "P2's reply y has a twin, and P1 makes yxy. Else P2 replies with another single, after which both can always "
        "avoid giving a palindrome away, and the rack runs out.",
    ),
)
