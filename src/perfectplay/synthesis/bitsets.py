"""Many sets of samples, one bit a sample, with the queries that fitting makes of all of them at once."""

import numpy as np

from perfectplay.model.expert import Array

Mask = int
"""One set of samples: bit i is sample i."""


def pack(rows: Array) -> Array:
    """Rows of truths as rows of 64-bit words."""
    packed = np.zeros((len(rows), -(-rows.shape[1] // 64) * 8), np.uint8)
    packed[:, : -(-rows.shape[1] // 8)] = np.packbits(rows, axis=1, bitorder="little")
    return packed.view("<u8")


def as_mask(row: Array) -> Mask:
    return int.from_bytes(np.packbits(row, bitorder="little").tobytes(), "little")


class Bitsets:
    """In order of cost, so the first that a query finds is the cheapest."""

    def __init__(self, rows: Array, costs: Array) -> None:
        self.rows, self.costs = rows, costs
        self._words = np.ascontiguousarray(rows.T)

    def __len__(self) -> int:
        return len(self.costs)

    def mask(self, number: int) -> Mask:
        return int.from_bytes(self.rows[number].tobytes(), "little")

    def up_to(self, cost: float) -> int:
        """How many cost at most this."""
        return int(np.searchsorted(self.costs, cost, "right"))

    def matching(self, within: Mask, wanted: Mask, most: int | None = None) -> Array:
        """Which of the first `most` sets equal `wanted` on the samples `within`."""
        care, want = self._split(within), self._split(wanted & within)
        first, *others = np.argsort(64 - np.bitwise_count(care), kind="stable").tolist()
        found = np.flatnonzero(self._words[first][:most] & care[first] == want[first])
        for word in others:
            if not len(found) or not care[word]:
                break
            found = found[self._words[word].take(found) & care[word] == want[word]]
        return found

    def counts(self, within: Mask, which: Array | int) -> Array:
        """How many of the samples `within` each set holds: those listed, or the first so many."""
        total = np.zeros(min(which, len(self)) if isinstance(which, int) else len(which), np.int16)
        for words, care in zip(self._words, self._split(within), strict=True):
            if care:
                total += np.bitwise_count((words[:which] if isinstance(which, int) else words.take(which)) & care)
        return total

    def differing_pair(self, within: Mask, wanted: Mask, most: int) -> tuple[int, int] | None:
        """The cheapest two of the first `most` sets whose xor equals `wanted` on the samples `within`."""
        care, want = self._split(within), self._split(wanted & within)
        hashes, target = np.zeros(min(most, len(self)), np.uint64), np.zeros(1, np.uint64)
        for at, words in enumerate(self._words):  # A hash that xor passes through.
            hashes = _stirred(hashes) ^ (words[:most] & care[at])
            target = _stirred(target) ^ want[at]
        values, firsts = np.unique(hashes, return_index=True)
        places = np.searchsorted(values, values ^ target).clip(max=len(values) - 1)
        hit = values[places] == values ^ target
        a, b = firsts[hit], firsts[places[hit]]
        for at in np.argsort(self.costs[a] + self.costs[b], kind="stable")[:4]:
            if (self.mask(a[at]) ^ self.mask(b[at]) ^ wanted) & within == 0:
                return int(a[at]), int(b[at])
        return None

    def _split(self, mask: Mask) -> Array:
        return np.frombuffer(mask.to_bytes(8 * len(self._words), "little"), "<u8")


def _stirred(words: Array) -> Array:
    words = words ^ (words << np.uint64(13))
    stirred: Array = words ^ (words >> np.uint64(7))
    return stirred
