"""Calling translated functions in one C++ program, which the address and undefined-behaviour sanitizers watch."""

import subprocess
from array import array

from perfectplay.compiler.backends.native.cpp import RUNTIME, CppProgram
from perfectplay.compiler.backends.native.serialization import packed, read, writer
from perfectplay.compiler.backends.native.toolchain import FLAGS

SANITIZERS = ("-O0", "-DSANITIZED", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")
DONE = 0
GAVE_UP = object()

MAIN = r"""
#include <stdio.h>

// Each call is a count of words, and the words. Each reply is a status, a count of words, and the words.
int main() {
    using namespace pp;
    for (Int size; fread(&size, sizeof size, 1, stdin);) {
        Vector<Int> words{};
        words.pad_to(size);
        if (Int(fread(words.items, sizeof size, size, stdin)) != size) return 1;
        Control control{};
        control.most_work = 1000000;
        Context own{};
        Words output{};
        open_context(&own, &control);
        WordReader reader{words.items + 1};
        Int status = attempt(&own, [&] { FUNCTIONS[words[0]](reader, output); }, [] {});
        fwrite(&status, sizeof status, 1, stdout);
        fwrite(&output.size, sizeof size, 1, stdout);
        if (output.size) fwrite(output.items, sizeof size, output.size, stdout);
        close_context(&own), words.drop(), output.drop();
    }
}
"""


class Sanitized:
    def __init__(self, programs, compiler, folder):
        self._programs, self._path = programs, folder / "functions"
        spaces = [f"namespace f{number} {{\n{_with_caller(one)}}}\n" for number, one in enumerate(programs)]
        callers = ", ".join(f"f{number}::call" for number in range(len(programs)))
        table = f"void (*FUNCTIONS[])(WordReader&, Words&) = {{{callers}}};"
        source = folder / "functions.cpp"
        source.write_text("\n".join(['#include "words.hpp"', "namespace pp {", *spaces, table, "}", MAIN]))
        subprocess.run([compiler, *FLAGS, *SANITIZERS, f"-I{RUNTIME}", source, "-o", self._path], check=True)

    def results(self, calls):
        """For each (number of a program, arguments): its value, or GAVE_UP."""
        given = b"".join(self._call(*call) for call in calls)
        replies = iter(array("q", subprocess.run(self._path, input=given, stdout=subprocess.PIPE, check=True).stdout))
        for number, _ in calls:
            status, words = next(replies), [next(replies) for _ in range(next(replies))]
            yield read(self._programs[number].functions[0].result.type, iter(words)) if status == DONE else GAVE_UP

    def _call(self, number, arguments):
        program, words = self._programs[number], [number]
        for constant in program.constants:
            writer(constant.type)(constant.read(), words)
        for parameter, argument in zip(program.functions[0].parameters, arguments, strict=True):
            writer(parameter.type)(argument, words)
        return packed([len(words), *words])


def _with_caller(program):
    cpp, entry = CppProgram(program), program.functions[0]
    reads = [f"auto {one.name} = read<{cpp.type_name(one.type)}>(reader);" for one in entry.parameters]
    call = f"output.put({cpp.name(entry)}({', '.join(one.name for one in entry.parameters)}));"
    caller = ["void call(WordReader& reader, Words& output) {", "read_given(reader);", *reads, call, "}", ""]
    return "\n".join([cpp.text, *caller])
