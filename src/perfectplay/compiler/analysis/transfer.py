"""The range of each primitive's result, given the ranges of its operands."""

from collections.abc import Sequence
from math import isqrt
from string import digits

from perfectplay.compiler.intervals import (
    ANY_NUMBER,
    MOST_TURNS,
    TRUTHS,
    ZERO,
    Range,
    anything,
    around,
    joined,
    joined_all,
    record_of,
)
from perfectplay.compiler.tree import Primitive
from perfectplay.compiler.types import BOOL, FLOAT, INTEGERS, STR, Type

LAST_CODE = 0x10FFFF
WORD_BITS = 128
LARGEST_BASE = 36
LARGEST_LOGARITHM = 1100
"""No float has a logarithm further from 0, in any of the three bases."""


def result_of(node: Primitive, operands: Sequence[Range]) -> Range:
    if node.type == BOOL:
        return TRUTHS
    if node.type == FLOAT:
        peak = _float_peak(node, *(one.peak for one in operands))
        return ANY_NUMBER if peak is None else Range(-peak, peak)
    if node.name in ("minimum", "maximum") and node.type not in INTEGERS:
        return joined(*operands)
    return _of_numbers(node.name, *operands) or _of_sequences(node, operands) or anything(node.type)


def item_of(whole: Range, kind: Type) -> Range:
    return Range(1, 1, letters=whole.letters) if kind == STR else whole.item or ZERO


def _float_peak(node: Primitive, a: int = 0, b: int = 0) -> int | None:
    match node.name:
        case "to_float" | "negate" | "absolute":
            return a
        case "add" | "subtract" | "minimum" | "maximum":
            return a + b
        case "multiply":
            return a * b
        case "divide" if getattr(node.operands[1], "name", "") == "to_float":  # A whole divisor is at least 1.
            return a
        case "square_root":
            return isqrt(a) + 1
        case "power" if 0 <= getattr(node.operands[1], "value", 2) <= 1:
            return isqrt(a) + 1 if getattr(node.operands[1], "value", 1) <= 0.5 else a + 1
        case "logarithm" | "binary_logarithm" | "decimal_logarithm":
            return LARGEST_LOGARITHM
    return None


def _of_numbers(name: str, a: Range = ZERO, b: Range = ZERO, *_: Range) -> Range | None:
    are_natural = a.low >= 0 and b.low >= 0
    all_bits = (1 << max(a.peak, b.peak).bit_length()) - 1
    match name:
        case "add":
            return Range(a.low + b.low, a.high + b.high)
        case "subtract":
            return Range(a.low - b.high, a.high - b.low)
        case "multiply":
            return around(x * y for x in a[:2] for y in b[:2])
        case "floor_divide" if b.low >= 0:
            return around(x // max(y, 1) for x in a[:2] for y in b[:2])
        case "modulo" if b.low >= 0:
            return Range(0, max(0, min(b.high - 1, a.high) if are_natural else b.high - 1))
        case "floor_divide" | "modulo":
            return Range(-max(a.peak, b.peak), max(a.peak, b.peak))
        case "power" if a.peak <= 1 or b.high <= WORD_BITS:
            peak = max(1, a.peak) ** min(max(b.high, 0), WORD_BITS)
            return Range(min(a.low, 1) if a.low >= 0 else -peak, peak)
        case "negate":
            return Range(-a.high, -a.low)
        case "invert":
            return Range(-a.high - 1, -a.low - 1)
        case "absolute" | "gcd":
            return Range(0, max(a.peak, b.peak))
        case "minimum" | "maximum":
            pick = min if name == "minimum" else max
            return Range(pick(a.low, b.low), pick(a.high, b.high))
        case "bit_and" if a.low >= 0 or b.low >= 0:
            return Range(0, min(one.high for one in (a, b) if one.low >= 0))
        case "bit_or" | "bit_xor" if are_natural:
            return Range(0, min(all_bits, a.high + b.high))
        case "bit_and" | "bit_or" | "bit_xor":
            return Range(-all_bits - 1, all_bits)
        case "shift_left" if b.high <= WORD_BITS:
            return around(x << max(y, 0) for x in a[:2] for y in b[:2])
        case "shift_right":
            return around(x >> min(max(y, 0), 2 * WORD_BITS) for x in a[:2] for y in b[:2])
        case "isqrt":
            return Range(0, isqrt(a.peak))
        case "bit_length" | "bit_count":
            return Range(0, a.peak.bit_length())
        case "truncate" | "floor_of" | "ceiling_of" | "rounded":  # Twice the peak leaves room for rounding errors.
            return Range(-2 * a.peak - 1, 2 * a.peak + 1)
    return None


def _of_sequences(node: Primitive, operands: Sequence[Range]) -> Range | None:
    first = operands[0] if operands else ZERO
    match node.name:
        case "length":
            return Range(max(first.low, 0), min(first.high, MOST_TURNS))
        case "count" | "index" | "find":
            return Range(-1 if node.name == "find" else 0, first.high + 1)
        case "item" | "letter" | "pop" | "lookup" | "load":
            if first.fields and node.name == "item" and -len(first.fields) <= operands[1].low == operands[1].high:
                return first.fields[operands[1].low % len(first.fields)]
            return item_of(first, node.operands[0].type)
        case "fail" | "new_dict" | "new_cell" | "blank" | "observe":
            return ZERO
        case "code_of":
            return around(map(ord, first.letters)) if first.letters else Range(0, LAST_CODE)
        case "letter_of":
            return Range(1, 1)
        case "decimal":
            return Range(
                1,
                len(str(first.peak)) + 1,
                letters=frozenset(digits if first.low >= 0 and node.operands[0].type in INTEGERS else digits + "-"),
            )
        case "parse_integer" if first.high <= WORD_BITS:
            peak = _base(operands[1]) ** first.high
            return Range(-peak if first.letters is None or "-" in first.letters else 0, peak)
        case "view" | "list_of" | "copy" | "sorted" | "sorted_by" | "members" | "copied_members" | "set_of":
            return first._replace(fields=None)
        case "slice" | "stepped_slice" | "frozenset_of" | "common" | "without":
            return first._replace(low=0, fields=None)
        case "record":
            return record_of(operands)
        case "table":
            return Range(0, operands[1].high, first)
        case "dict_of":
            return Range(0, len(operands), joined_all(pair.item for pair in operands))
        case "frozenset":
            return Range(0, len(operands), joined_all(operands))
        case "concat" | "joined" | "in_only_one":
            low = sum(max(one.low, 0) for one in operands) if node.name == "concat" else 0
            item = joined_all(one.item for one in operands)
            return Range(low, sum(one.high for one in operands), item, letters=_letters_in(operands))
        case "join":
            piece = operands[1].item or Range(0, 0, letters=frozenset())
            return Range(0, operands[1].high * (first.high + piece.high), letters=_letters_in([first, piece]))
        case "repeat":
            low, high = (
                max(length, 0) * max(times, 0) for length, times in zip(first[:2], operands[1][:2], strict=True)
            )
            return first._replace(low=low, high=high, fields=None)
        case "range":
            start, stop, step = operands
            rising, falling = Range(start.low, stop.high - 1), Range(stop.low + 1, start.high)
            low, high, *_ = rising if step.low > 0 else falling if step.high < 0 else joined(rising, falling)
            return Range(0, max(high - low + 1, 0), Range(low, max(low, high)))
    return None


def _base(given: Range) -> int:
    """The greatest base that a number may be written in. The base 0 leaves it to the text."""
    return min(given.high, LARGEST_BASE) if given.low > 1 else LARGEST_BASE


def _letters_in(strings: Sequence[Range]) -> frozenset[str] | None:
    known = [one.letters for one in strings if one.letters is not None]
    return frozenset[str]().union(*known) if len(known) == len(strings) else None
