"""A formula as a claim: the file's own, an expression, or a Python function."""

import builtins
from collections.abc import Callable, Sequence
from typing import Any

from perfectplay.compiler.syntax.expressions import compiled_expression, free_names
from perfectplay.compiler.syntax.predefined import PREDEFINED, PREDEFINED_NAMES
from perfectplay.compiler.syntax.source import function_from
from perfectplay.formats.output_format import OutputFormat
from perfectplay.model.budget import Budget
from perfectplay.model.errors import InputError, LimitError
from perfectplay.model.faults import described
from perfectplay.model.findings import Counterexample
from perfectplay.model.game import Game
from perfectplay.model.hook import signature_of
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case, Rules
from perfectplay.model.wording import brief, suggest
from perfectplay.testing.claim import Failure, Solved
from perfectplay.testing.process import TIMEOUT

Formula = str | Callable[..., Any]


EXPRESSION = "the formula"
"""The file name of a function that is made from an expression."""


class NoAnswer(Exception):
    """The formula has raised, or has given what is no answer. The text says which."""

    def __init__(self, kind: str, detail: str) -> None:
        super().__init__(detail)
        self.kind = kind


class FormulaClaim:
    """A formula, by default the file's own. Its `function` takes the arguments `by_place`, then the `keywords`."""

    def __init__(
        self, rules: Rules, formula: Formula | None, output_format: OutputFormat, timeout: float | None = None
    ) -> None:
        self._rules, self._output_format = rules, output_format
        self._budget = Budget(seconds=timeout or TIMEOUT)
        self._game = Game(rules, dict.fromkeys(rules.arguments))
        self.function: Callable[..., Any]
        if formula is None:
            hook = rules.hooks["formula"]
            self.subject, self.function = f"the formula of {rules.name}", hook.function
            self.by_place, self.keywords = rules.inputs_of(hook), list(hook.keywords)
        elif isinstance(formula, str):
            self.subject, self.function = "the formula", expression_as_function(rules, formula)
            self.by_place, self.keywords = arguments_for(rules, self.function)
        else:
            self.subject, self.function = getattr(formula, "__name__", "the formula"), formula
            self.by_place, self.keywords = arguments_for(rules, formula)

    def answer(self, case: Case, function: Callable[..., Any] | None = None) -> Answer:
        """Evaluates the formula, or a copy of its function. Raises NoAnswer if it fails or gives no answer."""
        named = {name: case.get(name, 1) for name in self.keywords}  # A formula's `player` is P1.
        try:
            result = (function or self.function)(*[case[name] for name in self.by_place], **named)
        except (MemoryError, RecursionError):
            raise
        except Exception as error:
            raise NoAnswer("crash", f"it raised {described(error)}") from None
        got = self._game.claimed(result)
        if got is None and isinstance(result, str):
            got = self._output_format.read(result, self._rules)
        if got is None:
            raise NoAnswer("output", f"it gave {brief(result)}, which is no answer")
        return got

    def first_failure(self, solved: Sequence[Solved]) -> Failure | None:
        for at, (case, expected) in enumerate(solved):
            if found := self._counterexample(case, expected):
                return Failure(at, found)
        return None

    def _counterexample(self, case: Case, expected: Answer) -> Counterexample | None:
        try:
            got = self._budget.run(lambda: self.answer(case))
        except LimitError:
            return Counterexample(case, expected, None, "hang", f"no answer in {self._budget.seconds:g} s")
        except RecursionError as error:
            return Counterexample(case, expected, None, "crash", f"it raised {described(error)}")
        except NoAnswer as error:
            return Counterexample(case, expected, None, error.kind, str(error))
        return None if self._output_format.same(got, expected) else Counterexample(case, expected, got)


def expression_as_function(rules: Rules, text: str) -> Callable[..., Any]:
    """Makes a function called `formula`, which takes the arguments that the file's own would."""
    names_in_expression(rules, text, "formula")
    parameters = [one.name for one in rules.parameters]
    arguments = [one.name for one in rules.inputs] + (["*", *parameters] if parameters else [])
    return function_of("formula", arguments, f"({text.strip()}\n)", {})


def names_in_expression(rules: Rules, text: str, role: str) -> Sequence[str]:
    """Returns the names that a user's expression uses. Raises InputError if it is none, or if a name is unknown."""
    compiled_expression(text.strip(), f"the {role} {text!r}")
    used = free_names(text.strip())
    for name in used:
        if name not in {*rules.arguments, *PREDEFINED_NAMES, *vars(builtins)}:
            raise InputError(
                f"the {role} uses {name!r}, but {rules.name} has only {', '.join(rules.arguments)}."
                + suggest(name, [*rules.arguments, *PREDEFINED_NAMES])
            )
    return used


def function_of(name: str, arguments: Sequence[str], result: str, constants: Case) -> Callable[..., Any]:
    """Makes a function that returns an expression, which may use the constants and the PREDEFINED_NAMES."""
    source = f"def {name}({', '.join(arguments)}): return {result}\n{PREDEFINED}"
    return function_from(source, name, EXPRESSION, constants)


def arguments_for(rules: Rules, function: Callable[..., Any]) -> tuple[list[str], list[str]]:
    """Returns the names to pass to a function by position, and those to pass by keyword."""
    signature = signature_of(function)
    takes_all = any(taken.kind is taken.VAR_KEYWORD for taken in signature.parameters.values())
    inputs = [argument.name for argument in rules.inputs]
    keywords = [argument.name for argument in rules.parameters if takes_all or argument.name in signature.parameters]
    by_name = [name for name, taken in signature.parameters.items() if taken.kind is taken.POSITIONAL_OR_KEYWORD]
    if any(name != given and name in rules.arguments for name, given in zip(by_name, inputs, strict=False)):
        inputs, keywords = [], inputs + keywords  # The names are in another order, so places cannot be meant.
    try:
        signature.bind(*inputs, **dict.fromkeys(keywords))
    except TypeError as error:
        raise InputError(f"the formula must take the inputs ({', '.join(inputs)}): {error}") from None
    return inputs, keywords
