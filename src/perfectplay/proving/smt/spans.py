"""How large a term can be, given how large its operands can."""

from collections.abc import Sequence
from math import isqrt
from typing import Any

from perfectplay.model.domain import Span

__all__ = ["Span", "peak", "span_of"]


def peak(span: Span) -> int:
    return max(-span.low, span.high)


def span_of(op: str, value: Any, operands: Sequence[Span | None]) -> Span | None:
    """Returns the span of an operation's result, or None if it has no limit."""
    if op == "constant":
        return Span(value, value)
    if op == "modulo" and (divisor := operands[1]):
        return Span(min(divisor.low + 1, 0), max(divisor.high - 1, 0))
    wanted = operands[1:] if op == "choice" else operands
    spans = [span for span in wanted if span]
    if not spans or len(spans) < len(wanted):
        return None
    a, b = spans[0], spans[-1]
    match op:
        case "add":
            return Span(a.low + b.low, a.high + b.high)
        case "subtract":
            return Span(a.low - b.high, a.high - b.low)
        case "multiply":
            return _around([x * y for x in a for y in b])
        case "divide":
            return _around([x // y for x in a for y in b]) if b.low > 0 else Span(-peak(a), peak(a))
        case "root":
            return Span(0, isqrt(max(a.high, 0)))
        case "gcd":
            return Span(0, max(peak(a), peak(b)))
        case "choice":
            return _around([*a, *b])
    assert op in ("bit_and", "bit_xor"), op
    top = 1 << max(peak(a), peak(b)).bit_length()
    return Span(0 if min(a.low, b.low) >= 0 else -top, top - 1)


def _around(numbers: Sequence[int]) -> Span:
    return Span(min(numbers), max(numbers))
