"""The C++ for each type of the typed program, and for turning a value of one into another."""

from collections.abc import Iterable

from perfectplay.compiler.types import (
    ANY,
    BOOL,
    FLOAT,
    INT,
    NEVER,
    NONE,
    RANGE,
    STR,
    WHOLE,
    CellOf,
    DequeOf,
    DictOf,
    FrozenSetOf,
    FunctionOf,
    IteratorOf,
    ListOf,
    Maybe,
    MoveOf,
    Record,
    SetOf,
    TupleOf,
    Type,
    Untranslatable,
    ViewOf,
    without_none,
)

_SIMPLE: dict[Type, str] = {
    NEVER: "Never",
    NONE: "None",
    BOOL: "bool",
    INT: "Int",
    WHOLE: "Int",
    FLOAT: "double",
    STR: "Str",
    RANGE: "Range",
    ANY: "Any",
}
_TEMPLATES: dict[type[Type], str] = {
    Maybe: "Maybe",
    TupleOf: "Seq",
    FrozenSetOf: "FrozenSet",
    MoveOf: "Move",
    ListOf: "List",
    DequeOf: "List",
    SetOf: "Set",
    IteratorOf: "Iterator",
    CellOf: "Cell",
    DictOf: "Dict",
}
_OUT_OF_ANY: dict[Type, str] = {INT: "integer_in", WHOLE: "integer_in", FLOAT: "real_in", STR: "text_in"}


class CppTypes:
    """The C++ names of types. Each record gets a short one, which `aliases` declares."""

    def __init__(self) -> None:
        self._records: dict[str, str] = {}

    @property
    def aliases(self) -> list[str]:
        return [f"using {alias} = {spelt};" for spelt, alias in self._records.items()]

    def name(self, kind: Type) -> str:
        if kind in _SIMPLE:
            return _SIMPLE[kind]
        if isinstance(kind, ViewOf):
            return self.name(kind.dict)
        inner = [self.name(one) for one in kind.inner]
        if isinstance(kind, Record | FunctionOf):
            fields = ", ".join(f"Field<{index}, {one}>" for index, one in enumerate(inner))
            return self._records.setdefault(f"Record<{fields}>", f"Tuple{len(self._records)}")
        return f"{_TEMPLATES[type(kind)]}<{', '.join(inner)}>"

    def record(self, kind: Type, fields: Iterable[str]) -> str:
        return f"{self.name(kind)}{{{', '.join(f'{{{field}}}' for field in fields)}}}"

    def converted(self, value: str, given: Type, wanted: Type) -> str:
        name = self.name(wanted)
        if self.name(given) == name:
            return value
        if given == NONE and (isinstance(wanted, Maybe) or wanted == ANY):
            return f"(void({value}), {name}{{}})"
        if given in (NEVER, NONE) or wanted == NEVER:
            return f"(void({value}), fail<{name}>())"
        if (isinstance(given, Maybe) or given == ANY) and (isinstance(wanted, Maybe) or wanted == ANY):
            held, kind = ("one", ANY) if given == ANY else ("one.value", without_none(given))
            inner = self.converted(held, kind, without_none(wanted))
            there = inner if wanted == ANY else f"{name}{{true, {inner}}}"
            return self._applied(given, f"is_none(one) ? {name}{{}} : {there}", value)
        if isinstance(given, Maybe):
            return self.converted(f"present({value})", given.value, wanted)
        if isinstance(wanted, Maybe):
            return f"{name}{{true, {self.converted(value, given, wanted.value)}}}"
        if isinstance(wanted, MoveOf):
            if not isinstance(given, MoveOf):
                return f"{name}{{{self.converted(value, given, wanted.state)}, 0, false}}"
            state = self.converted("one.state", given.state, wanted.state)
            return self._applied(given, f"{name}{{{state}, one.gain, one.again}}", value)
        if wanted == ANY:
            plain = TupleOf(ANY) if isinstance(given, Record | TupleOf) else INT if given == BOOL else given
            return f"any({self.converted(value, given, plain)})"
        if given == ANY and wanted in _OUT_OF_ANY:
            return f"{_OUT_OF_ANY[wanted]}({value})"
        if given == ANY:
            return self.converted(f"tuple_in({value})", TupleOf(ANY), wanted)
        return f"Int({value})" if given == BOOL else self._item_by_item(value, given, wanted)

    def _item_by_item(self, value: str, given: Type, wanted: Type) -> str:
        match given, wanted:
            case (Record() | FunctionOf(), Record() | FunctionOf()):
                pairs = enumerate(zip(given.inner, wanted.inner, strict=True))
                fields = (self.converted(f"field<{index}>(one)", *pair) for index, pair in pairs)
                return self._applied(given, self.record(wanted, fields), value)
            case (Record(fields=old), TupleOf(item=item)):
                return f"concat<{self.name(item)}>({self.converted(value, given, Record((item,) * len(old)))})"
            case (TupleOf(item=item), Record(fields=new)):
                fields = (self.converted(f"one.items[{index}]", item, field) for index, field in enumerate(new))
                return self._applied(given, f"require(one.size == {len(new)}), {self.record(wanted, fields)}", value)
            case (TupleOf(item=item), TupleOf(item=other)):
                change = self._function(item, self.converted("one", item, other))
                return f"mapped<{self.name(other)}>({value}, {change})"
            case (FrozenSetOf(item=item), FrozenSetOf(item=other)):
                return f"frozenset_of({self.converted(f'listed({value})', TupleOf(item), TupleOf(other))})"
        raise Untranslatable(f"{given} cannot be made {wanted}")

    def _function(self, given: Type, result: str) -> str:
        return f"[]({self.name(given)} one) {{ return {result}; }}"

    def _applied(self, given: Type, result: str, value: str) -> str:
        return f"{self._function(given, result)}({value})"
