"""Turning bytes into integers with NumPy, with no Python work for each number."""

import re

import numpy as np

from perfectplay.model.expert import Array

_PIECE_BYTES = 1 << 17
"""Data is parsed in pieces of about this size, so that the working arrays stay in the processor's cache."""
_MAX_DIGITS = 18
"""The most digits with which any number fits a signed 64-bit integer."""
_BLOCK_DIGITS = 8
"""Doubling stops at this many digits: twice as many would not fit 32 bits."""
_PAD = b" " * (3 * _BLOCK_DIGITS)
"""The spaces before a piece, so that looking three blocks back from a digit stays inside the array."""
_SEPARATOR = re.compile(rb"[^0-9]")


def parse(data: bytes, count_lines: bool = False) -> tuple[Array, Array] | None:
    """Returns the numbers in `data` and, if asked, how many come before each line end.

    Returns None unless the data is digits, spaces and line ends alone, with no number past 18 digits.
    """
    numbers: Array = np.empty(len(data) // 2 + 1, np.int32)  # Only the part that is filled takes memory.
    line_ends_by_piece = [np.zeros(0, np.int64)]
    start = 0
    numbers_so_far = 0
    while True:  # Empty data is one piece too.
        end = _piece_end(data, start)
        text = np.frombuffer(b"".join((_PAD, memoryview(data)[start:end], b" ")), np.uint8)
        parsed = _parse_piece(text)
        if parsed is None:
            return None
        piece, ends = parsed
        if piece.itemsize > numbers.itemsize:
            narrow, numbers = numbers, np.empty(len(numbers), piece.dtype)
            numbers[:numbers_so_far] = narrow[:numbers_so_far]
        numbers[numbers_so_far : numbers_so_far + len(piece)] = piece
        if count_lines:
            line_ends = np.flatnonzero(text == ord("\n"))
            line_ends_by_piece.append(numbers_so_far + np.searchsorted(ends, line_ends))
        numbers_so_far += len(piece)
        if end == len(data):
            break
        start = end
    return numbers[:numbers_so_far], np.concatenate(line_ends_by_piece)


def _piece_end(data: bytes, start: int) -> int:
    """Finds the end of a piece: after a separator, and only if about a whole piece would remain."""
    if _SEPARATOR.search(data, start + 2 * _PIECE_BYTES):
        separator = _SEPARATOR.search(data, start + _PIECE_BYTES)
        assert separator is not None
        return separator.end()
    return len(data)


def _parse_piece(text: Array) -> tuple[Array, Array] | None:
    """Returns the numbers in a piece, and the index of the last digit of each.

    Multiplying an array by a mask zeroes it where the mask is false, with no branch.
    """
    value = text - np.uint8(ord("0"))
    is_digit = value < 10  # Bytes below "0" have wrapped round to large values.
    if np.count_nonzero(is_digit | (text == ord(" ")) | (text == ord("\n"))) != len(text):
        return None
    ends = np.flatnonzero(is_digit[:-1] > is_digit[1:])  # A digit, and then none.
    value *= is_digit.view(np.uint8)

    # value[i] is the number in the last `width` digits up to i; all_digits[i] says that all of them are digits.
    # Each round doubles the width, in the smallest type that holds the result.
    all_digits = is_digit
    width = 1
    for wider_type in (np.uint8, np.uint16, np.uint32):
        is_longer = all_digits[width:] & is_digit[:-width]
        if not is_longer.any():
            return value.take(ends).astype(np.int32), ends
        leading = value[:-width] * is_longer.view(np.uint8)
        value = value.astype(wider_type, copy=False)
        value[width:] += leading * np.array([10**width], wider_type)
        all_digits = np.concatenate((all_digits[:width], all_digits[width:] & all_digits[:-width]))
        width *= 2

    numbers = _join_blocks(value, is_digit, all_digits, ends)
    return None if numbers is None else (numbers, ends)


def _join_blocks(value: Array, is_digit: Array, all_digits: Array, ends: Array) -> Array | None:
    """Builds each number from its low, middle and high block of digits. Returns None if one is too long."""
    low = value.take(ends)
    middle_ends = ends - _BLOCK_DIGITS
    has_middle = all_digits.take(ends) & is_digit.take(middle_ends)
    if not has_middle.any():
        return low.astype(np.int32)
    high_ends = middle_ends - _BLOCK_DIGITS
    has_high = has_middle & all_digits.take(middle_ends) & is_digit.take(high_ends)
    too_long = has_high & is_digit.take(ends - (_MAX_DIGITS - 1)) & is_digit.take(ends - _MAX_DIGITS)
    if too_long.any():
        return None
    numbers: Array = value.take(high_ends).astype(np.int64) * has_high
    numbers *= 10**_BLOCK_DIGITS
    numbers += value.take(middle_ends) * has_middle
    numbers *= 10**_BLOCK_DIGITS
    numbers += low
    return numbers
