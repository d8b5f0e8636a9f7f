"""A formula as guess prints it: a function in Python and in C++, and words."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.backends.lines import indented
from perfectplay.compiler.backends.readable.braces.unit import INT128, LONG_LONG
from perfectplay.compiler.backends.readable.cpp.source import WRITING, CppSource
from perfectplay.compiler.backends.readable.prose import in_words
from perfectplay.compiler.backends.readable.python import PythonSource
from perfectplay.compiler.intervals import Range
from perfectplay.compiler.passes.simplifying import lowered
from perfectplay.compiler.tree import Function, Variable, called_from
from perfectplay.compiler.types import BOOL, INT, STR, Slot, TupleOf, Type
from perfectplay.model.game import free_answer
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case, Rules
from perfectplay.synthesis import library
from perfectplay.synthesis.expr import Expr, typed
from perfectplay.synthesis.formula import AS_TRUTHS, Formula, variables_for

LONGEST_LIST = 10**8
"""Printed C++ is exact for lists and strings up to this length."""
LARGEST_EXPONENT = 18
INNER = "_formula"


class Writer:
    """Writes formulas over one game's arguments. `fixed` are those that were held at one value."""

    def __init__(self, rules: Rules, fixed: Mapping[str, Any], subject: str = "the answer") -> None:
        self.rules, self.fixed, self.subject = rules, fixed, subject
        self.arguments = [argument for name, argument in rules.arguments.items() if name not in fixed]
        self.variables = variables_for(self.arguments)

    def function(self, formula: Formula) -> Callable[[Case], Answer | None]:
        """Runs the printed Python itself, so that what is tested is what the user gets. It gives None on an error."""
        scope: dict[str, Any] = {}
        exec(self.python(formula), scope)
        inputs = [argument.name for argument in self.rules.inputs]
        keywords = [argument.name for argument in self.arguments if argument.name not in inputs]

        def answer(case: Case) -> Answer | None:
            return free_answer(scope["formula"](*[case[name] for name in inputs], **{k: case[k] for k in keywords}))

        return _guarded(answer)

    def branch(self, formula: Formula) -> Callable[[Case], int | None]:
        """Returns a function that tells which of a formula's rules decides a case."""
        source = PythonSource(formula.branch(self.variables))
        scope: dict[str, Any] = {}
        exec("\n".join([*source.imports, *source.definitions]), scope)
        return _guarded(lambda case: scope["branch"](*[case[name] for name in self.variables]))

    def library_names(self, formula: Formula) -> list[str]:
        """Returns the names of the library's functions that the printed Python quotes."""
        definitions = (function.definition for function in called_from(self._typed(formula, self.variables)))
        return [one.__name__ for one in definitions if one and one.__module__.startswith(library.__name__)]

    def words(self, formula: Formula) -> str:
        return (f"For {self._condition}: " if self.fixed else "") + formula.words(self.variables, self.subject)

    def said(self, *terms: Expr) -> str:
        return " and ".join(in_words(typed(term, self.variables)) for term in terms)

    def python(self, formula: Formula) -> str:
        rules = self.rules
        held = {name: Variable(name, Slot()) for name in self.fixed}
        source = PythonSource(self._typed(formula, self.variables | held), taken=[INNER])
        names = dict(zip([*self.variables, *held], source.parameters, strict=True))
        inputs, own = [names[argument.name] for argument in rules.inputs], [one.name for one in rules.parameters]
        keywords = [name for name in own if name not in held]
        keywords += [f"{name}={self.fixed[name]!r}" for name in own if name in held]
        head = f"def formula({', '.join([*inputs, '*', *keywords] if keywords else inputs)}):"
        outer_names = names | {name: name for name in own}
        first = self._guard(outer_names)
        if outer_names == names:
            blocks = [_block(head, first + source.entry_lines)]
        else:  # A keyword cannot be renamed, and this one hides a function.
            inner, passed = (", ".join(spelt[name] for name in self.variables) for spelt in (names, outer_names))
            blocks = [
                _block(f"def {INNER}({inner}):", source.entry_lines),
                _block(head, [*first, f"return {INNER}({passed})"]),
            ]
        return "\n\n\n".join(filter(None, ["\n".join(source.imports), *source.helpers, *blocks])) + "\n"

    def cpp(self, formula: Formula) -> str:
        function = self._typed(formula, self.variables)
        exponent = next((one for one in range(LARGEST_EXPONENT, 0, -1) if self._is_exact(function, one)), None)
        plain, arguments = lowered(function), self._ranges(exponent or LARGEST_EXPONENT)
        source = CppSource(plain, Ranges.of_call(plain, arguments), arguments)
        is_narrow = function.result.type == INT and source.ranges.result.peak <= LONG_LONG
        *helpers, entry = source.definitions("long long" if is_narrow else None)
        notes = "".join(f"// {note}\n" for note in self._cpp_notes(function, exponent))
        is_wide = not is_narrow and function.result.type not in (BOOL, STR)
        return source.file([*helpers, notes + entry], [WRITING] if is_wide else [])

    @property
    def _condition(self) -> str:
        return ", ".join(f"{name}={value!r}" for name, value in self.fixed.items())

    def _typed(self, formula: Formula, variables: Mapping[str, Variable]) -> Function:
        as_truths = formula.winners and formula.winners <= AS_TRUTHS.keys()
        return formula.function("formula", variables, AS_TRUTHS if as_truths else None)

    def _guard(self, names: Mapping[str, str]) -> list[str]:
        """Writes a check that keeps a pasted formula from answering for values that it was never tried on."""
        tests = [
            f"(*{names[name]},) != {value!r}" if isinstance(value, tuple) else f"{names[name]} != {value!r}"
            for name, value in self.fixed.items()
        ]
        message = f"this formula is only for {self._condition}"
        return [f"if {' or '.join(tests)}:", f"    raise ValueError({message!r})"] if tests else []

    def _ranges(self, exponent: int) -> list[Range]:
        return [_range_of(variable.type, 10**exponent) for variable in self.variables.values()]

    def _is_exact(self, function: Function, exponent: int) -> bool:
        ranges = Ranges.of_call(function, self._ranges(exponent))
        return ranges.largest_number <= INT128 and ranges.largest_item <= LONG_LONG

    def _cpp_notes(self, function: Function, exponent: int | None) -> Iterator[str]:
        if function.result.type == BOOL:
            yield "True if P1 wins."
        shapes = [argument.shape for argument in self.arguments]
        exact_for = sorted({one.fold(f"numbers up to 10^{exponent}", "ASCII strings", str) for one in shapes})[::-1]
        if any(variable.type != INT for variable in self.variables.values()):
            exact_for.append(f"lengths up to {LONGEST_LIST:,}")
        yield f"No overflow for {' and '.join(exact_for)}." if exponent else "It stops if a number passes 128 bits."
        if self.fixed:
            yield f"Only for {self._condition}."


def _range_of(kind: Type, largest: int) -> Range:
    if kind == INT:
        return Range(-largest, largest)
    return Range(0, LONGEST_LIST, _range_of(kind.item, largest) if isinstance(kind, TupleOf) else None)


def _block(head: str, lines: list[str]) -> str:
    return "\n".join([head, *indented(lines)])


def _guarded(function: Callable[[Case], Any]) -> Callable[[Case], Any]:
    def guarded(case: Case) -> Any:
        try:
            return function(case)
        except Exception:  # A formula may quote the rules' own helpers, which can raise anything.
            return None

    return guarded
