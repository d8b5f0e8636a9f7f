"""A guessed formula: a list of cases, each a guard with its result, written out in three languages."""

import builtins
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from perfectplay.model.move import Answer
from perfectplay.model.rules import Argument, Case, Rules
from perfectplay.synthesis.expr import Expr, Language, Op, apply, opposite, variable, write
from perfectplay.synthesis.grammar import BOTH, DIFFER, EITHER
from perfectplay.synthesis.helpers import definitions, needed

_IMPORTS = {"collections": ["Counter"], "itertools": ["groupby", "pairwise"], "math": ["gcd", "isqrt"]}
_CPP_WORDS = (
    "and asm auto bool break case catch char class const default delete do double enum explicit export extern false "
    "float friend goto inline int long mutable namespace new operator private protected public register short signed "
    "sizeof static std struct switch template this throw true typedef typename union unsigned using virtual void "
    "volatile xor Int List formula heap_value"
)
_CPP_TYPES: dict[str | None, str] = {"i": "Int", "l": "const List&", "s": "const std::string&"}
HEAP = "heap_value"
known_helpers = cache(definitions)


class Choice(NamedTuple):
    """A winner that depends on a truth."""

    test: Expr
    yes: str
    no: str


class Rule(NamedTuple):
    guard: tuple[Expr, ...]
    """Truths that must all hold. The last rule has none."""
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
    return apply(Op("l>i", 1, python, cpp, "the xor of the heap values of {0}"), *map(variable, (heaps, *others)))


def namespace() -> dict[str, Any]:
    from perfectplay.synthesis import helpers_python

    return dict(vars(helpers_python))


class Writer:
    """Writes formulas over one game's arguments. `fixed` are those that were held at one value."""

    def __init__(self, rules: Rules, fixed: Mapping[str, Any], what: str) -> None:
        self.rules, self.fixed, self.what = rules, fixed, what
        self.arguments = [argument for name, argument in rules.arguments.items() if name not in fixed]

    def names(self, language: Language, arguments: Sequence[Argument]) -> dict[str, str]:
        taken = {*_CPP_WORDS.split(), *known_helpers("cpp")} if language == "cpp" else {*namespace(), *vars(builtins)}
        names = {a.name: a.name + "_" * (language != "words" and a.name in taken) for a in arguments}
        return names | {"": next(name for name in ("x", "v", "item", "item_") if name not in names)}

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
        names = self.names("python", self.arguments)
        guards = [
            f"{at} if {write(_all(rule.guard), 'python', names)} else " for at, rule in enumerate(formula.rules[:-1])
        ]
        spelled = ", ".join(names[argument.name] for argument in self.arguments)
        function = eval(f"lambda {spelled}: {''.join(guards)}{len(guards)}", namespace())
        return lambda case: function(*[case[argument.name] for argument in self.arguments])

    def python(self, formula: Formula) -> str:
        names = self.names("python", list(self.rules.arguments.values()))
        keywords = [a.name for a in self.arguments if a in self.rules.parameters]
        keywords += [f"{a.name}={self.fixed[a.name]!r}" for a in self.rules.parameters if a.name in self.fixed]
        inputs = [names[argument.name] for argument in self.rules.inputs]
        head = f"def formula({', '.join(inputs + ['*'] * bool(keywords) + keywords)}):"
        guard = self._guard(names | {a.name: a.name for a in self.rules.parameters})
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
            names = self.names("python", formula.heap[1])
            head = f"def {HEAP}({', '.join(names[argument.name] for argument in formula.heap[1])}):"
            blocks.insert(0, _indented(head, self._statements(formula.heap[0], "python", names)))
        text = "\n\n\n".join([*needed("\n".join(blocks), known_helpers("python")), *blocks])
        imports = [
            f"from {module} import {', '.join(used)}\n"
            for module, offered in _IMPORTS.items()
            if (used := [name for name in offered if re.search(rf"\b{name}\(", text)])
        ]
        return "".join(imports) + "\n\n" * bool(imports) + text + "\n"

    def _guard(self, names: Mapping[str, str]) -> list[str]:
        """Pasted into a rules file, the formula must not answer for values that it was never tried on."""
        tests = [
            f"(*{names[name]},) != {value!r}" if isinstance(value, tuple) else f"{names[name]} != {value!r}"
            for name, value in self.fixed.items()
        ]
        message = f"this formula is only for {self.condition()}"
        return [f"if {' or '.join(tests)}:", f"    raise ValueError({message!r})"] if tests else []

    def cpp(self, formula: Formula) -> str:
        def function(result: str, name: str, formula: Formula, arguments: Sequence[Argument]) -> str:
            names = self.names("cpp", arguments)
            typed = ", ".join(f"{_CPP_TYPES[a.shape.grammar_type]} {names[a.name]}" for a in arguments)
            return _indented(f"{result} {name}({typed}) {{", self._statements(formula, "cpp", names)) + "\n}"

        result = "long long" if self.what != "winner" else "std::string" if _has_draw(formula) else "bool"
        notes = ["// True if P1 wins.\n"] * (result == "bool") + [f"// Only for {self.condition()}.\n"] * bool(
            self.fixed
        )
        blocks = ["".join(notes) + function(result, "formula", formula, self.arguments)]
        if formula.heap:
            blocks.insert(0, function("Int", HEAP, *formula.heap))
        text = "\n\n".join([*needed("\n".join(blocks), known_helpers("cpp")), *blocks])
        uses = {
            "algorithm": r"std::(?!string)",
            "initializer_list": r" : \{",
            "string": "std::string",
            "vector": r"\bList\b",
        }
        head = "".join(f"#include <{header}>\n" for header, mark in uses.items() if re.search(mark, text))
        aliases = "using Int = __int128;\n" + "using List = std::vector<long long>;\n" * ("<vector>" in head)
        return head + "\n" * bool(head) + f"{aliases}\n{text}\n"

    def words(self, formula: Formula) -> str:
        text = self._sentences(formula, self.arguments, {"grundy": "the Grundy value"}.get(self.what, "the answer"))
        if formula.heap:
            subject = f"the value of a heap {formula.heap[1][0].name}"
            text += " " + self._sentences(*formula.heap, subject)
        return (f"For {self.condition()}: " if self.fixed else "") + text

    def condition(self) -> str:
        return ", ".join(f"{name}={value!r}" for name, value in self.fixed.items())

    def clause(self, guard: tuple[Expr, ...], arguments: Sequence[Argument] | None = None) -> str:
        text = write(_all(guard), "words", self.names("words", arguments or self.arguments))
        return re.sub("the length of the (?=(odd |even )?elements|distinct|copies)", "the number of ", text)

    def _sentences(self, formula: Formula, arguments: Sequence[Argument], subject: str) -> str:
        def said(result: Expr | Choice | str) -> str:
            if isinstance(result, Choice):
                otherwise = f", and else {said(result.no)}" * ("draw" in result[1:])
                return f"{said(result.yes)} exactly when {self.clause((result.test,), arguments)}{otherwise}"
            if isinstance(result, str):
                return "it is a draw" if result == "draw" else f"{result} wins"
            return f"{subject} is {self.clause((result,), arguments)}"

        *guarded, default = _folded(formula.rules)
        sentences = [
            f"{'Else if' if at else 'If'} {self.clause(guard, arguments)}, {said(result)}."
            for at, (guard, result) in enumerate(guarded)
        ]
        last = ("Otherwise " if guarded else "Always, " * isinstance(default.result, str)) + said(default.result)
        return " ".join([*sentences, f"{last[0].upper()}{last[1:]}."])

    def _statements(self, formula: Formula, language: Language, names: Mapping[str, str]) -> list[str]:
        python, as_truth = language == "python", not _has_draw(formula)

        def value(result: Expr | Choice | str) -> str:
            if isinstance(result, str):
                truth = str(result == "P1") if python else str(result == "P1").lower()
                return truth if as_truth else f'"{result}"'
            if not isinstance(result, Choice):
                return write(result, language, names)
            if as_truth:
                return write(result.test, language, names)
            test, yes, no = write(result.test, language, names), value(result.yes), value(result.no)
            return f"{yes} if {test} else {no}" if python else f"({test}) ? {yes} : {no}"

        lines = []
        for guard, result in _folded(formula.rules):
            test = write(_all(guard), language, names) if guard else ""
            if python:
                lines += [f"if {test}:", f"    return {value(result)}"] if guard else [f"return {value(result)}"]
            else:
                lines.append(f"if ({test}) " * bool(guard) + f"return {value(result)};")
        return lines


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
