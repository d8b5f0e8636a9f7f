"""Functions with a loop. Each is written in plain Python with blanks, which a method fills with what it has found."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from perfectplay.compiler.builders import local
from perfectplay.compiler.frontend.assembly import Build, filled, typed_function
from perfectplay.compiler.queries import all_bodies, root_of, uses_of
from perfectplay.compiler.tree import Assign, Do, Expression, Function, Primitive, Statement, Variable
from perfectplay.compiler.types import Slot
from perfectplay.synthesis.expr import Expr, apply, calling, constant, typed, variable
from perfectplay.synthesis.formula import Formula, Rule, Variables, WinnerChoice
from perfectplay.synthesis.grammar import EQUAL, LOOK_UP


class Outline:
    def __init__(self, variables: Variables) -> None:
        self._arguments = variables
        self._known: dict[str, Variable | Expression] = dict(variables)
        self._first: list[Statement] = []

    def kept(self, name: str, expr: Expr) -> Expr:
        """Stores an expression in a variable, so that it is computed once."""
        if expr.name:
            return expr
        value, key = typed(expr, self._known), f"kept {len(self._first)}"
        self._first.append(Assign(own := Variable(name, Slot(value.type)), value))
        self._known[key] = local(own)
        return variable(key)

    def blank(self, expr: Expr, *parameters: Expr) -> Build:
        """Makes what fills a blank, from a term over the blank's parameters."""
        names = [parameter.name for parameter in parameters]
        return lambda *operands: typed(expr, self._known | dict(zip(names, operands, strict=False)))

    def called(
        self,
        definition: Callable[..., Any],
        operands: Sequence[Expr],
        blanks: Mapping[str, Build],
        phrase: str,
        explanation: str,
        unused: Sequence[str] = (),
        is_additive: bool = False,
    ) -> Expr:
        """The term for the finished function, which takes those of the game's arguments that it reads.

        The statements that store in the `unused` variables are left out.
        """
        values = [typed(operand, self._known) for operand in operands]
        outline = typed_function(definition, *(value.type for value in values))
        body = [*self._first, *filled(outline, values, blanks)]
        for statements in all_bodies(body):
            statements[:] = [one for one in statements if _stored_in(one) not in unused]
        parameters = [one for one in self._arguments.values() if one in uses_of(body)]
        function = Function(outline.name, parameters, body, outline.result, is_additive=is_additive)
        function.phrase, function.explanation = phrase, explanation
        return calling(function)


def _stored_in(statement: Statement) -> str | None:
    match statement:
        case Assign(stored):
            return stored.name
        case Do(Primitive(operands=[changed, *_])) if root := root_of(changed):
            return root.name
    return None


def item_of(items: Expr, at: Expr) -> Expr:
    return apply(LOOK_UP, items, at)


def decoded(code: Expr, winners: Sequence[str], cost: float, method: str) -> Formula:
    """The formula whose winner is the one at this place in the list; or with no winners, the number itself."""
    if len(winners) < 2:
        return Formula.of(winners[0] if winners else code, cost, method)
    rules = [Rule((apply(EQUAL, code, at),), winner) for at, winner in enumerate(winners[2:], 2)]
    last = Rule((), WinnerChoice(apply(EQUAL, code, constant(1)), winners[1], winners[0]))
    return Formula((*rules, last), cost, method)


def winners_among(answers: Sequence[object]) -> list[str]:
    """Returns the winners in the order of their codes, so that 1 stands for P1 and 0 for P2."""
    usual = ("P2", "P1", "draw")
    found = {answer for answer in answers if isinstance(answer, str)}
    return [winner for winner in usual if winner in found] + sorted(found.difference(usual))


def code_words(winners: Sequence[str]) -> str:
    codes = ", ".join(f"{at} for {winner}" for at, winner in enumerate(winners))
    return f" The values stand for winners: {codes}." if winners else ""
