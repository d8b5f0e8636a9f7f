"""What a compiled program may assume of its arguments: their types, and bounds that hold the cases seen so far."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

from perfectplay.compiler.backends.native.serialization import Misfit, packed, writer
from perfectplay.compiler.intervals import TRUTHS, Range, record_of
from perfectplay.compiler.types import BOOL, INT, STR, Record, TupleOf, Type, Untranslatable, join_all
from perfectplay.compiler.value_types import type_as_read, type_of, type_of_annotation
from perfectplay.model.rules import Argument, Case, Rules


class Assumption(NamedTuple):
    name: str
    type: Type
    bounds: Range
    length: str = ""
    """An earlier argument that gives this one's length: a number, or a sequence that is as long."""
    is_rectangular: bool = False
    is_a_tree: bool = False


def type_of_argument(argument: Argument, values: Sequence[Any]) -> Type:
    shape = argument.shape
    return type_as_read(type_of_annotation(shape.plain_type) if shape.plain_type else join_all(map(type_of, values)))


def assumptions_for(rules: Rules, cases: Sequence[Case]) -> tuple[Assumption, ...]:
    """Describes each argument that is not None, numbers first. Bounds are rounded, so that cases share programs."""
    lengths = {item.name: item.lengths[0].text for item in rules.limits.layout.items if item.lengths}
    found: list[Assumption] = []
    for argument in sorted(rules.arguments.values(), key=lambda one: one.shape.depth > 0):
        values = list({id(case[argument.name]): case[argument.name] for case in cases}.values())
        if any(value is not None for value in values):
            kind = type_of_argument(argument, values)
            _require_type(kind, values)
            found.append(
                _assumption(argument, kind, values)._replace(length=_length(argument.name, found, lengths, cases))
            )
    return tuple(found)


def words_of(types: Sequence[Type], values: Sequence[Any]) -> bytes:
    buffer: list[int] = []
    try:
        for kind, value in zip(types, values, strict=True):
            writer(kind)(value, buffer)
        return packed(buffer)
    except (Misfit, OverflowError):
        raise Untranslatable("an input is of another type, or past 64 bits") from None


def _require_type(kind: Type, values: Sequence[Any]) -> None:
    """Raises Untranslatable unless native code can take each value as this type."""
    words_of([kind] * len(values), values)


def _assumption(argument: Argument, kind: Type, values: Sequence[Any]) -> Assumption:
    has_rows = isinstance(kind, TupleOf) and (kind.item == STR or isinstance(kind.item, TupleOf))
    is_rectangular = has_rows and argument.shape.has_equal_rows and all(len({*map(len, one)}) <= 1 for one in values)
    is_a_tree = argument.shape.is_a_tree and not any(argument.shape.flaw_in(value, None) for value in values)
    return Assumption(argument.name, kind, _bounds(kind, values), "", is_rectangular, is_a_tree)


def _length(name: str, earlier: Sequence[Assumption], lengths: dict[str, str], cases: Sequence[Case]) -> str:
    if name not in lengths:
        return ""
    for other in earlier:
        sizes = (case[other.name] if other.type == INT else len(case[other.name]) for case in cases)
        is_tied = lengths[name] == (other.name if other.type == INT else lengths.get(other.name))
        if is_tied and all(len(case[name]) == size for case, size in zip(cases, sizes, strict=True)):
            return other.name
    return ""


def _bounds(kind: Type, values: Sequence[Any]) -> Range:
    if kind == BOOL:
        return TRUTHS
    if kind == INT:
        least, greatest = min(values, default=0), max(values, default=0)
        return Range(min(least, 1) if least >= 0 else -_rounded_up(-least), _rounded_up(max(greatest, 1)))
    if isinstance(kind, Record):
        return record_of([_bounds(field, [value[at] for value in values]) for at, field in enumerate(kind.fields)])
    if kind != STR and not isinstance(kind, TupleOf):
        raise Untranslatable(f"an input is {kind}")
    lengths = _bounds(INT, list(map(len, values)))
    if kind == STR:
        return lengths._replace(letters=frozenset().union(*values))
    return lengths._replace(item=_bounds(kind.inner[0], list(chain.from_iterable(values))))


def _rounded_up(number: int) -> int:
    """Rounds up to one significant digit. Small numbers stay as they are, as they may count bits."""
    unit = 1 if number < 32 else 10 ** (len(str(number)) - 1)
    return int(-(-number // unit) * unit)


def key_of(value: Any) -> str:
    """Writes assumptions as a text that is the same in every run."""
    if isinstance(value, tuple):
        return f"({', '.join(map(key_of, value))})"
    return repr(sorted(value)) if isinstance(value, frozenset) else str(value)
