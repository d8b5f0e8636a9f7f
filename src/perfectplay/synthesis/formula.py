"""A guessed formula: a list of cases, each a guard with its result, written out in three languages."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from perfectplay.model.move import Answer
from perfectplay.model.rules import Argument, Case, Rules
from perfectplay.synthesis.expr import LONGEST_LIST, Expr, Language, Op, apply, opposite, variable, write
from perfectplay.synthesis.grammar import BOTH, DIFFER, EITHER, doubled
from perfectplay.synthesis.helpers import definitions, namespace, needed
from perfectplay.synthesis.magnitude import Exactness, exactness_of
from perfectplay.synthesis.names import HEAP, names_in

_IMPORTS = {"collections": ["Counter"], "itertools": ["groupby", "pairwise"], "math": ["gcd", "isqrt"]}
_PRINTING = """// Streams cannot print an Int by themselves.
inline std::ostream& operator<<(std::ostream& out, Int n) {
    if (n < 0) return out << '-' << -n;
    if (n > 9) out << n / 10;
    return out << char('0' + n % 10);
}"""
_CPP_TYPES: dict[str | None, str] = {
    "i": "Int",
    "l": "const List&",
    "s": "const std::string&",
    "e": "const Rows&",
    "r": "const Rows&",
    "w": "const Words&",
}
_CPP_ALIASES = {"List": "std::vector<long long>", "Rows": "std::vector<List>", "Words": "std::vector<std::string>"}


class Choice(NamedTuple):
    """A winner that depends on a truth."""

    test: Expr
    yes: str
    no: str


class Rule(NamedTuple):
    guard: tuple[Expr, ...]
    """Conditions that must all hold. The last rule has none."""
    result: Expr | Choice | str
    """An integer, or a winner."""


@dataclass(frozen=True)
class Formula:
    rules: tuple[Rule, ...]
    cost: float
    heap: "tuple[Formula, tuple[Argument, ...]] | None" = None
    """The formula for one heap's Grundy value, with its arguments, if the rules use one."""


def heap_xor(heaps: str, others: Sequence[str]) -> Expr:
    """The xor of the per-heap formula over a list."""
    rest = "".join(f", {{{at}}}" for at in range(1, len(others) + 1))
    python = f"xor_of({HEAP}({{x}}{rest}) for {{x}} in {{0}})"
    cpp = f"xor_of(mapped({{0}}, [&](Int {{x}}) {{ return {HEAP}({{x}}{rest}); }}))"
    return apply(
        Op("l>i", 1, python, cpp, "the xor of the heap values of {0}", bound=doubled), *map(variable, (heaps, *others))
    )


class Writer:
    """Writes formulas over one game's arguments. `fixed` are those that were held at one value."""

    def __init__(self, rules: Rules, fixed: Mapping[str, Any], what: str, may_be_empty: Collection[str] = ()) -> None:
        self.rules, self.fixed, self.what, self.may_be_empty = rules, fixed, what, may_be_empty
        self.arguments = [argument for name, argument in rules.arguments.items() if name not in fixed]

    def function(self, formula: Formula) -> Callable[[Case], Answer]:
        """The printed Python itself, so that what is tested is what the user gets."""
        scope: dict[str, Any] = {}
        exec(self.python(formula), scope)
        inputs = [argument.name for argument in self.rules.inputs]
        keywords = [argument.name for argument in self.arguments if argument.name not in inputs]

        def answer(case: Case) -> Answer:
            result: Answer = scope["formula"](*[case[name] for name in inputs], **{k: case[k] for k in keywords})
            return ("P1" if result else "P2") if isinstance(result, bool) else result

        return answer

    def branch(self, formula: Formula) -> Callable[[Case], int]:
        """Which of the rules decides a case."""
        names = names_in("python", self.arguments)
        guards = [
            f"{at} if {write(_all(rule.guard), 'python', names, self.may_be_empty)} else "
            for at, rule in enumerate(formula.rules[:-1])
        ]
        spelled = ", ".join(names[argument.name] for argument in self.arguments)
        function = eval(f"lambda {spelled}: {''.join(guards)}{len(guards)}", namespace())
        return lambda case: function(*[case[argument.name] for argument in self.arguments])

    def python(self, formula: Formula, unreached: Sequence[int] = ()) -> str:
        names = names_in("python", list(self.rules.arguments.values()))
        keywords = [a.name for a in self.arguments if a in self.rules.parameters]
        keywords += [f"{a.name}={self.fixed[a.name]!r}" for a in self.rules.parameters if a.name in self.fixed]
        inputs = [names[argument.name] for argument in self.rules.inputs]
        head = f"def formula({', '.join([*inputs, '*', *keywords] if keywords else inputs)}):"
        guard = self._guard(names | {a.name: a.name for a in self.rules.parameters})
        if unreached:
            guard.insert(0, f"# {_warning(unreached)}")
        body = self._statements(formula, "python", names)
        blocks = [_indented(head, guard + body)]
        if any(names[name.partition("=")[0]] != name.partition("=")[0] for name in keywords):
            # A keyword cannot be renamed, and this one hides a function.
            inner = [names[argument.name] for argument in self.arguments]
            passed = [names[a.name] if a in self.rules.inputs else a.name for a in self.arguments]
            blocks = [
                _indented(f"def _formula({', '.join(inner)}):", body),
                _indented(head, [*guard, f"return _formula({', '.join(passed)})"]),
            ]
        if formula.heap:
            names = names_in("python", formula.heap[1])
            head = f"def {HEAP}({', '.join(names[argument.name] for argument in formula.heap[1])}):"
            blocks.insert(0, _indented(head, self._statements(formula.heap[0], "python", names)))
        text = "\n\n\n".join([*needed("\n".join(blocks), definitions("python")), *blocks])
        imports = [
            f"from {module} import {', '.join(used)}\n"
            for module, offered in _IMPORTS.items()
            if (used := [name for name in offered if re.search(rf"\b{name}\(", text)])
        ]
        return f"{''.join(imports)}\n\n{text}\n" if imports else f"{text}\n"

    def _guard(self, names: Mapping[str, str]) -> list[str]:
        """Pasted into a rules file, the formula must not answer for values that it was never tried on."""
        tests = [
            f"(*{names[name]},) != {value!r}" if isinstance(value, tuple) else f"{names[name]} != {value!r}"
            for name, value in self.fixed.items()
        ]
        message = f"this formula is only for {self.condition()}"
        return [f"if {' or '.join(tests)}:", f"    raise ValueError({message!r})"] if tests else []

    def cpp(self, formula: Formula, unreached: Sequence[int] = ()) -> str:
        exactness = _exactness(formula, self.arguments)
        if self.what == "winner":
            result = "std::string" if _has_draw(formula) else "bool"
        else:
            result = "long long" if exactness.fits_long_long else "Int"
        notes = "".join(f"// {note}\n" for note in self._cpp_notes(result, exactness, unreached))
        blocks = [notes + self._cpp_function(result, "formula", formula, self.arguments)]
        if formula.heap:
            blocks.insert(0, self._cpp_function("Int", HEAP, *formula.heap))
        if result == "Int":
            blocks.insert(0, _PRINTING)
        text = "\n\n".join([*needed("\n".join(blocks), definitions("cpp")), *blocks])
        aliases = "__extension__ using Int = __int128;\n"
        for name, meaning in _CPP_ALIASES.items():
            if re.search(rf"\b{name}\b" if name != "List" else r"\b(List|Rows)\b", text):
                aliases += f"using {name} = {meaning};\n"
        uses = {
            "algorithm": r"std::(?!string|ostream|vector|map)",
            "initializer_list": r" : \{",
            "map": "std::map",
            "ostream": "std::ostream",
            "string": "std::string",
            "vector": "std::vector",
        }
        head = "".join(f"#include <{header}>\n" for header, mark in uses.items() if re.search(mark, aliases + text))
        return "\n".join(filter(None, (head, aliases, text))) + "\n"

    def _cpp_notes(self, result: str, exactness: Exactness, unreached: Sequence[int]) -> Iterator[str]:
        if result == "bool":
            yield "True if P1 wins."
        types = {argument.shape.grammar_type for argument in self.arguments}
        ranges = {"i": f"numbers up to 10^{exactness.exponent}", "s": "ASCII strings"}
        exact_for = sorted({ranges["s" if its_type in ("s", "w") else "i"] for its_type in types}, reverse=True)
        if types != {"i"}:
            exact_for.append(f"lengths up to {LONGEST_LIST:,}")
        yield f"No overflow for {' and '.join(exact_for)}."
        if self.fixed:
            yield f"Only for {self.condition()}."
        if unreached:
            yield _warning(unreached)

    def _cpp_function(self, result: str, name: str, formula: Formula, arguments: Sequence[Argument]) -> str:
        names = names_in("cpp", arguments)
        used = {part.name for expr in _expressions(formula) for part in expr.walk()}
        typed = []
        for argument in arguments:
            mark = "" if argument.name in used else "[[maybe_unused]] "
            typed.append(f"{mark}{_CPP_TYPES[argument.shape.grammar_type]} {names[argument.name]}")
        return _indented(f"{result} {name}({', '.join(typed)}) {{", self._statements(formula, "cpp", names)) + "\n}"

    def words(self, formula: Formula) -> str:
        text = self._sentences(formula, self.arguments, {"grundy": "the Grundy value"}.get(self.what, "the answer"))
        if formula.heap:
            subject = f"the value of a heap {formula.heap[1][0].name}"
            text += " " + self._sentences(*formula.heap, subject)
        return (f"For {self.condition()}: " if self.fixed else "") + text

    def condition(self) -> str:
        return ", ".join(f"{name}={value!r}" for name, value in self.fixed.items())

    def clause(self, guard: tuple[Expr, ...], arguments: Sequence[Argument] | None = None) -> str:
        text = write(_all(guard), "words", names_in("words", arguments or self.arguments))
        return re.sub("the length of the (?=(odd |even )?elements|distinct|copies)", "the number of ", text)

    def _sentences(self, formula: Formula, arguments: Sequence[Argument], subject: str) -> str:
        def said(result: Expr | Choice | str) -> str:
            if isinstance(result, Choice):
                otherwise = f", and else {said(result.no)}" if "draw" in result[1:] else ""
                return f"{said(result.yes)} exactly when {self.clause((result.test,), arguments)}{otherwise}"
            if isinstance(result, str):
                return "it is a draw" if result == "draw" else f"{result} wins"
            return f"{subject} is {self.clause((result,), arguments)}"

        *guarded, default = _folded(formula.rules)
        sentences = [
            f"{'Else if' if at else 'If'} {self.clause(guard, arguments)}, {said(result)}."
            for at, (guard, result) in enumerate(guarded)
        ]
        last = said(default.result)
        if guarded or isinstance(default.result, str):
            last = f"{'Otherwise' if guarded else 'Always,'} {last}"
        return " ".join([*sentences, f"{last[0].upper()}{last[1:]}."])

    def _statements(self, formula: Formula, language: Language, names: Mapping[str, str]) -> list[str]:
        python, as_truth = language == "python", not _has_draw(formula)

        def written(expr: Expr) -> str:
            return write(expr, language, names, self.may_be_empty)

        def value(result: Expr | Choice | str) -> str:
            if isinstance(result, str):
                truth = str(result == "P1") if python else str(result == "P1").lower()
                return truth if as_truth else f'"{result}"'
            if not isinstance(result, Choice):
                return written(result)
            if as_truth:
                return written(result.test)
            test, yes, no = written(result.test), value(result.yes), value(result.no)
            return f"{yes} if {test} else {no}" if python else f"({test}) ? {yes} : {no}"

        lines = []
        for guard, result in _folded(formula.rules):
            test = written(_all(guard)) if guard else ""
            if python:
                lines += [f"if {test}:", f"    return {value(result)}"] if guard else [f"return {value(result)}"]
            else:
                lines.append(f"if ({test}) return {value(result)};" if guard else f"return {value(result)};")
        return lines


def _warning(unreached: Sequence[int]) -> str:
    return f"Not tested past {', '.join(map(str, unreached))}, which the rules mention."


def _expressions(formula: Formula) -> Iterator[Expr]:
    for guard, result in formula.rules:
        yield from guard
        if not isinstance(result, str):
            yield result.test if isinstance(result, Choice) else result


def _exactness(formula: Formula, arguments: Sequence[Argument]) -> Exactness:
    results = [result for _, result in formula.rules if isinstance(result, Expr)]
    exactness = exactness_of(results, list(_expressions(formula)), arguments)
    if formula.heap:  # A Grundy value is at most the number of moves, so the outer bound holds for it.
        return exactness._replace(exponent=min(exactness.exponent, _exactness(*formula.heap).exponent))
    return exactness


def _indented(head: str, lines: Sequence[str]) -> str:
    return "\n    ".join([head, *lines])


def _all(tests: Sequence[Expr], op: Op = BOTH) -> Expr:
    if len(tests) < 2:
        return tests[0]
    joined = f" {op.python.split()[1]} ", f" {op.cpp.split()[1]} "
    slots = [f"{{{at}}}" for at in range(len(tests))]
    python, cpp = (word.join(slots) for word in joined)
    return Expr(Op("", 1, python, cpp, python, op.level, op.needs), tuple(tests))


def _has_draw(formula: Formula) -> bool:
    return any("draw" in (result[1:] if isinstance(result, Choice) else (result,)) for _, result in formula.rules)


def negated(test: Expr) -> Expr:
    return apply(DIFFER, test.args[0], opposite(test.args[1])) if test.op is DIFFER else opposite(test)


def _folded(rules: Sequence[Rule]) -> list[Rule]:
    """The same rules for reading: choices ask whether P1 wins, and a lone guard joins the last rule."""
    tidy = [
        Rule(guard, Choice(negated(result.test), result.no, result.yes))
        if isinstance(result, Choice) and result.no == "P1"
        else Rule(guard, result)
        for guard, result in rules
    ]
    if len(tidy) == 2 and tidy[0].result in ("P1", "P2"):
        (guard, winner), rest = tidy[0], tidy[1].result
        test = _all(guard) if winner == "P1" else _all([opposite(part) for part in guard], EITHER)
        if isinstance(rest, Choice) and rest[1:] == ("P1", "P2"):
            return [Rule((), Choice(apply(EITHER if winner == "P1" else BOTH, test, rest.test), "P1", "P2"))]
        if rest in ("P1", "P2") and rest != winner:
            return [Rule((), Choice(test, "P1", "P2"))]
    return tidy
