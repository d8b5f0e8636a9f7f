"""C11. A list or a string is a pointer to its first item, with its length stored before that."""

import re
from collections.abc import Sequence
from pathlib import Path

from perfectplay.compiler.backends.lines import in_braces
from perfectplay.compiler.backends.names import is_in_the_c_library
from perfectplay.compiler.backends.readable.braces.snippets import Snippets, code_in
from perfectplay.compiler.backends.readable.braces.unit import DEEPEST_PLAIN_RECURSION, INT128, LONG_LONG
from perfectplay.compiler.backends.readable.braces.values import escaped
from perfectplay.compiler.backends.readable.dialects.dialect import Dialect, Forms, RecordClass, WrittenMethod, cast
from perfectplay.compiler.backends.readable.text import Level, Text, number

_HEADERS = {
    "math.h": r"\b(sqrt|pow|floor|ceil|nearbyint)\(|HUGE_VAL",
    "stdbool.h": r"\b(bool|true|false)\b",
    "stdio.h": r"\b(puts|fread|snprintf)\(",
    "stdlib.h": r"\b(abort|calloc|realloc|free|qsort)\(|NULL",
    "string.h": r"\b(mem|str)[a-z]+\(",
}
_FORMS: Forms = {
    "int_type": "Int",
    "bool_type": "bool",
    "byte_type": "signed char",
    "small_type": "int",
    "long_type": "long long",
    "float_type": "double",
    "letter_type": "char",
    "text_type": "char*",
    "void_type": "void",
    "array_type": "{0}*",
    "list_type": "{0}*",
    # Values.
    "null": "({type}){{0}}",
    "record": "({type}){{{0}}}",
    "field": "{0:a}.{name}",
    "fail": "abort()",
    "cast": cast("(Int){0:s}"),
    "ignored": cast("(void){0:s}"),
    "infinity": "HUGE_VAL",
    "float_to_float": cast("(double){0:s}"),
    "from_float": cast("(Int){0:s}"),
    "float_truncate": "{0:a}",
    "float_floor_of": "floor({0})",
    "float_ceiling_of": "ceil({0})",
    "float_rounded": "nearbyint({0})",
    "float_square_root": "sqrt({0})",
    "float_power": "pow({0}, {1})",
    # Strings.
    "text_literal": "new_text({0})",
    "text_length": "len({0})",
    "letter": "{0:a}[{1}]",
    "letter_as_text": "letter_as_text({0})",
    "code_of": "{0:a}",
    "letter_of": cast("(char){0:s}"),
    "substring": cast("(char*)new_list(1, {2:s} - {1:s}, {0:a} + {1:s})"),
    "find": "find_text({0}, {1})",
    "find_letter": "find_text({0}, (char[]){{{1}, 0}})",
    "join": "joined_by({0}, {1})",
    "concat_texts": "joined_texts({0}, {1})",
    "compare_texts": "strcmp({0}, {1})",
    "decimal": "decimal({0})",
    "real_text": "real_text({0})",
    # Containers.
    "new_cells": "new_list(sizeof({cell}), {0}, NULL)",
    "new_rows": "new_list(sizeof({row}), {0}, NULL)",
    "release": "release({0}, {depth})",
    "array_length": "len({0})",
    "new_list": cast("({type})new_list(sizeof({item}), 0, NULL)"),
    "listed": cast("({type})new_list(sizeof({item}), {count}, ({item}[]){{{0}}})"),
    "copy": cast("({type})copied({0})"),
    "sublist": cast("({type})new_list(sizeof({item}), {2:s} - {1:s}, {0:a} + {1:s})"),
    "sorted": "sorted({0})",
    "length": "len({0})",
    "item": "{0:a}[{1}]",
    "set_item": "{0:a}[{1}] = {2}",
    "append": "APPEND({item}, {0}, {1})",
    "pop_last": "{0:a}[--HEADER({0})->length]",
    # Input and output.
    "next_number": "next_number()",
    "next_word": "next_word()",
    "next_letters": "next_letters({0})",
    "next_words_ahead": "words_ahead({0})",
    "write": "puts({0})",
    "size_parameter": "int {0}Size",
    "taken_item": "{1}",
    "taken_str": "new_text({0})",
    "taken_ints": "from_ints({0}, {0}Size)",
    "taken_longs": "from_longs({0}, {0}Size)",
}


class C(Dialect):
    title = "C"
    reserved = """
        abort ceil floor free nearbyint pow puts restrict sqrt strcmp
    """.split()  # noqa: SIM905
    snippets = Snippets(Path(__file__).with_name("helpers.c"))
    largest = INT128
    deepest_plain = DEEPEST_PLAIN_RECURSION
    lists_move = True

    def _forms(self) -> Forms:
        return _FORMS

    @classmethod
    def global_spelling(cls, name: str) -> str:
        is_taken = is_in_the_c_library(name) or re.fullmatch(r"(str|mem|is|to)[a-z]+", name)
        return f"{name}_" if is_taken else name

    def integer(self, value: int) -> Text:
        if abs(value) > LONG_LONG:
            high, low = divmod(value, 10**18)
            return Text(f"(Int){self.integer(high).within(Level.ATOM)} * {10**18} + {low}", Level.SUM)
        return number(value)

    def quoted(self, text: str, quote: str = '"') -> str:
        return f"{quote}{escaped(text)}{quote}"

    def record_class(self, record: RecordClass) -> str:
        fields = [f"{kind} {name};" for name, kind in record.fields.items()] or ["char nothing;"]
        return f"{in_braces('typedef struct', fields)} {record.name};"

    def announcements(self, heads: Sequence[str]) -> list[str]:
        return [f"{head};" for head in heads]

    def function_head(self, result: str, name: str, parameters: Sequence[str]) -> str:
        return super().function_head(result, name, parameters or ["void"])

    def program(self, blocks: Sequence[str], entry: str) -> str:
        first = ["raise_stack_limit();"] if self.features.deepest > self.deepest_plain else []
        return self._file([*blocks, in_braces("int main(void)", [*first, "read_input();", f"{entry}();", "return 0;"])])

    def solution(self, blocks: Sequence[str], method: WrittenMethod) -> str:
        """Returns a bare function, as C has no classes."""
        head = f"{method.result} {method.name}({', '.join(method.parameters)})"
        return self._file([*blocks, in_braces(head, [f"return {method.value};"])])

    def _file(self, blocks: Sequence[str]) -> str:
        integer = "__extension__ typedef __int128 Int;" if self.features.is_wide else "typedef long long Int;"
        text = "\n\n".join([integer, *self._with_snippets(blocks)])
        headers = [f"#include <{header}>\n" for header, mark in _HEADERS.items() if re.search(mark, code_in(text))]
        return f"{''.join(headers)}\n{text}\n"
