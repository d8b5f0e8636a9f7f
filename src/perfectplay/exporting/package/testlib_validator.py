"""A validator for testlib, which reads a layout as strictly as the one in Python does."""

from collections.abc import Callable, Collection, Iterator, Sequence

from perfectplay.compiler.backends.lines import in_braces
from perfectplay.compiler.backends.names import Names, cpp_spelling
from perfectplay.compiler.backends.readable.braces.unit import LONG_LONG
from perfectplay.compiler.backends.readable.braces.values import escaped
from perfectplay.compiler.types import BOOL, INT, NEVER, STR, Record, Type, Untranslatable
from perfectplay.compiler.value_types import type_as_read, type_of_annotation
from perfectplay.exporting.package.cpp_checks import CppChecks
from perfectplay.formats.writer import lines_of
from perfectplay.model.errors import InputError
from perfectplay.model.layout import OWN_LENGTH, Item, Layout, Quantity
from perfectplay.model.limits import CASES, VERTICES, Limit
from perfectplay.model.rules import Case, Rules

LONGEST = 10**8
_ANY_NUMBER = f"-{LONG_LONG}, {LONG_LONG}"
_OWN_NAMES = (
    "inf",
    "tests",
    "test",
    "at",
    "row",
    "length",
    "totals",
    "ensuref",
    "validate",
    "comes_next",
    "len",
    "read_number",
    "as_length",
)
_READERS = f"""long long read_number(long long low, long long high, const char* name) {{
    return inf.readLong(low, high, name);
}}

long long as_length(long long length) {{
    ensuref(0 <= length && length <= {LONGEST}, "%lld is no length", length);
    return length;
}}"""
_COMES_NEXT = """// Whether this text comes next. It is left to be read.
bool comes_next(const std::string& text) {
    size_t matched = 0;
    while (matched < text.size() && !inf.eof() && inf.curChar() == text[matched]) inf.readChar(), matched++;
    for (size_t at = matched; at > 0; at--) inf.unreadChar(text[at - 1]);
    return matched == text.size();
}"""


def testlib_validator(rules: Rules, layout: Layout, held: Case, tell: Callable[[str], None]) -> str:
    """Writes the validator. `tell` is told of each check that has no C++."""
    return _Validator(rules, layout, held, tell).source()


class _Validator:
    def __init__(self, rules: Rules, layout: Layout, held: Case, tell: Callable[[str], None]) -> None:
        self._rules, self._layout, self._held, self._tell = rules, layout, held, tell
        self._types = {item.name: _type_of(item) for item in layout.items}
        shapes = {name: one.shape for name, one in rules.arguments.items() if one.shape.has_structure}
        self._finders = [
            (name, finder) for name in shapes if name in self._types for finder in shapes[name].flaw_finders
        ]
        scope = {f"_flaw_{at}": finder for at, (_, finder) in enumerate(self._finders)}
        scope |= {"_valid": rules.hooks["valid"].function} if "valid" in rules.hooks else {}
        self._checks = CppChecks(self._types, {**held, **scope})
        self._names = Names(cpp_spelling, _OWN_NAMES)
        self._read: set[str] = set(held)
        self._unchecked = [limit for limit in rules.limits.each if limit.key != CASES or CASES in self._types]
        self._sums = [limit for limit in self._unchecked if limit.is_summed]

    def source(self) -> str:
        layout = self._layout
        head, body = list(self._lines(layout.head)), list(self._lines(layout.body))
        body += self._checks_of_a_case()
        low, high = self._rules.limits.cases
        closing = escaped(" ".join(layout.closing) + "\n")
        if layout.counted:
            loop = [
                in_braces("for (int test = 1; test <= tests; test++)", ["setTestCase(test);", *body]),
                "unsetTestCase();",
            ]
        elif layout.has_many_cases:
            goes_on = f'!comes_next("{closing}")' if layout.closing else "!inf.eof()"
            loop = ["int tests = 0;", in_braces(f"for (; {goes_on}; tests++)", body)]
            loop.append(_ensured(f"{low} <= tests && tests <= {min(high, LONGEST)}", "T is outside its limits"))
            loop += [f'for (char letter : std::string("{closing}")) inf.readChar(letter);'] if layout.closing else []
        else:
            loop = body
        totals = [f"Int totals[{len(self._sums)}] = {{}};"] if self._sums else []
        ends = [
            _ensured(
                f"{self._number(one.low)} <= totals[{at}] && totals[{at}] <= {self._number(one.high)}",
                f"{one.key} is outside its limits",
            )
            for at, one in enumerate(self._sums)
        ]
        validate = in_braces("void validate()", [*totals, *head, *loop, *ends, "inf.readEof();"])
        cpp = self._checks.source()
        for name, kind in self._types.items():
            validate = validate.replace(_type_mark(name), cpp.unit.type_name(kind))
        return _file(cpp.file([*cpp.definitions()[:-1], *([_COMES_NEXT] if layout.closing else []), validate]))

    # Reading.

    def _lines(self, items: Sequence[Item]) -> Iterator[str]:
        for run in lines_of(items):
            named = [item for item in run if item.name in self._types and not (item.words or item.counts_cases)]
            yield from (f"{_type_mark(item.name)} {self._name(item.name)};" for item in named)
            if run[0].columns:
                count = self._length(run[0].lengths[0])
                yield from (f"{self._name(item.name)}.resize({count});" for item in named)
                yield in_braces(f"for (Int at = 0; at < {count}; at++)", _line(self._tokens(run, "[at]")))
            elif run[0].lengths:
                yield from self._sequence(run[0], self._name(run[0].name), self._types[run[0].name], run[0].all_lengths)
                self._read.add(run[0].name)
            else:
                yield from _line(self._tokens(run, ""))

    def _tokens(self, run: Sequence[Item], index: str) -> Iterator[str]:
        for item in run:
            if item.counts_cases:
                low, high = self._rules.limits.cases
                yield f'int tests = inf.readInt({low}, {min(high, LONGEST)}, "{CASES}");'
            elif item.words:
                yield from (
                    _ensured(f'inf.readToken() == "{escaped(word)}"', f"expected {word}") for word in item.words
                )
            else:
                kind, place = self._types[item.name], self._name(item.name) + index
                if index and kind == STR:
                    yield f"{place} = inf.readChar();"
                else:
                    yield self._token(item, place, kind.inner[0] if index else kind)
                self._read.add(item.name)

    def _sequence(self, item: Item, place: str, kind: Type, lengths: Sequence[Quantity]) -> Iterator[str]:
        if isinstance(kind, Record):
            fields = (f"std::get<{at}>({place})" for at in range(len(kind.fields)))
            is_free = [not item.shape.label or at == len(kind.fields) - 1 for at in range(len(kind.fields))]
            yield from _line(map(self._token, [item] * len(is_free), fields, kind.fields, is_free))
        elif kind == STR:
            count = self._length(lengths[0]) if lengths else ""
            yield (f"if ({count} > 0) " if count else "") + self._token(item, place, STR)
            yield from [_ensured(f"len({place}) == {count}", f"{item.name} has another length")] if count else []
            yield "inf.readEoln();"
        elif kind.inner[0] in (INT, BOOL):
            has_own = lengths[0] is OWN_LENGTH
            count = f'inf.readInt(0, {LONGEST}, "length")' if has_own else self._length(lengths[0])
            yield f"{place}.resize({count});"
            space = "inf.readSpace();" if has_own else "if (at > 0) inf.readSpace();"
            yield in_braces(
                f"for (Int at = 0; at < len({place}); at++)", [space, self._token(item, f"{place}[at]", kind.inner[0])]
            )
            yield "inf.readEoln();"
        else:
            row = f"row{len(lengths) if len(lengths) > 2 else ''}"
            yield f"{place}.resize({self._length(lengths[0])});"
            yield in_braces(f"for (auto& {row} : {place})", self._sequence(item, row, kind.inner[0], lengths[1:]))

    def _token(self, item: Item, place: str, kind: Type, is_limited: bool = True) -> str:
        name = escaped(item.name)
        if kind == STR:
            return f"{place} = inf.readToken();"
        ends = "0, 1" if kind == BOOL else _ANY_NUMBER
        own = (one for one in self._rules.limits.each if one.subject.text == item.name and not one.is_summed)
        limit = next((one for one in own if one.low.names | one.high.names <= self._read), None)
        if limit and kind == INT and is_limited:
            ends = f"{self._number(limit.low)}, {self._number(limit.high)}"
            self._unchecked = [one for one in self._unchecked if one is not limit]
        return f'{place} = read_number({ends}, "{name}");'

    # Checking.

    def _checks_of_a_case(self) -> Iterator[str]:
        rules = self._rules
        for limit in self._unchecked:
            amounts = self._amounts(limit)
            if limit.is_summed:
                yield f"totals[{self._sums.index(limit)}] += {self._call('amount', f'sum({amounts})', limit.names)};"
            else:
                test = f"all([({limit.low.text}) <= _one <= ({limit.high.text}) for _one in {amounts}])"
                yield from self._check(test, limit.names, f"{limit.key} is outside its limits")
        for name, letters in rules.limits.alphabets.items():
            if name in self._types:
                text = name if self._types[name] == STR else f"''.join({self._free_part(name)})"
                yield from self._check(
                    f"all([_one in {letters!r} for _one in {text}])", [name], f"{name} has another letter"
                )
        for at, (name, _) in enumerate(self._finders):
            bare = f"[(_edge[0], _edge[1]) for _edge in {name}]" if rules.arguments[name].shape.label else name
            vertices = VERTICES if VERTICES in self._types or VERTICES in self._held else "None"
            why = f"{name} is not {rules.arguments[name].shape}"
            yield from self._check(f"_flaw_{at}({bare}, {vertices}) is None", [name, VERTICES], why)
        if hook := rules.hooks.get("valid"):
            inputs, keywords = rules.inputs_of(hook), [name for name in hook.keywords if name != "player"]
            operands = ", ".join([*inputs, *(f"{name}={name}" for name in keywords)])
            yield from self._check(f"bool(_valid({operands}))", [*inputs, *keywords], "valid refuses a case")

    def _amounts(self, limit: Limit) -> str:
        """Writes, in Python, the list of the numbers that a limit is about."""
        subject = limit.subject.text
        if limit.is_for_rows:
            return f"[len(_row) for _row in {min(limit.subject.names)}]"
        kind = self._types.get(subject, INT)
        if not kind.inner:
            return f"[{subject}]"
        is_nested = kind.inner[0].inner and subject == self._free_part(subject)
        return f"[_item for _row in {subject} for _item in _row]" if is_nested else self._free_part(subject)

    def _free_part(self, name: str) -> str:
        argument = self._rules.arguments.get(name)
        return f"[_edge[2] for _edge in {name}]" if argument and argument.shape.label else name

    def _check(self, test: str, names: Collection[str], why: str) -> Iterator[str]:
        try:
            yield _ensured(self._call("holds", test, names), why)
        except InputError as error:
            self._tell(f"the validator cannot tell whether {why} ({error})")

    def _call(self, role: str, expression: str, names: Collection[str]) -> str:
        try:
            function, operands = self._checks.add(role, expression, names)
        except Untranslatable as error:
            raise InputError(f"that has no C++: {error}") from None
        return f"{function}({', '.join(map(self._name, operands))})"

    def _number(self, quantity: Quantity) -> str:
        if quantity.names <= self._held.keys():
            if abs(value := quantity.value(self._held)) > LONG_LONG:
                raise InputError(f"testlib reads no number past 64 bits, and LIMITS has {quantity.text}")
            return str(value)
        return (
            self._name(quantity.text)
            if quantity.text in self._types
            else self._call("number", quantity.text, quantity.names)
        )

    def _length(self, quantity: Quantity) -> str:
        return f"as_length({self._number(quantity)})"

    def _name(self, name: str) -> str:
        return self._names.of(name, name)


def _type_of(item: Item) -> Type:
    kind = type_as_read(type_of_annotation(item.shape.plain_type))
    if kind == NEVER and item.lengths:
        raise InputError(f"a validator in C++ must know the type of {item.name}: annotate it")
    return INT if kind == NEVER else kind


def _type_mark(name: str) -> str:
    """Stands for the type of a value until the checks, which decide how wide lists are, have all been added."""
    return f"\0{name}\0"


def _line(tokens: Iterator[str]) -> Iterator[str]:
    for at, token in enumerate(tokens):
        if at:
            yield "inf.readSpace();"
        yield token
    yield "inf.readEoln();"


def _ensured(test: str, why: str) -> str:
    return f'ensuref({test}, "%s", "{escaped(why)}");'


def _file(text: str) -> str:
    lines = text.splitlines()
    headers, rest = (
        [one for one in lines if one.startswith("#include")],
        [one for one in lines if not one.startswith("#include")],
    )
    main = in_braces("int main(int argc, char* argv[])", ["registerValidation(argc, argv);", "problem::validate();"])
    return "\n".join(
        ['#include "testlib.h"', *headers, "", _READERS, "", "namespace problem {", *rest, "}", "", main, ""]
    )
