"""Turning bytes into integers with NumPy, with no Python work for each number."""

import re

import numpy as np

from perfectplay.model.expert import Array

_PIECE_BYTES = 1 << 17
_PAD = b" " * 24
_SEPARATOR = re.compile(rb"[^0-9]")


def parse(data: bytes, count_lines: bool = False) -> tuple[Array, Array] | None:
    """The numbers in `data` and, if asked, how many come before each line end.

    None unless the data is digits, spaces and line ends alone, with no number past 18 digits.
    """
    numbers, marks = [], [np.zeros(0, np.int64)]
    at = total = 0
    while True:
        cut = _SEPARATOR.search(data, at + 2 * _PIECE_BYTES) and _SEPARATOR.search(data, at + _PIECE_BYTES)
        end = cut.end() if cut else len(data)
        text = np.frombuffer(b"".join((_PAD, memoryview(data)[at:end], b" ")), np.uint8)
        parsed = _parse_piece(text)
        if parsed is None:
            return None
        values, ends = parsed
        numbers.append(values)
        if count_lines:
            marks.append(total + np.searchsorted(ends, np.flatnonzero(text == 10)))
        at, total = end, total + len(values)
        if at == len(data):
            return (np.concatenate(numbers) if len(numbers) > 1 else values), np.concatenate(marks)


def _parse_piece(text: Array) -> tuple[Array, Array] | None:
    """The numbers, and the index of the last digit of each."""
    value = text - np.uint8(48)
    digit = value < 10
    if np.count_nonzero(digit | (text == 32) | (text == 10)) != len(text):
        return None
    ends = np.flatnonzero(digit[:-1] > digit[1:])
    value *= digit.view(np.uint8)
    # value[i] is the number in the last `width` digits up to i; run[i] says that all of them are digits.
    run, width = digit, 1
    for wider in (np.uint8, np.uint16, np.uint32):
        more = run[width:] & digit[:-width]
        if not more.any():
            return value.take(ends).astype(np.int32), ends
        high = value[:-width] * more.view(np.uint8)
        value = value.astype(wider, copy=False)
        value[width:] += high * np.array([10**width], wider)
        run = np.concatenate((run[:width], run[width:] & run[:-width]))
        width *= 2
    numbers = value.take(ends)
    middle = run.take(ends) & digit.take(ends - 8)
    if not middle.any():
        return numbers.astype(np.int32), ends
    top = middle & run.take(ends - 8) & digit.take(ends - 16)
    if (top & digit.take(ends - 17) & digit.take(ends - 18)).any():
        return None
    wide = value.take(ends - 8).astype(np.int64) * middle + value.take(ends - 16).astype(np.int64) * top * 10**8
    return wide * 10**8 + numbers, ends
