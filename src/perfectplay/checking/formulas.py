"""A formula as a claim: the file's own, an expression, or a Python function."""

import ast
import builtins
import inspect
import math
import operator
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Any

from perfectplay.api.options import Options
from perfectplay.checking.findings import Counterexample, Solved
from perfectplay.judge.words import JudgeWords
from perfectplay.model.budget import Budget
from perfectplay.model.errors import InputError, LimitError
from perfectplay.model.faults import described
from perfectplay.model.rules import Case, Rules
from perfectplay.model.wording import brief, suggest
from perfectplay.solving.answers import Answers

Formula = str | Callable[..., Any]
TIMEOUT = 2.0


def xor(*values: Any) -> int:
    """xor(1, 2, 3), or xor(any_iterable)."""
    items: Iterable[int] = values[0] if len(values) == 1 and isinstance(values[0], Iterable) else values
    return reduce(operator.xor, items, 0)


_AT_HAND = {"math": math, "xor": xor, "Counter": Counter, "gcd": math.gcd, "isqrt": math.isqrt}


class FormulaClaim:
    def __init__(self, rules: Rules, formula: Formula | None, options: Options) -> None:
        self._games = Answers(rules, options)
        self._voice = JudgeWords(options.say)
        self._budget = Budget(Options(seconds=options.timeout or TIMEOUT))
        self._evaluate: Callable[[Case], Any]
        if formula is None:
            self.subject, self._evaluate = f"the formula of {rules.name}", self._own
        elif isinstance(formula, str):
            self.subject, self._evaluate = "the formula", _expression(rules, formula)
        else:
            self.subject, self._evaluate = getattr(formula, "__name__", "the formula"), _function(rules, formula)

    def first_failure(self, solved: Sequence[Solved]) -> tuple[int, Counterexample] | None:
        for at, (case, expected) in enumerate(solved):
            try:
                result = self._budget.run(lambda case=case: self._evaluate(case))  # type: ignore[misc]
            except LimitError:
                return at, Counterexample(case, expected, None, "hang", f"no answer in {self._budget.seconds:g} s")
            except Exception as error:
                return at, Counterexample(case, expected, None, "crash", f"it raised {described(error)}")
            game = self._games.game(case)
            got = self._voice.hear(result, game.rules) if isinstance(result, str) else game.claimed(result)
            if got is None:
                return at, Counterexample(
                    case, expected, None, "output", f"it gave {brief(result)}, which is no answer"
                )
            if got != expected:
                return at, Counterexample(case, expected, got)
        return None

    def _own(self, case: Case) -> Any:
        game = self._games.game(case)
        return game.function("formula")(*game.inputs(case))


def _expression(rules: Rules, text: str) -> Callable[[Case], Any]:
    try:
        tree = ast.parse(text.strip(), mode="eval")
        code = compile(tree, "<formula>", "eval")
    except (SyntaxError, ValueError) as error:
        raise InputError(f"the formula {text!r} is no Python expression: {getattr(error, 'msg', error)}") from None
    nodes = list(ast.walk(tree))
    known = {*rules.arguments, *_AT_HAND, *vars(builtins)} | {node.arg for node in nodes if isinstance(node, ast.arg)}
    names = [node for node in nodes if isinstance(node, ast.Name)]
    known |= {node.id for node in names if isinstance(node.ctx, ast.Store)}
    for name in (node.id for node in names if node.id not in known):
        raise InputError(
            f"the formula uses {name!r}, but {rules.name} has only {', '.join(rules.arguments)}."
            + suggest(name, [*rules.arguments, *_AT_HAND])
        )
    return lambda case: eval(code, _AT_HAND | case)


def _function(rules: Rules, function: Callable[..., Any]) -> Callable[[Case], Any]:
    """Inputs go by position, and the parameters that the function names by keyword."""
    signature = inspect.signature(function)
    takes_all = any(taken.kind is taken.VAR_KEYWORD for taken in signature.parameters.values())
    inputs = [argument.name for argument in rules.inputs]
    keywords = [argument.name for argument in rules.parameters if takes_all or argument.name in signature.parameters]
    try:
        signature.bind(*inputs, **dict.fromkeys(keywords))
    except TypeError as error:
        raise InputError(f"the formula must take the inputs ({', '.join(inputs)}): {error}") from None
    return lambda case: function(*[case[name] for name in inputs], **{name: case[name] for name in keywords})
