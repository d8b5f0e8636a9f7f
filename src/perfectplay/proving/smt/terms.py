"""Terms: whole numbers of any size, and truths. Equal terms are one object, and what is known is folded at once.

Division and remainders are Python's, and give 0 for a divisor of 0.
"""

import itertools
from collections.abc import Callable, Iterable, Sequence
from math import gcd, isqrt
from typing import Any, NamedTuple, NoReturn
from weakref import WeakValueDictionary

from perfectplay.proving.smt.spans import Span, span_of

SPELT_OUT_BITS = 6
"""The most bits for which a bit operation is written as arithmetic."""
MOST_SPREAD = 5
_serials = itertools.count()
_made: "WeakValueDictionary[tuple[Any, ...], Term]" = WeakValueDictionary()


class Term:
    """A number or a truth. `value` is a constant's value or a variable's name. Operands have a lower `serial`."""

    __slots__ = ("__weakref__", "is_truth", "op", "operands", "serial", "span", "value")

    def __init__(self, op: str, operands: tuple["Term", ...], value: Any, is_truth: bool) -> None:
        self.op, self.operands, self.value, self.is_truth = op, operands, value, is_truth
        self.serial = next(_serials)
        self.span: Span | None = None if is_truth else span_of(op, value, [operand.span for operand in operands])

    @property
    def known(self) -> int | None:
        return self.value if self.op == "constant" else None

    def __bool__(self) -> NoReturn:
        raise TypeError("only the solver can tell whether a term holds")

    def __add__(self, other: "Operand") -> "Term":
        return add(self, term(other))

    def __sub__(self, other: "Operand") -> "Term":
        return subtract(self, term(other))

    def __mul__(self, other: "Operand") -> "Term":
        return multiply(self, term(other))

    def __floordiv__(self, other: "Operand") -> "Term":
        return divide(self, term(other))

    def __mod__(self, other: "Operand") -> "Term":
        return modulo(self, term(other))

    def __neg__(self) -> "Term":
        return subtract(ZERO, self)

    def __lt__(self, other: "Operand") -> "Term":
        return less(self, term(other))

    def __gt__(self, other: "Operand") -> "Term":
        return less(term(other), self)

    def __le__(self, other: "Operand") -> "Term":
        return negated(self > other)

    def __ge__(self, other: "Operand") -> "Term":
        return negated(self < other)


Operand = Term | int


class Bound(NamedTuple):
    """A variable that runs from `low` to `high`, both included, or on without end."""

    variable: Term
    low: Term
    high: Term | None

    @property
    def holds(self) -> Term:
        return all_of(self.variable >= self.low, TRUE if self.high is None else self.variable <= self.high)


def _make(op: str, *operands: Term, value: Any = None, is_truth: bool = False) -> Term:
    key = (op, value, is_truth, *(operand.serial for operand in operands))
    found = _made.get(key)
    if found is None:
        found = _made[key] = Term(op, operands, value, is_truth)
    return found


def term(value: Operand) -> Term:
    return value if isinstance(value, Term) else _make("constant", value=value, is_truth=isinstance(value, bool))


TRUE, FALSE, ZERO, ONE = term(True), term(False), term(0), term(1)


def variable(name: str, is_truth: bool = False) -> Term:
    """Makes a new variable, even if another has the same name."""
    return Term("variable", (), name, is_truth)


# Numbers.


def add(a: Term, b: Term) -> Term:
    if a.known is not None:
        return term(a.known + b.known) if b.known is not None else add(b, a)
    if b.known is not None and a.op == "add" and a.operands[1].known is not None:
        return add(a.operands[0], a.operands[1] + b)
    return a if b is ZERO else _make("add", a, b)


def subtract(a: Term, b: Term) -> Term:
    if b.known is not None:
        return a + -b.known
    if a is ZERO and (spread := _over_choices("subtract", a, b)) is not None:
        return spread
    if b.op == "subtract" and (b.operands[0] is a or (b.operands[0].op == "add" and b.operands[0].operands[0] is a)):
        return b.operands[1] + (a - b.operands[0])
    if b.op == "add" and b.operands[0] is a:
        return -b.operands[1]
    return ZERO if a is b else _make("subtract", a, b)


def multiply(a: Term, b: Term) -> Term:
    if a.known is not None and b.known is not None:
        return term(a.known * b.known)
    if b.known is not None or (a.known is None and b.serial < a.serial):
        a, b = b, a
    if (spread := _over_choices("multiply", a, b)) is not None:
        return spread
    if a.known == -1:
        return -b
    return ZERO if a is ZERO else b if a is ONE else _make("multiply", a, b)


def divide(a: Term, b: Term) -> Term:
    if b is ZERO or (a.known is not None and b.known is not None):
        return ZERO if b is ZERO else term(a.value // b.value)
    if (spread := _over_choices("divide", a, b, only_second=True)) is not None:
        return spread
    return a if b is ONE else -a if b.known == -1 else _make("divide", a, b)


def modulo(a: Term, b: Term) -> Term:
    if b.known in (-1, 0, 1) or a is ZERO:
        return ZERO
    if a.known is not None and b.known is not None:
        return term(a.known % b.known)
    if (spread := _over_choices("modulo", a, b, only_second=True)) is not None:
        return spread
    return _make("modulo", a, b)


def root(a: Term) -> Term:
    """Returns the square root rounded down, or 0 for a negative number."""
    return term(isqrt(max(a.known, 0))) if a.known is not None else _make("root", a)


def common_divisor(a: Term, b: Term) -> Term:
    if a.known is not None and b.known is not None:
        return term(gcd(a.known, b.known))
    return magnitude(b) if a is ZERO or a is b else _make("gcd", a, b)


def bit_and(a: Term, b: Term) -> Term:
    if a.known is not None and b.known is not None:
        return term(a.known & b.known)
    a, b = (b, a) if a.known is not None else (a, b)
    if b.known is not None and b.known < 0:
        return a - bit_and(a, term(~b.known))
    if b.known is not None and b.known & (b.known + 1) == 0:
        return a % (b.known + 1)
    if b.known is not None and b.known.bit_count() <= SPELT_OUT_BITS:
        return total(_bit(a, place) * 2**place for place in range(b.known.bit_length()) if b.known >> place & 1)
    if width := _small_width(a) or _small_width(b):
        both = (all_of(equal(_bit(a, place), ONE), equal(_bit(b, place), ONE)) for place in range(width))
        return total(choice(is_set, term(2**place), ZERO) for place, is_set in enumerate(both))
    return a if a is b else _make("bit_and", a, b)


def bit_xor(a: Term, b: Term) -> Term:
    if a is b or a is ZERO or b is ZERO:
        return ZERO if a is b else b if a is ZERO else a
    if a.known is not None and b.known is not None:
        return term(a.known ^ b.known)
    if _small_width(a) and _small_width(b):
        places = range(max(_small_width(a), _small_width(b)))
        return total(choice(equal(_bit(a, place), _bit(b, place)), ZERO, term(2**place)) for place in places)
    common = bit_and(a, b)
    return _make("bit_xor", a, b) if common.op == "bit_and" else a + b - common * 2


def highest_bit(a: Term) -> Term:
    """Returns the value of the highest set bit of a number of up to 64 bits, or 0 if the number is not positive."""
    found = term(2**63)
    for place in reversed(range(64)):
        found = choice(a < 2**place, term(2**place // 2), found)
    return found


def total(numbers: Iterable[Term]) -> Term:
    found = ZERO
    for number in numbers:
        found += number
    return found


def larger(a: Term, b: Term) -> Term:
    return choice(a < b, b, a)


def magnitude(a: Term) -> Term:
    return choice(a < 0, -a, a)


def as_number(a: Term) -> Term:
    return choice(a, ONE, ZERO) if a.is_truth else a


def _bit(a: Term, place: int) -> Term:
    return a // (1 << place) % 2


def _small_width(a: Term) -> int:
    """Returns the bits of a term that is sure to be small and not negative, and otherwise 0."""
    return max(a.span.high.bit_length(), 1) if a.span and a.span.low >= 0 and a.span.high < 2**SPELT_OUT_BITS else 0


def _is_a_choice_of_constants(a: Term) -> bool:
    leaves = [a]
    for leaf in leaves:
        if leaf.known is None and (leaf.op != "choice" or len(leaves) > 2 * MOST_SPREAD):
            return False
        leaves += leaf.operands[1:]
    return a.known is None


def _over_choices(op: str, a: Term, b: Term, only_second: bool = False) -> Term | None:
    """Applies an operation to each side of a choice among constants, which keeps a product linear."""
    if _is_a_choice_of_constants(b):
        test, yes, no = b.operands
        return choice(test, BUILDERS[op](a, yes), BUILDERS[op](a, no))
    if not only_second and _is_a_choice_of_constants(a):
        test, yes, no = a.operands
        return choice(test, BUILDERS[op](yes, b), BUILDERS[op](no, b))
    return None


# Truths.


def equal(a: Term, b: Operand) -> Term:
    b = term(b)
    if a is b or (a.known is not None and b.known is not None):
        return term(a is b or a.known == b.known)
    if a.is_truth and b.is_truth:
        return choice(a, b, negated(b))
    a, b = as_number(a), as_number(b)
    if a.known is not None or (b.known is None and b.serial < a.serial):
        a, b = b, a
    if a.span and b.span and (a.span.high < b.span.low or b.span.high < a.span.low):
        return FALSE
    if a.op == "bit_xor" and b is ZERO:
        return equal(*a.operands)
    if b.known is not None and (spread := _over_choices("equal", a, b)) is not None:
        return spread
    return _make("equal", a, b, is_truth=True)


def less(a: Term, b: Term) -> Term:
    if a is b:
        return FALSE
    if a.known is not None and b.op == "add" and b.operands[1].known is not None:
        return less(a - b.operands[1], b.operands[0])
    if a.op == b.op == "add" and a.operands[1] is b.operands[1]:
        return less(a.operands[0], b.operands[0])
    if a.span and b.span and (a.span.high < b.span.low or a.span.low >= b.span.high):
        return term(a.span.high < b.span.low)
    if (a.known is not None or b.known is not None) and (spread := _over_choices("less", a, b)) is not None:
        return spread
    return _make("less", a, b, is_truth=True)


def negated(a: Term) -> Term:
    if a.known is not None:
        return term(not a.known)
    return a.operands[0] if a.op == "not" else _make("not", a, is_truth=True)


def all_of(*truths: Term) -> Term:
    return _joined("and", truths, neutral=TRUE)


def any_of(*truths: Term) -> Term:
    return _joined("or", truths, neutral=FALSE)


def implies(a: Term, b: Term) -> Term:
    return any_of(negated(a), b)


def conjuncts(a: Term) -> tuple[Term, ...]:
    return a.operands if a.op == "and" else () if a is TRUE else (a,)


def _joined(op: str, truths: Sequence[Term], neutral: Term) -> Term:
    flat = dict.fromkeys(part for truth in truths for part in (truth.operands if truth.op == op else [truth]))
    flat.pop(neutral, None)
    if any(part.known is not None or (part.op == "not" and part.operands[0] in flat) for part in flat):
        return negated(neutral)
    return _make(op, *flat, is_truth=True) if len(flat) > 1 else next(iter(flat), neutral)


def choice(test: Term, yes: Term, no: Term) -> Term:
    if test.known is not None or yes is no:
        return no if test is FALSE else yes
    if test.op == "not":
        return choice(test.operands[0], no, yes)
    if yes.is_truth != no.is_truth:
        return choice(test, as_number(yes), as_number(no))
    if yes.is_truth and yes.known is not None:
        return any_of(test, no) if yes.known else all_of(negated(test), no)
    if yes.is_truth and no.known is not None:
        return implies(test, yes) if no.known else all_of(test, yes)
    return _make("choice", test, yes, no, is_truth=yes.is_truth)


def binder(own: Term, body: Term, low: Term, *high: Term) -> Term:
    """Makes a quantifier. Only `exists` may call this, as it sees to it that no other term has the variable."""
    return FALSE if body is FALSE else _make("exists", own, body, low, *high, is_truth=True)


BUILDERS: dict[str, Callable[..., Term]] = {
    "add": add,
    "subtract": subtract,
    "multiply": multiply,
    "divide": divide,
    "modulo": modulo,
    "root": root,
    "gcd": common_divisor,
    "bit_and": bit_and,
    "bit_xor": bit_xor,
    "equal": equal,
    "less": less,
    "not": negated,
    "and": all_of,
    "or": any_of,
    "choice": choice,
}
