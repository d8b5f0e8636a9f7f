"""The type of each value in one file."""

from collections.abc import Collection, Iterable

from perfectplay.compiler.backends.names import Names
from perfectplay.compiler.backends.readable.dialects.dialect import Dialect, RecordClass
from perfectplay.compiler.types import (
    BOOL,
    FLOAT,
    INT,
    NONE,
    STR,
    DictOf,
    Maybe,
    Record,
    SetOf,
    Simple,
    TupleOf,
    Type,
    Untranslatable,
    has_part,
    slot_for,
)

_SIMPLE = {BOOL: "bool_type", INT: "int_type", FLOAT: "float_type", STR: "text_type", NONE: "void_type"}
_FIELD_NAMES = ("first", "second", "third", "fourth")


class Types:
    """Every sequence is one kind of list. So is a set, in order, unless it is among the `changed_sets`."""

    def __init__(self, dialect: Dialect, names: Names, changed_sets: Iterable[Type], keys: Collection[Type]) -> None:
        self._dialect, self._names, self._keys = dialect, names, keys
        self._hashed_members: set[Type] = set()
        self._hashed_members = {self.stored(kind.inner[0]) for kind in changed_sets}
        self._records: dict[Type, RecordClass] = {}

    @property
    def record_classes(self) -> list[RecordClass]:
        """The records that have been named, each after those that it holds."""
        return list(self._records.values())

    def stored(self, kind: Type) -> Type:
        """Returns the type that stands for all those that are stored as this one is."""
        inner = [self.stored(one) for one in kind.inner]
        match kind:
            case Simple():
                return kind
            case Record():
                return Record(tuple(inner))
            case Maybe():
                return Maybe(inner[0])
            case DictOf():
                return DictOf(*map(slot_for, inner))  # type: ignore[arg-type]
            case SetOf() if inner[0] in self._hashed_members:
                return SetOf(slot_for(inner[0]))
        return TupleOf(inner[0])

    def is_hashed(self, kind: Type) -> bool:
        return isinstance(self.stored(kind), SetOf | DictOf)

    def name(self, kind: Type) -> str:
        kind, dialect = self.stored(kind), self._dialect
        match kind:
            case Simple() if kind in _SIMPLE:
                return dialect.form(_SIMPLE[kind]).text
            case Simple():
                raise Untranslatable("a value is of several types, such as a number at one time and a text at another")
            case Record():
                return self._record(kind).name
            case Maybe():
                return dialect.maybe(self.name(kind.value))
            case DictOf() | SetOf():
                form = f"{kind.noun}_type"
                form = f"{form}_of_tuples" if kind.item.inner and f"{form}_of_tuples" in dialect else form
                return dialect.form(form, *map(self.as_an_item, kind.inner)).text
        return dialect.form("list_type", self.as_an_item(kind.inner[0])).text

    def as_an_item(self, kind: Type) -> str:
        return self._dialect.as_an_item(self.name(kind))

    def _record(self, kind: Record) -> RecordClass:
        if kind not in self._records:
            fields = {field_name(at): self.name(field) for at, field in enumerate(kind.fields)}
            name = self._names.exactly(kind, {2: "Pair", 3: "Triple"}.get(len(fields), "Fields"))
            is_a_key = any(has_part(self.stored(key), kind) for key in self._keys)
            self._records[kind] = RecordClass(name, fields, is_a_key)
        return self._records[kind]


def field_name(at: int) -> str:
    return _FIELD_NAMES[at] if at < len(_FIELD_NAMES) else f"field{at + 1}"
