"""A C++ program on the headers of native search, which have all of Python's values that the typed program has."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.backends.lines import indented
from perfectplay.compiler.backends.names import Names, cpp_spelling
from perfectplay.compiler.backends.native.cpp import CppProgram
from perfectplay.compiler.backends.native.serialization import Misfit, writer
from perfectplay.compiler.backends.readable.cpp import with_aliases
from perfectplay.compiler.backends.readable.cpp_values import LONG_LONG, escaped
from perfectplay.compiler.tree import Constant, Program
from perfectplay.compiler.types import Type, Untranslatable
from perfectplay.compiler.value_types import fits_a_word
from perfectplay.exporting.problem import Problem
from perfectplay.exporting.reading import OWN_NAMES, CppMain
from perfectplay.exporting.tree_shaking import shaken
from perfectplay.model.rules import Argument
from perfectplay.search.native.source import INCLUDED

HERE = Path(__file__).parent
_RAISED_STACK = """
#ifdef __linux__
#include <sys/resource.h>
static int stack_is_raised = [] {  // The usual 8 MB are too few for deep recursion.
    rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    stack.rlim_cur = stack.rlim_max;
    return setrlimit(RLIMIT_STACK, &stack);
}();
#endif
"""


class RuntimeAdapter:
    """Writes the code between the judge's input and a typed program. `parameters` names the constants to read."""

    def __init__(
        self, problem: Problem, typed: Program, program: CppProgram, parameters: Mapping[Constant, str]
    ) -> None:
        if not all(fits_a_word(problem.ranges[one.name].largest) for one in problem.arguments):
            raise Untranslatable("the limits go past 64 bits")
        self._problem, self._typed, self._program, self._parameters = problem, typed, program, parameters
        self.names = Names(cpp_spelling, map(program.name, typed.functions))

    def file(self, headers: Sequence[str], lines: Sequence[str], subject: str) -> str:
        own = "\n".join(["namespace pp {", "", self._program.text_without_reader, *lines, "", "}  // namespace pp"])
        names = Names(cpp_spelling, [*OWN_NAMES, "pp", "Int", "List", "Rows", "Words"])
        main = CppMain(self._problem, names, "pp::solve").blocks()
        outer = with_aliases("\n\n".join(main), "using Int = long long;", "std::vector<Int>")
        library = shaken([*headers, "judge.hpp"], (*INCLUDED, HERE), own)
        standard = "#include <iostream>\n#include <tuple>\n#define WHOLE_PROGRAM\n"
        standard += _RAISED_STACK if "recurse();" in own else ""
        return f"{standard}\n// Python's values.\n{library}\n\n// {subject}.\n{own}\n\n{outer}"

    def solve(self, call: str, method: str | None = None) -> list[str]:
        """The function that main calls. A `method` of search keeps its table for as long as the game stays the same."""
        problem = self._problem
        parameters = [one for one in problem.arguments if one in problem.rules.parameters and method]
        declared = ", ".join(f"const {_cpp_type(one)}& {self._name(one.name)}" for one in problem.arguments)
        tied = ", ".join(self._name(one.name) for one in parameters)
        words = ", ".join(f'"{escaped(word)}"' for word in problem.output_format.for_winners.values())
        reset = [f"{method}.drop();"] if method else []
        reset += ["swap_arenas();", "context()->given = boxed(Given{});", *self._constants(), "swap_arenas();"]
        body = ["if (is_new) {", *indented([*reset, "is_new = false;"]), "}", f"answer = spelt({call}, words);"]
        lines = [f"static Spellings words = {{{words}}};", "static bool is_new = true;"]
        if parameters:
            lines.append(f"static std::tuple<{', '.join(map(_cpp_type, parameters))}> last_parameters;")
            lines.append(f"if (last_parameters != std::tie({tied})) last_parameters = std::tie({tied}), is_new = true;")
        tidy = f"[] {{ {method}.abandon(); }}" if method else "[] {}"
        lines += ["std::string answer;", "run_or_stop([&] {", *indented(body), f"}}, {tidy});", "return answer;"]
        return [f"std::string solve({declared}) {{", *indented(lines), "}"]

    def value(self, name: str, kind: Type) -> str:
        """Writes an argument of the game as a typed value, inside `solve`."""
        if name in self._problem.held:
            return self._constant(self._problem.held[name], kind)
        return f"copied_in<{self._program.type_name(kind)}>({self._name(name)})"

    def _name(self, name: str) -> str:
        return self.names.of(name, f"{name}_given")

    def _constant(self, value: object, kind: Type) -> str:
        words: list[int] = []
        try:
            writer(kind)(value, words)
        except Misfit:
            raise Untranslatable("a constant of the rules changes its type") from None
        if not all(map(fits_a_word, words)):
            raise Untranslatable("a constant of the rules goes past 64 bits")
        table = f"static const Int words[] = {{{', '.join(map(str, words or [0]))}}};"
        return f"[] {{ {table} WordReader reader{{words}}; return read<{self._program.type_name(kind)}>(reader); }}()"

    def _constants(self) -> Iterator[str]:
        for constant in self._typed.constants:
            name = self._parameters.get(constant)
            value = self.value(name, constant.type) if name else self._constant(constant.read(), constant.type)
            yield f"given().{self._program.name(constant)} = {value};"


def overflow_in(analysed: Callable[[], Ranges]) -> str:
    """Why the 64 bits of the runtime are not known to be enough for a program, if they are not."""
    try:
        place = analysed().first_place_beyond(LONG_LONG)
    except (Untranslatable, RecursionError) as error:
        why = str(error)
    else:
        if place is None:
            return ""
        why = f"a number may grow past that{f' at {place}' if place else ''}"
    return f"it stops where a number passes 64 bits, and {why}"


def _cpp_type(argument: Argument) -> str:
    return argument.shape.fold("long long", "std::string", "std::vector<{}>".format)
