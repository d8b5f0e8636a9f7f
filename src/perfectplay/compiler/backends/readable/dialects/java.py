"""Java 8."""

from collections.abc import Sequence
from pathlib import Path

from perfectplay.compiler.backends.lines import in_braces
from perfectplay.compiler.backends.readable.braces.snippets import Snippets, code_in
from perfectplay.compiler.backends.readable.braces.unit import LONG_LONG
from perfectplay.compiler.backends.readable.dialects.dialect import Dialect, Forms, RecordClass, WrittenMethod, cast
from perfectplay.compiler.backends.readable.text import Text

_BOXES = {"long": "Long", "boolean": "Boolean", "double": "Double"}
_IMPORTS = {
    "java.io.*": "IOException",
    "java.math.*": "BigInteger",
    "java.util.*": "",
    "java.util.stream.*": "IntStream",
}
_FORMS: Forms = {
    "bool_type": "boolean",
    "byte_type": "byte",
    "small_type": "int",
    "long_type": "long",
    "float_type": "double",
    "letter_type": "char",
    "text_type": "String",
    "void_type": "void",
    "array_type": "{0}[]",
    "list_type": "List<{0}>",
    "set_type": "Set<{0}>",
    "dict_type": "Map<{0}, {1}>",
    "maybe_type": "{0}",
    # Values.
    "null": cast("({type}) null"),
    "present": cast("({type}) {0:s}"),
    "unwrapped": cast("({type}) {0:s}"),
    "record": "new {type}({0})",
    "field": "{0:a}.{name}",
    "fail": "throw new IllegalStateException()",
    "as_a_byte": cast("(byte) {0:s}"),
    "infinity": "Double.POSITIVE_INFINITY",
    "float_truncate": "{0:a}",
    "float_floor_of": "Math.floor({0})",
    "float_ceiling_of": "Math.ceil({0})",
    "float_rounded": "Math.rint({0})",
    "float_square_root": "Math.sqrt({0})",
    "float_power": "Math.pow({0}, {1})",
    # Strings.
    "text_length": "{0:a}.length()",
    "letter": "{0:a}.charAt({1})",
    "letter_as_text": "String.valueOf({0})",
    "letters_of": "{0:a}.toCharArray()",
    "code_of": cast("(int) {0:s}"),
    "letter_of": cast("(char) {0:s}"),
    "substring": "{0:a}.substring({1}, {2})",
    "find": "{0:a}.indexOf({1})",
    "find_letter": "{0:a}.indexOf({1})",
    "join": "String.join({0}, {1})",
    "equal_texts": "{0:a}.equals({1})",
    "compare_texts": "{0:a}.compareTo({1})",
    "decimal": "String.valueOf({0})",
    "real_text": "realText({0})",
    # Containers.
    "new_cells": "new {cell}[{0}]",
    "new_rows": "new {cell}[{0}]{ranks}",
    "array_length": "{0:a}.length",
    "new_list": "new ArrayList<{item}>()",
    "listed": "Arrays.<{item}>asList({0})",
    "copy": "new ArrayList<{item}>({0})",
    "sublist": "new ArrayList<{item}>({0:a}.subList({1}, {2}))",
    "sorted": "sorted({0})",
    "length": "{0:a}.size()",
    "item": "{0:a}.get({1})",
    "set_item": "{0:a}.set({1}, {2})",
    "append": "{0:a}.add({1})",
    "pop_at": "{0:a}.remove({1})",
    "for_each": "for ({0} : {1})",
    "size": "{0:a}.size()",
    "new_set": "new HashSet<{item}>({0})",
    "members": "new ArrayList<{item}>({0})",
    "has_member": "{0:a}.contains({1})",
    "add_member": "{0:a}.add({1})",
    "discard": "{0:a}.remove({1})",
    "set_members": "setMembers({0}, {1})",
    "new_dict": "new LinkedHashMap<>()",
    "keys": "new ArrayList<{item}>({0:a}.keySet())",
    "has_key": "{0:a}.containsKey({1})",
    "lookup": "{0:a}.get({1})",
    "put": "{0:a}.put({1}, {2})",
    "erase": "{0:a}.remove({1})",
    # Input and output.
    "next_word": "nextWord()",
    "next_letters": "nextLetters({0})",
    "next_words_ahead": "wordsAhead({0})",
    "write": "OUTPUT.append({0}).append('\\n')",
    "taken_item": "{0}[{1}]",
    "taken_list": "IntStream.range(0, {0}.length).<{item}>mapToObj({1} -> {2}).collect(Collectors.toList())",
}
_LONG: Forms = {
    "int_type": "long",
    "cast": cast("(long) {0:s}"),
    "narrow": cast("(int) {0:s}"),
    "unbox": cast("({type}) {0:s}"),
    "minimum": "Math.min({0}, {1})",
    "maximum": "Math.max({0}, {1})",
    "absolute": "Math.abs({0})",
    "float_to_float": cast("(double) {0:s}"),
    "from_float": cast("(long) {0:s}"),
    "next_number": "Long.parseLong(nextWord())",
    "taken_int": cast("(long) {0}"),
    "given_as_int": cast("(int) {0}"),
}
_METHODS = {
    "add": "add",
    "subtract": "subtract",
    "multiply": "multiply",
    "quotient": "divide",
    "remainder": "remainder",
    "minimum": "min",
    "maximum": "max",
    "gcd": "gcd",
    "bit_and": "and",
    "bit_or": "or",
    "bit_xor": "xor",
    "shift_left": "shiftLeft",
    "shift_right": "shiftRight",
    "compare_integers": "compareTo",
}
_BIG: Forms = {name: f"{{0:a}}.{method}({{1}})" for name, method in _METHODS.items()} | {
    "int_type": "BigInteger",
    "widen": "BigInteger.valueOf({0})",
    "narrow": "{0:a}.intValueExact()",
    "negate": "{0:a}.negate()",
    "invert": "{0:a}.not()",
    "absolute": "{0:a}.abs()",
    "float_to_float": "{0:a}.doubleValue()",
    "from_float": "new BigDecimal({0}).toBigInteger()",
    "next_number": "new BigInteger(nextWord())",
    "taken_int": "BigInteger.valueOf({0})",
    "given_as_int": "{0}.intValueExact()",
    "given_as_long": "{0}.longValueExact()",
}


class Java(Dialect):
    title = "Java"
    reserved = """
        abstract assert boolean byte clone equals extends final finalize finally implements import instanceof interface
        native notify null other package record strictfp super synchronized throws transient var wait yield java
        getClass hashCode notifyAll toString each1 each2 each3
    """.split()  # noqa: SIM905
    snippets = Snippets(Path(__file__).with_name("helpers.java"))

    def _forms(self) -> Forms:
        return {**_FORMS, **(_BIG if self.features.is_wide else _LONG)}

    def as_an_item(self, kind: str) -> str:
        return _BOXES.get(kind, kind)

    def integer(self, value: int) -> Text:
        if not self.features.is_wide:
            return super().integer(value)
        if abs(value) > LONG_LONG:
            return Text(f'new BigInteger("{value}")')
        named = {0: "BigInteger.ZERO", 1: "BigInteger.ONE"}
        return Text(named[value]) if value in named else self.form("widen", super().integer(value))

    def record_class(self, record: RecordClass) -> str:
        name, fields = record.name, record.fields
        declared = [self.declaration(kind, field) for field, kind in fields.items()]
        lines = [f"final {one};" for one in declared]
        lines.append(in_braces(f"{name}({', '.join(declared)})", [f"this.{one} = {one};" for one in fields]))
        if record.is_a_key:
            same = (
                f"{one} == other.{one}" if kind in _BOXES else f"Objects.equals({one}, other.{one})"
                for one, kind in fields.items()
            )
            hashes = (f"hash = hash * 1000003 + Objects.hashCode({one});" for one in fields)
            test = [f"{name} other = ({name}) object;", f"return {' && '.join(same) or 'true'};"]
            lines.append(in_braces("public boolean equals(Object object)", test))
            lines.append(in_braces("public int hashCode()", ["int hash = 0;", *hashes, "return hash;"]))
        return in_braces(f"static final class {name}", lines)

    def program(self, blocks: Sequence[str], entry: str) -> str:
        is_deep = self.features.deepest > self.deepest_plain
        lines = [
            "readInput();",
            f"onALargeStack(Main::{entry});" if is_deep else f"{entry}();",
            "System.out.print(OUTPUT);",
        ]
        main = in_braces("public static void main(String[] args) throws Exception", lines)
        return self._file("public class Main", [*blocks, main])

    def solution(self, blocks: Sequence[str], method: WrittenMethod) -> str:
        head = f"public {method.result} {method.name}({', '.join(method.parameters)})"
        return self._file("class Solution", [*blocks, in_braces(head, [f"return {method.value};"])])

    def _file(self, head: str, blocks: Sequence[str]) -> str:
        text = in_braces(head, ["\n\n".join(self._with_snippets(blocks))])
        imports = [f"import {package};\n" for package, mark in _IMPORTS.items() if mark in code_in(text)]
        return f"{''.join(imports)}\n{text}\n"
