"""The Python of a function that reads one case and asserts all that `batch` would check. It is translated, not run.

It may refuse more than the readers in `formats` do, since they take over wherever it fails.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from perfectplay.compiler.intervals import Range
from perfectplay.compiler.types import INT, STR, Record, TupleOf, Type, Untranslatable
from perfectplay.model.hook import Hook
from perfectplay.model.layout import OWN_LENGTH, Item, Layout, Quantity, columns_of, first_columns
from perfectplay.model.limits import CASES, VERTICES, Limit
from perfectplay.model.rules import Rules
from perfectplay.search.tables.program import MOST_SUMS
from perfectplay.search.tables.signature import Assumption, type_of_argument
from perfectplay.solving.compiled import tokens

READER = "_read_case"
LARGEST = 2**63 - 1


class ReaderSource:
    """A reader whose parameters are the `fixed` values. Those that are no numbers have been checked already."""

    def __init__(self, rules: Rules, fixed: Mapping[str, Type], unset: Sequence[str]) -> None:
        self._rules, self._fixed, self._types, self._unset = rules, fixed, dict(fixed), unset
        self._lines = [f"{name} = None" for name in unset]
        self.scope: dict[str, Any] = {"_tokens": tokens}
        """The values of the names that the source uses."""

    @property
    def arguments(self) -> set[str]:
        """The inputs and parameters that have a value so far."""
        return self._types.keys() & self._rules.arguments.keys()

    def returning(self, result: str) -> str:
        lines = [*self._lines, f"return {result}"]
        return f"def {READER}({', '.join(self._fixed)}):\n" + "".join(f"    {line}\n" for line in lines)

    def call_of(self, hook: Hook) -> str:
        inputs = [*self._rules.inputs_of(hook), *(f"{name}={name}" for name in hook.keywords)]
        return f"{self._named(hook.function)}({', '.join(inputs)})"

    def _named(self, function: Callable[..., Any]) -> str:
        self.scope[name := f"_{function.__name__.strip('_<>')}{len(self.scope)}"] = function
        return name

    def _type(self, name: str) -> Type:
        argument = self._rules.arguments.get(name)
        if argument and not argument.shape.plain_type:
            raise Untranslatable(f"the type of {name} is not known")
        self._types[name] = type_of_argument(argument, ()) if argument else INT
        return self._types[name]

    # Reading.

    def read_layout(self, layout: Layout) -> None:
        for item in first_columns(layout.body):
            if item.columns:
                self._read_columns(columns_of(layout, item))
            elif item.words:
                self._lines += (f"assert _tokens.next_word() == {word!r}" for word in item.words)
            else:
                self._read_item(item)
        if layout.closing:
            self._refuse_closing(layout)

    def _read_item(self, item: Item) -> None:
        kind, lengths = self._type(item.name), list(item.all_lengths)
        self._lines += (f"assert {one.text} >= 0" for one in lengths if one is not OWN_LENGTH)
        texts = ["_tokens.next_number()" if one is OWN_LENGTH else one.text for one in lengths]
        self._lines += _reading(item.name, kind, texts)
        self._require_lengths(item.name, kind, item.shape.dimensions)

    def _read_columns(self, columns: Sequence[Item]) -> None:
        if any(one.words or self._type(one.name) != TupleOf(INT) for one in columns):
            raise Untranslatable("a column holds text")
        self._lines.append(f"_cells = _tokens.next_numbers({len(columns)} * ({columns[0].lengths[0].text}))")
        for at, column in enumerate(columns):
            self._lines.append(f"{column.name} = _cells[{at}::{len(columns)}]")
            self._require_lengths(column.name, TupleOf(INT), column.shape.dimensions)

    def _require_lengths(self, name: str, kind: Type, dimensions: Sequence[int | None]) -> None:
        for depth, length in enumerate(dimensions):
            if length:
                self._lines += _for_each(name, kind, f"assert len({{}}) == {length}".format, depth)

    def _refuse_closing(self, layout: Layout) -> None:
        """Leaves to Python whatever begins as the closing text does."""
        first = layout.body[0]
        if first.lengths or self._types.get(first.name) not in (INT, STR):
            raise Untranslatable("a case does not begin with a single value")
        tests = [
            f"str({item.name}) == {word!r}"
            for item, word in zip(_leading_singles(layout.body), layout.closing, strict=False)
        ]
        self._lines.append(f"assert not ({' and '.join(tests)})")

    def read_line(self, named: Sequence[str]) -> None:
        """Reads a line of the inputs, and then of these parameters as name=value."""
        inputs = [one for one in self._rules.inputs if one.name not in (*self._fixed, *self._unset)]
        types = [self._type(one.name) for one in inputs]
        if self._rules.is_all_numbers and set(types) == {INT}:
            self._lines += (f"{one.name} = _tokens.next_number()" for one in inputs)
        elif self._rules.is_all_numbers and types == [TupleOf(INT)]:
            self._lines.append(f"{inputs[0].name} = _tokens.numbers_on_line()")
            self._require_lengths(inputs[0].name, types[0], inputs[0].shape.dimensions)
        elif types == [STR] and len(self._rules.arguments) == 1:
            self._lines += [f"{inputs[0].name} = _tokens.next_word()", f"assert '=' not in {inputs[0].name}"]
        else:
            raise Untranslatable("the inputs are too unlike for a plain line")
        for name in named:
            if self._type(name) != INT:
                raise Untranslatable(f"{name} is no number")
            self._lines += [f"assert _tokens.takes({name + '='!r})", f"{name} = _tokens.next_number()"]
        self._lines.append("assert _tokens.takes('\\n')")

    # Checking.

    def require_limits(self, layout: Layout | None) -> None:
        limits = self._rules.limits
        if not limits.apply:
            return
        if layout is not limits.layout:
            self._measure(limits.layout)
        if len(limits.sums) > MOST_SUMS:
            raise Untranslatable("there are too many limits on sums")
        for limit in limits.each:
            if limit.names <= self._types.keys():
                self._lines += self._limit_tests(limit) if self._is_unchecked(limit.names) else ()
            elif limit.key != CASES and limit.names.isdisjoint(self._unset):
                raise Untranslatable(f"the limit on {limit.key} needs a number that is not read")
        for name, letters in limits.alphabets.items():
            if self._is_unchecked([name]):
                self.require_letters(name, letters)
        for name, shape in limits.shapes.items():
            if (
                shape.has_structure
                and name in self._types
                and self._is_unchecked({name, VERTICES} & self._types.keys())
            ):
                self._require_structure(name)

    def _is_unchecked(self, names: Iterable[str]) -> bool:
        return not all(name in self._fixed for name in names) or all(self._types[name] == INT for name in names)

    def _measure(self, layout: Layout) -> None:
        """Gives a value to each number of the game's own layout that is the length of a flat list."""
        for item in (item for item in layout.items if item.all_lengths):
            length, *others = item.all_lengths
            if (
                others
                or item.name not in self._types
                or not (length.names <= self._types.keys() or length.text.isidentifier())
            ):
                raise Untranslatable(f"the length of {item.name} cannot be checked")
            is_known = length.names <= self._types.keys()
            self._lines.append(
                f"assert {length.text} == len({item.name})" if is_known else f"{length.text} = len({item.name})"
            )
            self._types |= {} if is_known else {length.text: INT}
        if any(item.name not in self._types for item in layout.items):
            raise Untranslatable("the layout has a number that is not read")

    def _free_part(self, name: str) -> tuple[str, Type]:
        """Returns what a limit or an alphabet is meant of. In edges, that is their weights or letters."""
        kind, shape = self._types[name], self._rules.limits.shapes.get(name)
        if shape and shape.label:
            return f"[_edge[2] for _edge in {name}]", TupleOf(kind.inner[0].inner[-1])
        return name, kind

    def _limit_tests(self, limit: Limit) -> list[str]:
        name, subject = min(limit.subject.names), limit.subject.text
        value, kind = self._free_part(name) if subject == name else (subject, INT)
        if limit.is_for_rows:
            value, kind = f"[len(_row) for _row in {name}]", TupleOf(INT)
        if not limit.is_summed:
            return _for_each(value, kind, lambda number: f"assert {_end(limit.low)} <= {number} <= {_end(limit.high)}")
        tests = ["_amount = 0", *_for_each(value, kind, lambda number: f"_amount += {number}")]
        tests.append(f"assert 0 <= _amount <= {_end(limit.high)}")
        sums = self._rules.limits.sums
        return [*tests, f"_tokens.add_to_sum({sums.index(limit)}, _amount)"] if limit in sums else tests

    def require_letters(self, name: str, letters: Iterable[str]) -> None:
        self._lines += _for_each(*self._free_part(name), lambda text: _letter_test(text, letters))

    def _require_structure(self, name: str) -> None:
        shape = self._rules.arguments[name].shape
        bare = f"[(_edge[0], _edge[1]) for _edge in {name}]" if shape.label else name
        vertices = VERTICES if VERTICES in self._types else None
        self._lines += (f"assert {self._named(finder)}({bare}, {vertices}) is None" for finder in shape.flaw_finders)

    def require_valid(self) -> None:
        if hook := self._rules.hooks.get("valid"):
            self._lines.append(f"assert {self.call_of(hook)}")

    def require(self, assumptions: Sequence[Assumption]) -> None:
        """Asserts what a table was made for."""
        for one in (one for one in assumptions if one.name not in self._fixed):
            self._lines += _within(one.name, one.type, one.bounds)
            if one.is_rectangular:
                self._lines.append(f"for _row in {one.name}: assert len(_row) == len({one.name}[0])")
            if one.is_a_tree:
                self._require_structure(one.name)
        for one in (one for one in assumptions if one.length):
            size = one.length if self._types[one.length] == INT else f"len({one.length})"
            self._lines.append(f"assert len({one.name}) == {size}")


def _end(end: Quantity) -> str:
    """Writes one end of a limit. A constant is cut down to 64 bits, which no number that is read passes."""
    return end.text if end.names else str(max(-LARGEST, min(end.value({}), LARGEST)))


def _leading_singles(items: Sequence[Item]) -> Iterator[Item]:
    for item in items:
        if item.lengths or item.words:
            return
        yield item


def _reading(name: str, kind: Type, lengths: Sequence[str]) -> list[str]:
    """Returns the statements that read a value. Each takes at most one token, as operands have no fixed order."""
    if kind == INT:
        return [f"{name} = _tokens.next_number()"]
    if kind == STR:
        return [f"{name} = _tokens.next_word()", *(f"assert len({name}) == {one}" for one in lengths[:1])]
    if kind == TupleOf(INT):
        return [f"{name} = _tokens.next_numbers({lengths[0]})"]
    if isinstance(kind, Record) and len(lengths) == 1:
        fields = [f"_{name}_{at}" for at in range(len(kind.fields))]
        lines = [line for field, one in zip(fields, kind.fields, strict=True) for line in _reading(field, one, [])]
        lines += (
            f"assert len({field}) == 1"
            for field, one in zip(fields, kind.fields, strict=True)
            if one == STR and INT in kind.fields
        )
        return [f"assert {lengths[0]} == {len(fields)}", *lines, f"{name} = ({', '.join(fields)},)"]
    if not isinstance(kind, TupleOf):
        raise Untranslatable(f"{kind} is left to Python's reader")
    item, items = f"_{name}_item", f"_{name}_items"
    body = [*_reading(item, kind.item, lengths[1:]), f"{items}.append({item})"]
    return [f"{items} = []", f"for _ in range({lengths[0]}):", *_indented(body), f"{name} = tuple({items})"]


def _for_each(value: str, kind: Type, statement: Callable[[str], str], depth: int = -1, name: str = "") -> list[str]:
    """Returns loops that run a statement for each value at some depth, or else for each innermost one."""
    if not depth or not kind.inner:
        return [statement(value)]
    if isinstance(kind, Record):
        inside = (_for_each(f"{value}[{at}]", one, statement, depth - 1, name) for at, one in enumerate(kind.fields))
        return [line for lines in inside for line in lines]
    item = f"{name}_item"
    return [f"for {item} in {value}:", *_indented(_for_each(item, kind.inner[0], statement, depth - 1, item))]


def _within(value: str, kind: Type, bounds: Range) -> list[str]:
    if isinstance(kind, Record):
        parts = zip(kind.fields, bounds.fields or (), strict=True)
        return [line for at, part in enumerate(parts) for line in _within(f"{value}[{at}]", *part)]
    lines = [f"assert {bounds.low} <= {value if kind == INT else f'len({value})'} <= {bounds.high}"]
    if bounds.letters is not None:
        lines.append(_letter_test(value, bounds.letters))
    if bounds.item:
        item = f"_{value.partition('[')[0]}_each"
        lines += [f"for {item} in {value}:", *_indented(_within(item, kind.inner[0], bounds.item))]
    return lines


def _letter_test(text: str, letters: Iterable[str]) -> str:
    codes = sorted(set(map(ord, letters)))
    if codes and codes[-1] - codes[0] == len(codes) - 1:
        return f"for _letter in {text}: assert {codes[0]} <= ord(_letter) <= {codes[-1]}"
    return f"for _letter in {text}: assert _letter in {''.join(map(chr, codes))!r}"


def _indented(lines: Iterable[str]) -> list[str]:
    return [f"    {line}" for line in lines]
