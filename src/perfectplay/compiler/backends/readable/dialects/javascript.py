"""JavaScript, for Node.js 14 and later."""

from collections.abc import Sequence
from pathlib import Path

from perfectplay.compiler.backends.lines import in_braces
from perfectplay.compiler.backends.readable.braces.snippets import Snippets
from perfectplay.compiler.backends.readable.braces.unit import LARGEST_EXACT_FLOAT
from perfectplay.compiler.backends.readable.dialects.dialect import Dialect, Forms, WrittenMethod
from perfectplay.compiler.backends.readable.text import Text, number

_UNTYPED = ("long_type", "float_type", "letter_type", "text_type", "void_type", "array_type", "list_type", "maybe_type")
_FORMS: Forms = dict.fromkeys(_UNTYPED, "") | {
    # The only types that are written are those of arrays and maps, where they are made.
    "bool_type": "Uint8Array",
    "byte_type": "Int8Array",
    "small_type": "Int32Array",
    "set_type": "Set",
    "set_type_of_tuples": "SetOfArrays",
    "dict_type": "Map",
    "dict_type_of_tuples": "MapOfArrays",
    # Values.
    "==": "===",
    "!=": "!==",
    "null": "null",
    "present": "{0:a}",
    "unwrapped": "{0:a}",
    "record": "[{0}]",
    "field": "{0:a}[{at}]",
    "fail": "throw new Error()",
    "shifts_by_any_integer": "",
    "truth_of_cell": "Boolean({0})",
    "infinity": "Infinity",
    "float_truncate": "Math.trunc({0})",
    "float_floor_of": "Math.floor({0})",
    "float_ceiling_of": "Math.ceil({0})",
    "float_square_root": "Math.sqrt({0})",
    "float_power": "Math.pow({0}, {1})",
    # Strings.
    "text_length": "{0:a}.length",
    "letter": "{0:a}[{1}]",
    "code_of": "{0:a}.charCodeAt(0)",
    "letter_of": "String.fromCharCode({0})",
    "substring": "{0:a}.slice({1}, {2})",
    "find": "{0:a}.indexOf({1})",
    "find_letter": "{0:a}.indexOf({1})",
    "join": "{1:a}.join({0})",
    "decimal": "String({0})",
    "real_text": "realText({0})",
    # Containers.
    "new_cells": "new {cell}({0})",
    "new_rows": "new Array({0})",
    "array_length": "{0:a}.length",
    "new_list": "[]",
    "listed": "[{0}]",
    "copy": "{0:a}.slice()",
    "sublist": "{0:a}.slice({1}, {2})",
    "sorted": "sorted({0})",
    "length": "{0:a}.length",
    "item": "{0:a}[{1}]",
    "set_item": "{0:a}[{1}] = {2}",
    "append": "{0:a}.push({1})",
    "pop_last": "{0:a}.pop()",
    "pop_at": "popped({0}, {1})",
    "for_each": "for ({0} of {1})",
    "size": "{0:a}.size",
    "new_set": "new {type}({0})",
    "members": "[...{0:a}.keys()]",
    "has_member": "{0:a}.has({1})",
    "add_member": "{0:a}.add({1})",
    "discard": "{0:a}.delete({1})",
    "set_members": "setMembers({0}, {1})",
    "new_dict": "new {type}()",
    "keys": "[...{0:a}.keys()]",
    "has_key": "{0:a}.has({1})",
    "lookup": "{0:a}.get({1})",
    "put": "{0:a}.set({1}, {2})",
    "erase": "{0:a}.delete({1})",
    # Input and output.
    "next_word": "nextWord()",
    "next_letters": "nextLetters({0})",
    "next_words_ahead": "wordsAhead({0})",
    "write": "OUTPUT.push({0})",
    "taken_item": "{1}",
    "taken_list": "{0}.map({1} => {2})",
}
_NUMBER: Forms = {
    "int_type": "Float64Array",
    "quotient": "Math.floor({0:s} / {1:s})",
    "minimum": "Math.min({0}, {1})",
    "maximum": "Math.max({0}, {1})",
    "absolute": "Math.abs({0})",
    "many_bits": "BigInt({0})",  # The operators on bits cut a Number to 32.
    "on_many_bits": "Number({0})",
    "float_to_float": "{0:a}",
    "from_float": "{0:a}",
    "next_number": "Number(nextWord())",
}
_BIG: Forms = {
    "int_type": "Array",
    "widen": "BigInt({0})",
    "narrow": "Number({0})",
    "float_to_float": "Number({0})",
    "from_float": "BigInt({0})",
    "next_number": "BigInt(nextWord())",
    "taken_int": "BigInt({0})",
    "given_as_int": "Number({0})",
}


class JavaScript(Dialect):
    title = "JavaScript"
    reserved = """
        arguments await console debugger eval exports extends finally function implements import in instanceof interface
        let module null package process require super undefined var with yield each1 each2 each3
    """.split()  # noqa: SIM905
    snippets = Snippets(Path(__file__).with_name("helpers.js"))
    largest_plain = LARGEST_EXACT_FLOAT - 1

    def _forms(self) -> Forms:
        return {**_FORMS, **(_BIG if self.features.is_wide else _NUMBER)}

    def declaration(self, kind: str, name: str) -> str:
        return f"let {name}"

    def parameter(self, kind: str, name: str) -> str:
        return name

    def function_head(self, result: str, name: str, parameters: Sequence[str]) -> str:
        return f"function {name}({', '.join(parameters)})"

    def global_variable(self, kind: str, name: str) -> str:
        return f"let {name};"

    def integer(self, value: int) -> Text:
        return number(value)._replace(text=f"{value}n") if self.features.is_wide else number(value)

    def program(self, blocks: Sequence[str], entry: str) -> str:
        main = in_braces("function main()", ["readInput();", f"{entry}();", 'console.log(OUTPUT.join("\\n"));'])
        end = "onALargeStack(main);" if self.features.deepest > self.deepest_plain else "main();"
        return "\n\n".join(['"use strict";', *self._with_snippets([*blocks, main, end])]) + "\n"

    def solution(self, blocks: Sequence[str], method: WrittenMethod) -> str:
        """Returns the bare function that LeetCode calls in JavaScript, and the class that other sites call."""
        head = f"{method.name}({', '.join(method.parameters)})"
        function = in_braces(f"function {head}", [f"return {method.value};"])
        solution = in_braces("class Solution", [in_braces(head, [f"return {head};"])])
        return "\n\n".join(self._with_snippets([*blocks, function, solution])) + "\n"
