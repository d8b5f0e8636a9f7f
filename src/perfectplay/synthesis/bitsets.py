"""Many sets of samples, one bit a sample, with the queries that fitting makes of all of them at once."""

from math import ceil

import numpy as np

from perfectplay.model.expert import Array

Mask = int
"""One set of samples: bit i is sample i."""

WORD = "<u8"
"""NumPy's name for 64 bits with the low byte first, so that the bytes of a row are those of its mask."""
WORD_BITS = 64
WORD_BYTES = 8
PAIRS_CHECKED = 4
"""How many pairs found by hashing are checked in full. The first is right unless two hashes collide."""
XORSHIFT_LEFT, XORSHIFT_RIGHT = np.uint64(13), np.uint64(7)
"""Shifts from Marsaglia's 64-bit xorshift generator."""


def pack(rows: Array) -> Array:
    as_bytes = np.packbits(rows, axis=1, bitorder="little")
    word_count = ceil(rows.shape[1] / WORD_BITS)
    padded = np.zeros((len(rows), word_count * WORD_BYTES), np.uint8)
    padded[:, : as_bytes.shape[1]] = as_bytes
    return padded.view(WORD)


def as_mask(row: Array) -> Mask:
    return int.from_bytes(np.packbits(row, bitorder="little").tobytes(), "little")


def as_row(mask: Mask, samples: int) -> Array:
    return np.array([(mask >> sample) & 1 for sample in range(samples)], bool)


class Bitsets:
    """Sets of samples, numbered in order of cost, so that the first that a query finds is the cheapest."""

    def __init__(self, rows: Array, costs: Array) -> None:
        self.rows, self.costs = rows, costs
        self._words = np.ascontiguousarray(rows.T)
        """Entry i holds word i of every set, since a query goes through all the sets one word at a time."""

    def __len__(self) -> int:
        return len(self.costs)

    def mask(self, number: int) -> Mask:
        return int.from_bytes(self.rows[number].tobytes(), "little")

    def up_to(self, cost: float) -> int:
        """Counts the sets that cost at most this."""
        return int(np.searchsorted(self.costs, cost, "right"))

    def matching(self, within: Mask, wanted: Mask, most: int | None = None) -> Array:
        """Which of the first `most` sets equal `wanted` on the samples `within`."""
        within_words, wanted_words = self._split(within), self._split(wanted & within)
        # The word with the most samples goes first, as it leaves the fewest sets for the others.
        first, *others = np.argsort(WORD_BITS - np.bitwise_count(within_words), kind="stable").tolist()
        found = np.flatnonzero((self._words[first][:most] & within_words[first]) == wanted_words[first])
        for word in others:
            if not len(found) or not within_words[word]:
                break
            found = found[(self._words[word].take(found) & within_words[word]) == wanted_words[word]]
        return found

    def counts(self, within: Mask, most: int | None = None) -> Array:
        """How many of the samples `within` each of the first `most` sets holds."""
        total = np.zeros(len(self.costs[:most]), np.int16)
        for words, within_word in zip(self._words, self._split(within), strict=True):
            if within_word:
                total += np.bitwise_count(words[:most] & within_word)
        return total

    def counts_of(self, within: Mask, numbers: Array) -> Array:
        """How many of the samples `within` each of the listed sets holds."""
        total = np.zeros(len(numbers), np.int16)
        for words, within_word in zip(self._words, self._split(within), strict=True):
            if within_word:
                total += np.bitwise_count(words.take(numbers) & within_word)
        return total

    def differing_pair(self, within: Mask, wanted: Mask, most: int) -> tuple[int, int] | None:
        """The cheapest two of the first `most` sets whose xor equals `wanted` on the samples `within`."""
        within_words, wanted_words = self._split(within), self._split(wanted & within)
        # The hash of an xor is the xor of the hashes, so a set's hash tells what its partner's must be.
        hashes = np.zeros(min(most, len(self)), np.uint64)
        wanted_hash = np.zeros(1, np.uint64)
        for word, words in enumerate(self._words):
            hashes = _xorshift(hashes) ^ (words[:most] & within_words[word])
            wanted_hash = _xorshift(wanted_hash) ^ wanted_words[word]
        distinct, cheapest = np.unique(hashes, return_index=True)
        has_partner, partners = find_sorted(distinct, distinct ^ wanted_hash)
        lefts, rights = cheapest[has_partner], cheapest[partners]
        by_cost = np.argsort(self.costs[lefts] + self.costs[rights], kind="stable")
        for pair in by_cost[:PAIRS_CHECKED]:
            left, right = int(lefts[pair]), int(rights[pair])
            differing = self.mask(left) ^ self.mask(right)
            if (differing & within) == (wanted & within):
                return left, right
        return None

    def _split(self, mask: Mask) -> Array:
        return np.frombuffer(mask.to_bytes(WORD_BYTES * len(self._words), "little"), WORD)


def find_sorted(values: Array, sought: Array) -> tuple[Array, Array]:
    """Whether each of `sought` is among the sorted `values`; and, for those that are, where."""
    places = np.searchsorted(values, sought).clip(max=len(values) - 1)
    present = values[places] == sought
    return present, places[present]


def _xorshift(words: Array) -> Array:
    words = words ^ (words << XORSHIFT_LEFT)
    mixed: Array = words ^ (words >> XORSHIFT_RIGHT)
    return mixed
