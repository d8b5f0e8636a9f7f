"""A user's own expressions, as terms that a formula may use."""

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
from perfectplay.synthesis.expr import INTEGER, LIST, TRUTH, TYPES, Expr, apply, evaluate, variable
from perfectplay.synthesis.grammar import ONE_IF
from perfectplay.synthesis.terms import quoting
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
        return {part.name for part in self.expr.walk() if part.name}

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

    def term(wrapper: str, gives: str) -> Expr:
        function = function_of(name, names, wrapper.format(f"({text}\n)"), cases.held)
        return apply(quoting(text, function, takes, gives), *map(variable, names))

    as_given = term("{}", INTEGER)
    values = [_value(text, as_given, rules, case) for _, case in islice(cases.in_order(), TRIED_CASES)]
    values = [list(value) if isinstance(value, range | Iterator) else value for value in values]
    if all(isinstance(value, bool) for value in values):
        expr = term("bool{}", TRUTH)
    elif all(isinstance(value, int) for value in values):
        expr = term("int{}", INTEGER)
    elif all(isinstance(value, list | tuple) and {*map(type, value)} <= {int} for value in values):
        expr = term("list{}", LIST)
    elif all(isinstance(value, list | tuple) and {*map(type, value)} <= {int, bool} for value in values):
        expr = term("[int(_item) for _item in {}]", LIST)
    else:
        odd = next((value for value in values if not isinstance(value, int)), None)
        raise InputError(f"the hint {text!r} gives {brief(odd)}: not a truth, a whole number or a list of those")
    assert expr.op
    try:
        typed_function(expr.op.definition, *(TYPES[letter] for letter in takes))
    except Untranslatable as error:
        raise InputError(f"the hint {text!r} cannot be made C++: {error.why}") from None
    if expr.op.gives == TRUTH:
        return Hint(text, apply(ONE_IF, expr), INTEGER, rules)
    return Hint(text, expr, expr.op.gives, rules)


def _value(text: str, expr: Expr, rules: Rules, case: Case) -> Any:
    try:
        return evaluate(expr, case)
    except Exception as error:
        raise InputError(f"on {write_case(rules, case)} the hint {text!r} raised {described(error)}") from None
