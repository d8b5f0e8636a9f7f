"""A user's own expressions, as terms that a formula may use."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from perfectplay.compiler.frontend.assembly import typed_function
from perfectplay.compiler.types import Untranslatable
from perfectplay.formats.display import write_case
from perfectplay.model.errors import InputError
from perfectplay.model.faults import described
from perfectplay.model.rules import Case, Rules
from perfectplay.model.wording import brief
from perfectplay.synthesis.expr import INTEGER, LIST, TYPES, Expr, Op, apply, evaluate, variable
from perfectplay.testing.formulas import function_of, names_in_expression
from perfectplay.testing.generators.cases import Cases

TRIED_CASES = 20
"""How many of the smallest inputs show which type a hint has."""


class Hint(NamedTuple):
    text: str
    expr: Expr
    type: str
    """The letter of the hint's type in the grammar, which is that of an integer or of a list."""
    rules: Rules

    @property
    def names(self) -> set[str]:
        return {one.name for one in self.expr.args}

    def require_values(self, cases: Iterable[Case]) -> None:
        """Raises InputError if the hint fails on one of these inputs."""
        for case in cases:
            _value(self.text, self.expr, self.rules, case)


def read_hints(texts: Sequence[str], cases: Cases) -> list[Hint]:
    return [_hint(text.strip(), f"hint{number}", cases) for number, text in enumerate(texts, 1)]


def _hint(text: str, name: str, cases: Cases) -> Hint:
    rules, used = cases.rules, names_in_expression(cases.rules, text, "hint")
    arguments = [argument for argument in cases.free if argument.name in used]
    if not arguments:
        raise InputError(f"the hint {text!r} uses no input that varies")
    names, takes = [one.name for one in arguments], "".join(str(one.shape.grammar_type) for one in arguments)

    def term(wrapper: str, gives: str, phrase: str) -> Expr:
        function = function_of(name, names, wrapper.format(f"({text}\n)"), cases.held)
        function.__doc__ = re.sub(rf"(?<![\w.'\"])({'|'.join(names)})\b(?!['\"])", r"{\1}", " ".join(phrase.split()))
        return apply(Op(f"{takes}>{gives}", None, function), *map(variable, names))

    as_given = term("{}", INTEGER, "")
    values = [_value(text, as_given, rules, case) for _, case in islice(cases.in_order(), TRIED_CASES)]
    values = [list(value) if isinstance(value, range | Iterator) else value for value in values]
    if all(isinstance(value, int) for value in values):
        is_a_truth = all(isinstance(value, bool) for value in values)
        gives, expr = INTEGER, term("int{}", INTEGER, f"(1 if {text}, else 0)" if is_a_truth else f"({text})")
    elif all(isinstance(value, list | tuple) and {*map(type, value)} <= {int} for value in values):
        gives, expr = LIST, term("list{}", LIST, f"({text})")
    elif all(isinstance(value, list | tuple) and {*map(type, value)} <= {int, bool} for value in values):
        gives, expr = LIST, term("[int(_item) for _item in {}]", LIST, f"({text})")
    else:
        odd = next((value for value in values if not isinstance(value, int)), None)
        raise InputError(f"the hint {text!r} gives {brief(odd)}: not a truth, a whole number or a list of those")
    assert expr.op
    try:
        typed_function(expr.op.definition, *(TYPES[letter] for letter in takes))
    except Untranslatable as error:
        raise InputError(f"the hint {text!r} cannot be made C++: {error.why}") from None
    return Hint(text, expr, gives, rules)


def _value(text: str, expr: Expr, rules: Rules, case: Case) -> Any:
    try:
        return evaluate(expr, case)
    except Exception as error:
        raise InputError(f"on {write_case(rules, case)} the hint {text!r} raised {described(error)}") from None
