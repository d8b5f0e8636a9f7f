"""Terms as Z3's, in three ways: exact integers, linear integers, and bit-vectors."""

import re
from collections.abc import Sequence
from typing import Any

import z3

from perfectplay.proving.smt.lemmas import UNINTERPRETED, is_linear
from perfectplay.proving.smt.rewriting import parts_of
from perfectplay.proving.smt.spans import Span, peak, span_of
from perfectplay.proving.smt.terms import Term

WIDEST = 300
"""The most bits in a bit-vector."""
FEW_CASES, DEEPEST_SUM = 4, 4


class NoBound(Exception):
    """No width of bit-vector is known to be enough."""


class Theory:
    def __init__(self, context: z3.Context) -> None:
        self.context = context
        self._made: dict[Term, Any] = {}
        self._names: dict[str, int] = {}

    def of(self, root: Term) -> Any:
        made = self._made
        for part in parts_of(root, enters=lambda part: part not in made):
            if part not in made:
                made[part] = self._part(part, [made[operand] for operand in part.operands])
        return made[root]

    def value(self, model: z3.ModelRef, variable: Term) -> int:
        found = model.eval(self.of(variable), model_completion=True)
        if variable.is_truth:
            return bool(z3.is_true(found))
        return int(found.as_signed_long() if z3.is_bv(found) else found.as_long())

    def _part(self, part: Term, operands: list[Any]) -> Any:
        match part.op, operands:
            case "constant", _ if part.is_truth:
                return z3.BoolVal(part.value, self.context)
            case "variable", _ if part.is_truth:
                return z3.Bool(self._name(part), self.context)
            case "not", [a]:
                return z3.Not(a)
            case "and", _:
                return z3.And(operands)
            case "or", _:
                return z3.Or(operands)
            case "choice", _:
                return z3.If(*operands)
            case "exists", [own, body, low, *high]:
                return z3.Exists([own], z3.And(own >= low, *(own <= one for one in high), body))
            case "equal", [a, b]:
                return a == b
            case "less", [a, b]:
                return a < b
            case "add", [a, b]:
                return a + b
            case "subtract", [a, b]:
                return a - b
        return self._number(part, operands)

    def _number(self, part: Term, operands: list[Any]) -> Any:
        raise NotImplementedError

    def _name(self, variable: Term) -> str:
        """Returns a plain symbol of SMT-LIB for a variable, whatever the user has called it."""
        stem = "_".join(re.findall("[A-Za-z0-9]+", variable.value)).lstrip("0123456789") or "x"
        self._names[stem] = self._names.get(stem, 0) + 1
        return f"{stem}.{self._names[stem]}"


class Integers(Theory):
    """The integers, with an unknown function for what they lack. A model may be false, but "impossible" is true."""

    def __init__(self, context: z3.Context, is_exact: bool) -> None:
        super().__init__(context)
        self._is_exact = is_exact

    def _number(self, part: Term, operands: list[Any]) -> Any:
        if part.op == "constant":
            return z3.IntVal(part.value, self.context)
        if part.op == "variable":
            return z3.Int(self._name(part), self.context)
        if part.op in UNINTERPRETED or not (self._is_exact or is_linear(part)):
            sorts = [z3.IntSort(self.context)] * (len(operands) + 1)
            return z3.Function(f"python_{part.op}", *sorts)(*operands)
        a, b = operands
        if part.op == "multiply":
            return a * b
        divisor = part.operands[1].known
        if divisor is not None and divisor > 0:
            return self._by_a_constant(part.op, part.operands[0], divisor)
        # For a positive divisor, SMT-LIB rounds as Python does.
        positive, negative = (a / b, -a / -b) if part.op == "divide" else (a % b, -(-a % -b))
        return negative if divisor else z3.If(b > 0, positive, z3.If(b < 0, negative, 0))

    def _by_a_constant(self, op: str, dividend: Term, divisor: int) -> Any:
        """Divides by a constant. Z3 is slow with many remainders, so a few cases stand for one if they can."""
        whole, span = self._made[dividend], dividend.span
        if span and span.high // divisor - span.low // divisor <= FEW_CASES:
            quotient = z3.IntVal(span.low // divisor, self.context)
            for count in range(span.low // divisor + 1, span.high // divisor + 1):
                quotient = z3.If(whole >= count * divisor, count, quotient)
            return quotient if op == "divide" else whole - quotient * divisor
        return whole / divisor if op == "divide" else self._remainder(dividend, divisor, DEEPEST_SUM)

    def _remainder(self, dividend: Term, divisor: int, depth: int) -> Any:
        if dividend.known is not None:
            return z3.IntVal(dividend.known % divisor, self.context)
        if dividend.op not in ("add", "subtract") or not depth:
            return self._made[dividend] % divisor
        a, b = (self._remainder(operand, divisor, depth - 1) for operand in dividend.operands)
        if dividend.op == "add":
            return z3.If(a + b < divisor, a + b, a + b - divisor)
        return z3.If(a >= b, a - b, a - b + divisor)


class BitVectors(Theory):
    """Bit-vectors for variables from -2^bits to 2^bits - 1, so wide that no subterm can overflow."""

    def __init__(self, context: z3.Context, root: Term, bits: int) -> None:
        super().__init__(context)
        parts = parts_of(root)
        self._bits, self._binders = bits, {part.operands[0]: part for part in parts if part.op == "exists"}
        self._spans: dict[Term, Span | None] = {}
        largest = max(peak(self._span(part)) for part in parts if not part.is_truth)
        self._width = max(largest.bit_length(), bits) + 3  # With a sign, and room for the steps of a division.
        if self._width > WIDEST or any(part.op in ("root", "gcd") for part in parts):
            raise NoBound

    def _span(self, root: Term) -> Span:
        spans = self._spans
        for part in parts_of(root, enters=lambda part: not part.is_truth and part not in spans):
            if part in spans or part.is_truth:
                continue
            if part in self._binders:
                ends: Sequence[Term] = self._binders[part].operands[2:]
                if len(ends) < 2:
                    raise NoBound
                low = self._span(ends[0]).low
                spans[part] = Span(low, max(low, self._span(ends[1]).high))
            elif part.op == "variable":
                spans[part] = Span(-(2**self._bits), 2**self._bits - 1)
            else:
                spans[part] = span_of(part.op, part.value, [spans.get(operand) for operand in part.operands])
        found = spans[root]
        assert found
        return found

    def _number(self, part: Term, operands: list[Any]) -> Any:
        width = self._width
        if part.op == "constant":
            return z3.BitVecVal(part.value, width, self.context)
        if part.op == "variable":
            own = width if part in self._binders else self._bits + 1
            vector = z3.BitVec(self._name(part), own, self.context)
            return z3.SignExt(width - own, vector) if own < width else vector
        a, b = operands
        if part.op in ("multiply", "bit_and", "bit_xor"):
            return a * b if part.op == "multiply" else a & b if part.op == "bit_and" else a ^ b
        divisor = part.operands[1].known
        if divisor and divisor > 0 and divisor & (divisor - 1) == 0:
            return a >> divisor.bit_length() - 1 if part.op == "divide" else a & divisor - 1
        rest = a % b  # This is bvsmod, which takes the sign of the divisor, as Python does.
        return z3.If(b == 0, z3.BitVecVal(0, width, self.context), (a - rest) / b if part.op == "divide" else rest)
