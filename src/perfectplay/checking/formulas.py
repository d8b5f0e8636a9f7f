"""A formula as a claim: the file's own, an expression, or a Python function."""

import builtins
import math
import operator
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Any

from perfectplay.checking.claim import Failure, Solved
from perfectplay.ir.expressions import free_names
from perfectplay.judge.process import TIMEOUT
from perfectplay.judge.words import JudgeWords
from perfectplay.model.budget import Budget
from perfectplay.model.errors import InputError, LimitError
from perfectplay.model.faults import described
from perfectplay.model.findings import Counterexample
from perfectplay.model.game import Game
from perfectplay.model.hook import signature_of
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case, Rules
from perfectplay.model.wording import brief, suggest

Formula = str | Callable[..., Any]


def xor(*values: Any) -> int:
    """xor(1, 2, 3), or xor(any_iterable)."""
    items: Iterable[int] = values[0] if len(values) == 1 and isinstance(values[0], Iterable) else values
    return reduce(operator.xor, items, 0)


AT_HAND = {"math": math, "xor": xor, "Counter": Counter, "gcd": math.gcd, "isqrt": math.isqrt}


class FormulaClaim:
    """With no `formula`, the file's own."""

    def __init__(self, rules: Rules, formula: Formula | None, words: JudgeWords, timeout: float | None = None) -> None:
        self._rules, self._words = rules, words
        self._budget = Budget(seconds=timeout or TIMEOUT)
        self._game: Game | None = None
        self._evaluate: Callable[[Case], Any]
        if formula is None:
            self.subject, self._evaluate = f"the formula of {rules.name}", self._own
        elif isinstance(formula, str):
            self.subject, self._evaluate = "the formula", _expression(rules, formula)
        else:
            self.subject, self._evaluate = getattr(formula, "__name__", "the formula"), _function(rules, formula)

    def first_failure(self, solved: Sequence[Solved]) -> Failure | None:
        for at, (case, expected) in enumerate(solved):
            if found := self._counterexample(case, expected):
                return Failure(at, found)
        return None

    def _counterexample(self, case: Case, expected: Answer) -> Counterexample | None:
        try:
            result = self._budget.run(lambda: self._evaluate(case))
        except LimitError:
            return Counterexample(case, expected, None, "hang", f"no answer in {self._budget.seconds:g} s")
        except Exception as error:
            return Counterexample(case, expected, None, "crash", f"it raised {described(error)}")
        got = self._game_of(case).claimed(result)
        if got is None and isinstance(result, str):
            got = self._words.read(result, self._rules)
        if got is None:
            return Counterexample(case, expected, None, "output", f"it gave {brief(result)}, which is no answer")
        return None if self._words.same(got, expected) else Counterexample(case, expected, got)

    def _own(self, case: Case) -> Any:
        game = self._game_of(case)
        return game.function("formula")(*game.inputs(case))

    def _game_of(self, case: Case) -> Game:
        if self._game is None or not self._game.plays(case):
            self._game = Game(self._rules, case)
        return self._game


def _expression(rules: Rules, text: str) -> Callable[[Case], Any]:
    try:
        code = compile(text.strip(), "<formula>", "eval")
    except (SyntaxError, ValueError) as error:
        raise InputError(f"the formula {text!r} is no Python expression: {getattr(error, 'msg', error)}") from None
    for name in free_names(text.strip()):
        if name not in {*rules.arguments, *AT_HAND, *vars(builtins)}:
            raise InputError(
                f"the formula uses {name!r}, but {rules.name} has only {', '.join(rules.arguments)}."
                + suggest(name, [*rules.arguments, *AT_HAND])
            )
    return lambda case: eval(code, AT_HAND | case)


def _function(rules: Rules, function: Callable[..., Any]) -> Callable[[Case], Any]:
    inputs, keywords = arguments_for(rules, function)
    return lambda case: function(*[case[name] for name in inputs], **{name: case[name] for name in keywords})


def arguments_for(rules: Rules, function: Callable[..., Any]) -> tuple[list[str], list[str]]:
    """Inputs go by position, and the parameters that the function names by keyword."""
    signature = signature_of(function)
    takes_all = any(taken.kind is taken.VAR_KEYWORD for taken in signature.parameters.values())
    inputs = [argument.name for argument in rules.inputs]
    keywords = [argument.name for argument in rules.parameters if takes_all or argument.name in signature.parameters]
    by_name = [name for name, taken in signature.parameters.items() if taken.kind is taken.POSITIONAL_OR_KEYWORD]
    if set(inputs) <= set(by_name) and by_name[: len(inputs)] != inputs and set(by_name[: len(inputs)]) & set(keywords):
        inputs, keywords = [], inputs + keywords  # A parameter stands among the inputs, so places cannot be meant.
    try:
        signature.bind(*inputs, **dict.fromkeys(keywords))
    except TypeError as error:
        raise InputError(f"the formula must take the inputs ({', '.join(inputs)}): {error}") from None
    return inputs, keywords
