"""C# 6, for Mono and for .NET."""

from collections.abc import Sequence
from pathlib import Path

from perfectplay.compiler.backends.lines import in_braces
from perfectplay.compiler.backends.readable.braces.snippets import Snippets, code_in
from perfectplay.compiler.backends.readable.braces.unit import LONG_LONG
from perfectplay.compiler.backends.readable.dialects.dialect import Dialect, Forms, RecordClass, WrittenMethod, cast
from perfectplay.compiler.backends.readable.text import Level, Text

_VALUE_TYPES = ("long", "bool", "double", "BigInteger")
_NAMESPACES = {
    "System": "",
    "System.Collections.Generic": "",
    "System.Linq": "",
    "System.Numerics": "BigInteger",
    "System.Text": "StringBuilder",
}
_FORMS: Forms = {
    "bool_type": "bool",
    "byte_type": "sbyte",
    "small_type": "int",
    "long_type": "long",
    "float_type": "double",
    "letter_type": "char",
    "text_type": "string",
    "void_type": "void",
    "array_type": "{0}[]",
    "list_type": "List<{0}>",
    "set_type": "HashSet<{0}>",
    "dict_type": "Dictionary<{0}, {1}>",
    # Values.
    "null": "default({type})",
    "present": cast("({type}){0:s}"),
    "unwrapped": cast("({type}){0:s}"),
    "record": "new {type}({0})",
    "field": "{0:a}.{name}",
    "fail": "throw new InvalidOperationException()",
    "narrow": cast("(int){0:s}"),
    "as_a_byte": cast("(sbyte){0:s}"),
    "infinity": "double.PositiveInfinity",
    "float_to_float": cast("(double){0:s}"),
    "float_truncate": "{0:a}",
    "float_floor_of": "Math.Floor({0})",
    "float_ceiling_of": "Math.Ceiling({0})",
    "float_rounded": "Math.Round({0})",
    "float_square_root": "Math.Sqrt({0})",
    "float_power": "Math.Pow({0}, {1})",
    # Strings.
    "text_length": "{0:a}.Length",
    "letter": "{0:a}[{1}]",
    "letter_as_text": "{0:a}.ToString()",
    "code_of": cast("(int){0:s}"),
    "letter_of": cast("(char){0:s}"),
    "substring": "{0:a}.Substring({1}, {2:s} - {1:s})",
    "find": "{0:a}.IndexOf({1}, StringComparison.Ordinal)",
    "find_letter": "{0:a}.IndexOf({1})",
    "join": "string.Join({0}, {1})",
    "equal_texts": Text("{0:s} == {1:s}", Level.COMPARISON),
    "compare_texts": "string.CompareOrdinal({0}, {1})",
    "decimal": "{0:a}.ToString()",
    "real_text": "RealText({0})",
    # Containers.
    "new_cells": "new {cell}[{0}]",
    "new_rows": "new {cell}[{0}]{ranks}",
    "array_length": "{0:a}.Length",
    "new_list": "new {type}()",
    "listed": "new {type} {{{0}}}",
    "copy": "new {type}({0})",
    "sublist": "new {type}({0:a}.GetRange({1}, {2:s} - {1:s}))",
    "sorted": "new {type}(Sorted({0}))",
    "length": "{0:a}.Count",
    "item": "{0:a}[{1}]",
    "set_item": "{0:a}[{1}] = {2}",
    "append": "{0:a}.Add({1})",
    "pop_at": "Popped({0}, {1})",
    "for_each": "foreach ({0} in {1})",
    "size": "{0:a}.Count",
    "new_set": "new {type}({0})",
    "members": "new {type}({0})",
    "has_member": "{0:a}.Contains({1})",
    "add_member": "{0:a}.Add({1})",
    "discard": "{0:a}.Remove({1})",
    "set_members": "SetMembers({0}, {1})",
    "new_dict": "new {type}()",
    "keys": "new {type}({0:a}.Keys)",
    "has_key": "{0:a}.ContainsKey({1})",
    "lookup": "{0:a}[{1}]",
    "put": "{0:a}[{1}] = {2}",
    "erase": "{0:a}.Remove({1})",
    # Input and output.
    "next_word": "NextWord()",
    "next_letters": "NextLetters({0})",
    "next_words_ahead": "WordsAhead({0})",
    "write": "OUTPUT.Append({0}).Append('\\n')",
    "taken_item": "{1}",
    "taken_list": "new {type}({0}.Select({1} => {2}))",
    "given_as_int": cast("(int){0}"),
}
_LONG: Forms = {
    "int_type": "long",
    "cast": cast("(long){0:s}"),
    "from_float": cast("(long){0:s}"),
    "taken_int": cast("(long){0}"),
    "minimum": "Math.Min({0}, {1})",
    "maximum": "Math.Max({0}, {1})",
    "absolute": "Math.Abs({0})",
    "next_number": "long.Parse(NextWord())",
}
_BIG: Forms = {
    "int_type": "BigInteger",
    "cast": cast("(BigInteger){0:s}"),
    "from_float": "new BigInteger({0})",
    "taken_int": "new BigInteger({0})",
    "minimum": "BigInteger.Min({0}, {1})",
    "maximum": "BigInteger.Max({0}, {1})",
    "absolute": "BigInteger.Abs({0})",
    "gcd": "BigInteger.GreatestCommonDivisor({0}, {1})",
    "next_number": "BigInteger.Parse(NextWord())",
    "given_as_long": cast("(long){0}"),
}


class CSharp(Dialect):
    title = "C#"
    reserved = """
        abstract as base byte checked decimal delegate event finally fixed foreach implicit in interface internal is
        lock null object other out override params readonly ref sbyte sealed stackalloc string uint ulong unchecked
        unsafe ushort var each1 each2 each3
    """.split()  # noqa: SIM905
    snippets = Snippets(Path(__file__).with_name("helpers.cs"))
    keeps_order_after_erasing = False

    def _forms(self) -> Forms:
        lists = {"list_type": "Sequence<{0}>"} if self.features.has_lists_in_keys else {}
        return {**_FORMS, **(_BIG if self.features.is_wide else _LONG), **lists}

    def maybe(self, kind: str) -> str:
        return f"{kind}?" if kind in _VALUE_TYPES else kind

    def integer(self, value: int) -> Text:
        return Text(f'BigInteger.Parse("{value}")') if abs(value) > LONG_LONG else super().integer(value)

    def record_class(self, record: RecordClass) -> str:
        name, fields = record.name, record.fields
        declared = [self.declaration(kind, field) for field, kind in fields.items()]
        lines = [f"public readonly {one};" for one in declared]
        lines.append(in_braces(f"public {name}({', '.join(declared)})", [f"this.{one} = {one};" for one in fields]))
        if record.is_a_key:
            is_plain = {one: kind in _VALUE_TYPES for one, kind in fields.items()}
            same = (f"{one} == other.{one}" if is_plain[one] else f"Equals({one}, other.{one})" for one in fields)
            codes = (f"{one}.GetHashCode()" if is_plain[one] else f"({one}?.GetHashCode() ?? 0)" for one in fields)
            hashes = (f"hash = unchecked(hash * 1000003 + {code});" for code in codes)
            test = [f"{name} other = ({name})value;", f"return {' && '.join(same) or 'true'};"]
            lines.append(in_braces("public override bool Equals(object value)", test))
            lines.append(in_braces("public override int GetHashCode()", ["int hash = 0;", *hashes, "return hash;"]))
        return in_braces(f"sealed class {name}", lines)

    def program(self, blocks: Sequence[str], entry: str) -> str:
        is_deep = self.features.deepest > self.deepest_plain
        lines = [f"OnALargeStack({entry});" if is_deep else f"{entry}();", "Console.Write(OUTPUT.ToString());"]
        return self._file("class Program", [*blocks, in_braces("static void Main()", lines)])

    def solution(self, blocks: Sequence[str], method: WrittenMethod) -> str:
        head = f"public {method.result} {method.name}({', '.join(method.parameters)})"
        return self._file("public class Solution", [*blocks, in_braces(head, [f"return {method.value};"])])

    def _file(self, head: str, blocks: Sequence[str]) -> str:
        text = in_braces(head, ["\n\n".join(self._with_snippets(blocks))])
        used = [f"using {name};\n" for name, mark in _NAMESPACES.items() if mark in code_in(text)]
        return f"{''.join(used)}\n{text}\n"
