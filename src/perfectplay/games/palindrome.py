"""Palindrome: build a word from a shared rack of letters, and be first to make it a palindrome.

A move takes any one letter from the rack and writes it at the left or right end of a word that starts empty.
Whoever first makes the word a palindrome longer than one letter wins. If the rack runs out, P2 wins.
Letters of any script count, and their case does not.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from random import Random

from perfectplay.games._letters import letter_codes, split_letters
from perfectplay.model.errors import InputError
from perfectplay.model.expert import Array, Expert, Lists
from perfectplay.model.move import LOSS, WIN, Move
from perfectplay.model.rules import Case
from perfectplay.model.wording import brief, plural

Letters = tuple[str, ...]
LAYOUT = "T letters"
ALPHABET = "abcd"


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
    """O(n)."""
    rack = split_letters(letters)
    return len(_singles(rack)) == 1 and len(rack) > 1


def _sides(word: Letters) -> tuple[str, ...]:
    return ("left", "right") if word else ("right",)


def _writing(rack: Letters, word: Letters, letter: str, side: str) -> Move:
    at = rack.index(letter)
    longer = (letter, *word) if side == "left" else (*word, letter)
    return Move((rack[:at] + rack[at + 1 :], longer), name=f"write {letter!r}" + f" on the {side}" * bool(word))


def _singles(rack: Letters | list[str]) -> list[str]:
    return [letter for letter, count in Counter(rack).items() if count == 1]


def _holds(rack: Letters, letter: str) -> bool:
    at = bisect_left(rack, letter)
    return rack[at : at + 1] == (letter,)


def _finish(rack: Letters, word: Letters) -> tuple[str, str] | None:
    """The letter and side that make a palindrome at once, if any do."""
    if word and _holds(rack, word[0]) and word[1:] == word[:0:-1]:
        return word[0], "right"
    if word and _holds(rack, word[-1]) and word[:-1] == word[:-1][::-1]:
        return word[-1], "left"
    return None


def _worth(rack: Letters, word: Letters, player: int) -> tuple[int, int]:
    """The value and the distance. docs/games.md has the proof."""
    if final := outcome(rack, word, player=player):
        return (WIN if final == "win" else LOSS), 0
    if _finish(rack, word):
        return WIN, 1
    if len(word) < 2:
        singles = len(_singles(rack))
        if not singles:
            return LOSS, 2
        if not word and singles == 1 and len(rack) > 1:
            return WIN, 3
    return (WIN if player == 2 else LOSS), len(rack)  # Both can avoid every threat until the rack runs out.


def _value(rack: Letters, word: Letters, *, player: int) -> int:
    return _worth(rack, word, player)[0]


def _distance(rack: Letters, word: Letters, *, player: int) -> int:
    return _worth(rack, word, player)[1]


def _strategy(rack: Letters, word: Letters) -> Move:
    if finish := _finish(rack, word):
        return _writing(rack, word, *finish)
    if len(word) < 2:
        return _writing(rack, word, (_singles(rack) or rack)[0], "right")
    tries = (_writing(rack, word, letter, side) for letter in (rack[0], rack[-1]) for side in ("right", "left"))
    return next(move for move in tries if not _finish(*move.state))


def _choices(rack: Letters, word: Letters) -> Iterator[str]:
    for letter in dict.fromkeys(rack):
        for side in _sides(word):
            yield f"{letter} {side}" if word else letter


def _read_move(text: str, rack: Letters, word: Letters) -> Move:
    words = text.lower().split()
    if len(words) == 2 and words[1] not in ("left", "right", "l", "r"):
        words.reverse()
    side = {"l": "left", "r": "right"}.get(words[-1], words[-1]) if len(words) == 2 else "right"
    if len(words) not in (1, 2) or side not in ("left", "right"):
        raise InputError(f"{brief(text)} is no move: type a letter and a side, as in '{rack[0]} left'")
    letter = "".join(split_letters(words[0]))
    if not _holds(rack, letter):
        raise InputError(f"{brief(letter)} is not on the rack")
    return _writing(rack, word, letter, side)


def _show(rack: Letters, word: Letters) -> str:
    left = " ".join(rack[:40]) + (f" ... ({len(rack):,} letters)" if rack[40:] else "")
    return f"word {brief(''.join(word))}, rack {left or 'empty'}"


def _reason(letters: str) -> str:
    rack = split_letters(letters)
    singles = _singles(rack)
    if len(rack) == 1:
        return f"{rack[0]!r} alone is too short to be a palindrome, so the rack runs out."
    if not singles:
        return "Every letter occurs at least twice. Whatever P1 writes, P2 writes it again: a palindrome."
    if len(singles) == 1:
        return f"{singles[0]!r} is the only letter that occurs once. P1 writes it, then mirrors P2's letter."
    named = ", ".join(map(repr, singles[:5])) + ", ..." * (len(singles) > 5)
    return (
        f"{plural(len(singles), 'letter')} occur once ({named}). P2 doubles any other opening, and answers one of "
        "these with another. After that P2 always has a safe move, and the rack runs out."
    )


def _fault(letters: str) -> InputError | None:
    try:
        return None if split_letters(letters) else InputError("the rack is empty: it needs a letter", "letters")
    except InputError as error:
        return error


def _bulk(lists: Lists) -> Array | None:
    import numpy as np

    coded = letter_codes(lists.values)
    if coded is None:
        return None
    (codes, kinds), sizes = coded, np.diff(lists.bounds)
    # Sorting by case, then by letter, leaves each single letter between two others.
    keys: Array = codes.astype(np.int32 if len(sizes) * kinds < 2**31 else np.int64)
    if len(sizes) > 1:
        keys += np.repeat(np.arange(0, len(sizes) * kinds, kinds, dtype=keys.dtype), sizes)
    keys.sort()
    differs = np.concatenate(([True], keys[1:] != keys[:-1], [True]))
    singles = np.add.reduceat(differs[1:] & differs[:-1], lists.bounds[:-1], dtype=np.int32)
    return np.where((singles == 1) & (sizes > 1), WIN, LOSS)


def _deal(rng: Random, size: int) -> Case:
    pool = rng.sample("abcdefghijklmnopqrstuvwxyz", 26)
    singles = pool[: rng.choice((0, 1, 1, 1, 2, 3))]
    repeated = pool[3 : 3 + max(1, min(23, (size - len(singles)) // 2))]
    rack = singles + 2 * repeated
    rack += rng.choices(repeated, k=max(0, size - len(rack)))
    rng.shuffle(rack)
    return {"letters": "".join(rack)}


EXPERT = Expert(
    example="abcbc",
    reason=_reason,
    value=_value,
    distance=_distance,
    strategy=_strategy,
    fault=_fault,
    bulk=_bulk,
    choices=_choices,
    read_move=_read_move,
    prompt="a letter and a side, as in 'a left' (right if you give none)",
    show=_show,
    deal=_deal,
    board="tiles",
)
