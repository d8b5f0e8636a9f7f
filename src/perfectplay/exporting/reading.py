"""The main function of an exported program, which reads a layout and prints the judge's lines."""

import re
from collections.abc import Iterator, Mapping, Sequence

from perfectplay.compiler.backends.lines import indented
from perfectplay.compiler.backends.names import Names
from perfectplay.compiler.backends.readable.cpp_values import escaped
from perfectplay.exporting.problem import Problem
from perfectplay.formats.writer import lines_of
from perfectplay.model.layout import OWN_LENGTH, Item, Quantity

CPP_HAS_MORE = "(std::cin >> std::ws).good()"
"""The test for another case, where cases go on to the end of the file."""
CPP_TRUTH = """Int read_truth() {
    std::string word;
    std::cin >> word;
    return word[0] == '1' || word[0] == 't' || word[0] == 'T';
}"""
PYTHON_LETTERS = """def read_letters(words, count):
    pieces = []  # They may stand together or apart.
    while count > 0:
        pieces.append(next(words))
        count -= len(pieces[-1])
    return ''.join(pieces)"""
PYTHON_DEEP_MAIN = """import concurrent.futures
import threading

sys.setrecursionlimit(1 << 30)
threading.stack_size(250 << 20)  # Only a new thread can be given a larger stack.
concurrent.futures.ThreadPoolExecutor().submit(main).result()"""
OWN_NAMES = ("main", "read_truth", "read_letters", "sys")
"""The names that the text around the program's functions defines."""


class _Main:
    """Writes a main function that calls `solve`. `names` must hold all that the program defines."""

    def __init__(self, problem: Problem, names: Names, solve: str) -> None:
        self._problem, self._names = problem, names
        self._spelt: Mapping[str, str] = {item.name: names.of(item.name, item.name) for item in problem.layout.items}
        self._call = f"{solve}({', '.join(self._spelt[one.name] for one in problem.arguments)})"
        self._prefix = problem.output_format.prefix.split("{case}")

    def _spare(self, name: str) -> str:
        return self._names.of(("spare", name), name)

    def _length(self, length: Quantity) -> str:
        held = {name: str(value) for name, value in self._problem.held.items()}
        spelt = re.sub(r"[^\W\d]\w*", lambda found: self._spelt.get(found[0]) or held[found[0]], length.text)
        return re.sub(r"(?<=[\w)])([-+*])", r" \1 ", spelt)


class CppMain(_Main):
    def blocks(self, parts: int = 0) -> list[str]:
        """Writes `main` and its helpers. `parts` is the length of an answer that is a tuple."""
        case, count = self._spare("test"), self._spare("tests")
        lines = [line for run in lines_of(self._problem.layout.body) for line in self._run(run)]
        pieces = [piece for text in self._prefix for piece in (case, f'"{escaped(text)}"') if piece != '""'][1:]
        if parts:
            answer = self._spare("answer")
            lines.append(f"auto {answer} = {self._call};")
            pieces.append(" << ' ' << ".join(f"std::get<{at}>({answer})" for at in range(parts)))
        lines.append(f"std::cout << {' << '.join([*pieces, *([] if parts else [self._call])])} << '\\n';")
        if self._problem.layout.counted:
            loop = f"for (int {case} = 1; {case} <= {count}; {case}++) {{"
            lines = [f"int {count};", f"std::cin >> {count};", loop, *indented(lines), "}"]
        elif len(self._prefix) > 1:
            lines = [f"for (int {case} = 1; {CPP_HAS_MORE}; {case}++) {{", *indented(lines), "}"]
        else:
            lines = [f"while ({CPP_HAS_MORE}) {{", *indented(lines), "}"]
        lines = ["std::ios::sync_with_stdio(false);", "std::cin.tie(nullptr);", *lines]
        main = "\n".join(["int main() {", *indented(lines), "}"])
        return [CPP_TRUTH, main] if "read_truth()" in main else [main]

    def _run(self, items: Sequence[Item]) -> Iterator[str]:
        first = items[0]
        if first.columns:
            count, at = self._length(first.lengths[0]), self._spare("i")
            yield from (self._declaration(item) for item in items)
            yield f"for (Int {at} = 0; {at} < {count}; {at}++) {self._read(items, f'[{at}]')}"
        elif not first.lengths:
            yield f"{self._type(first, 0)} {', '.join(self._spelt[item.name] for item in items)};"
            yield self._read(items, "")
        else:
            yield self._declaration(first)
            yield from self._filled(first, self._spelt[first.name], 0)

    def _read(self, items: Sequence[Item], index: str) -> str:
        places = [self._spelt[item.name] + index for item in items]
        if all(item.shape.token != "truth" for item in items):
            return f"std::cin >> {' >> '.join(places)};"
        return ", ".join(map(_cpp_token, items, places)) + ";"

    def _type(self, item: Item, depth: int) -> str:
        names = item.shape.fold(number=["Int", "List", "Rows"], text=["std::string", "Words"], list_of=list)
        levels = len(item.shape.dimensions) - depth
        return names[levels] if levels < len(names) else f"std::vector<{self._type(item, depth + 1)}>"

    def _arguments(self, item: Item, depth: int) -> str:
        """Writes the arguments of the constructor of an item, or of its rows at some depth."""
        length = self._length(item.lengths[depth])
        if depth == len(item.shape.dimensions):
            return f"{length}, ' '"
        if depth + 1 == len(item.lengths) or item.lengths[depth + 1] is OWN_LENGTH:
            return length
        return f"{length}, {self._type(item, depth + 1)}({self._arguments(item, depth + 1)})"

    def _declaration(self, item: Item) -> str:
        return f"{self._type(item, 0)} {self._spelt[item.name]}({self._arguments(item, 0)});"

    def _filled(self, item: Item, place: str, depth: int) -> list[str]:
        if depth == len(item.lengths):
            return [f"{_cpp_token(item, place)};"]
        lines = []
        if item.lengths[depth] is OWN_LENGTH:
            size = self._spare("size")
            lines = [f"Int {size};", f"std::cin >> {size};", f"{place}.resize({size});"]
        inner = self._spare("x" if depth + 1 == len(item.lengths) else f"row{depth or ''}")
        body = self._filled(item, inner, depth + 1)
        head = f"for (auto& {inner} : {place})"
        is_short = depth + 1 == len(item.lengths)
        return [*lines, f"{head} {body[0]}"] if is_short else [*lines, f"{head} {{", *indented(body), "}"]


def _cpp_token(item: Item, place: str) -> str:
    return f"{place} = read_truth()" if item.shape.token == "truth" else f"std::cin >> {place}"


class PythonMain(_Main):
    def blocks(self, parts: int = 0, recurses: bool = False) -> list[str]:
        case, words = self._spare("test"), self._spare("words")
        lines = [line for run in lines_of(self._problem.layout.body) for line in self._run(run)]
        pieces = [piece for text in self._prefix for piece in (case, ascii(text)) if piece != "''"][1:]
        answer = f'" ".join(map(str, {self._call}))' if parts else self._call
        lines.append(f'print({", ".join(pieces)}, {answer}, sep="")' if pieces else f"print({answer})")
        if self._problem.layout.counted:
            lines = [f"for {case} in range(1, int(next({words})) + 1):", *indented(lines)]
        elif len(self._prefix) > 1:
            lines = [f"{case} = 0", f"while {words}.__length_hint__():", *indented([f"{case} += 1", *lines])]
        else:
            lines = [f"while {words}.__length_hint__():  # To the end of the file.", *indented(lines)]
        main = "\n".join(["def main():", *indented([f"{words} = iter(sys.stdin.read().split())", *lines])])
        return [
            *([PYTHON_LETTERS] if "read_letters(" in main else []),
            main,
            PYTHON_DEEP_MAIN if recurses else "main()",
        ]

    def _run(self, items: Sequence[Item]) -> Iterator[str]:
        if not items[0].columns:
            yield from (f"{self._spelt[item.name]} = {self._value(item, 0)}" for item in items)
            return
        rows, tokens = self._spare("rows"), ", ".join(self._value(item, 1) for item in items)
        yield f"{rows} = [[{tokens}] for _ in range({self._length(items[0].lengths[0])})]"
        for at, item in enumerate(items):
            row, gather = self._spare("row"), "tuple" if item.shape.dimensions else '"".join'
            yield f"{self._spelt[item.name]} = {gather}({row}[{at}] for {row} in {rows})"

    def _value(self, item: Item, depth: int) -> str:
        words = self._spare("words")
        if depth == len(item.lengths):
            token = item.shape.token
            return {"integer": "int({})", "truth": '{}[0] in "1tT"', "text": "{}"}[token].format(f"next({words})")
        length = item.lengths[depth]
        count = f"int(next({words}))" if length is OWN_LENGTH else self._length(length)
        if depth == len(item.shape.dimensions):
            return f"read_letters({words}, {count})"
        return f"tuple([{self._value(item, depth + 1)} for _ in range({count})])"
