"""The expressions that all languages with braces write alike."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from perfectplay.compiler import tree
from perfectplay.compiler.backends.readable.braces.unit import Unit
from perfectplay.compiler.backends.readable.scopes import Scopes
from perfectplay.compiler.backends.readable.text import COMPARISONS, OPPOSITES, Level, Text, infix
from perfectplay.compiler.builders import listed_items
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.tree import Expression, Variable
from perfectplay.compiler.types import BOOL, FLOAT, INT, Maybe, Type


class BraceValues(ABC):
    """The expressions of one function."""

    def __init__(self, unit: Unit, scopes: Scopes) -> None:
        self._unit, self._scopes = unit, scopes

    def of(self, node: Expression) -> Text:
        """Writes an expression in the language's type for its type."""
        text = self.raw(node)
        return self._as_a_string(node, text) if self._unit.is_letter(node) else text

    def for_variable(self, variable: Variable, node: Expression) -> Text:
        return self.raw(node) if variable in self._unit.letters else self.of(node)

    def raw(self, node: Expression) -> Text:
        """Writes an expression, and leaves a single letter as a char."""
        if (items := listed_items(node)) is not None:
            return self._spelt_out(node.type, items)
        match node:
            case tree.Literal():
                return self._literal(node)
            case tree.Local():
                return Text(self._scopes.name(node.variable))
            case tree.Constant():
                return Text(self._unit.name(node))
            case tree.Field():
                return self._field(node)
            case tree.Convert():
                return self._converted(node)
            case tree.Choice():
                written = self.raw if self._unit.is_letter(node) else self.of
                return self._choice(node, written(node.yes), written(node.no))
            case tree.Call():
                pairs = zip(node.function.parameters, node.operands, strict=True)
                operands = (self._operand(node, parameter, operand) for parameter, operand in pairs)
                return Text(f"{self._unit.name(node.function)}({', '.join(operands)})")
        assert isinstance(node, tree.Primitive)
        return self._truth(node) if node.type == BOOL else self._primitive(node)

    def _listed(self, nodes: Iterable[Expression]) -> str:
        return ", ".join(self.of(node).text for node in nodes)

    def _choice(self, node: tree.Choice, yes: Text, no: Text) -> Text:
        test = self.of(node.condition).within(Level.OR)
        return Text(f"{test} ? {yes.within(Level.OR)} : {no.within(Level.OR)}", Level.CHOICE)

    def _operand(self, call: tree.Call, parameter: Variable, operand: Expression) -> str:
        return self.for_variable(parameter, operand).text

    def _truth(self, node: Expression, holds: bool = True) -> Text:
        if is_primitive(node, "not"):
            return self._truth(node.operands[0], not holds)
        if is_primitive(node, *COMPARISONS) and (holds or node.name == "equal" or node.operands[0].type != FLOAT):
            sign = COMPARISONS[node.name] if holds else OPPOSITES[COMPARISONS[node.name]]
            return self._comparison(node.operands[0], sign, node.operands[1])
        if is_primitive(node, "truth"):
            [operand] = node.operands
            if operand.type in (INT, FLOAT):
                return self._comparison(operand, "!=" if holds else "==", tree.Literal(operand.type, 0))
            return self._is_empty(operand, not holds)
        if is_primitive(node, "is_kind") and isinstance(node.operands[0].type, Maybe):
            return self._is_none(node.operands[0], holds)
        if is_primitive(node, "and", "or"):
            left, right = map(self.of, node.operands)
            text = infix(left, "&&", right, Level.AND) if node.name == "and" else infix(left, "||", right, Level.OR)
        elif is_primitive(node, *COMPARISONS):
            text = self._truth(node)
        else:
            text = self._primitive(node) if isinstance(node, tree.Primitive) else self.of(node)
        return negated(text, not holds)

    @abstractmethod
    def _as_a_string(self, letter: Expression, text: Text) -> Text: ...

    @abstractmethod
    def _spelt_out(self, kind: Type, items: Sequence[Expression]) -> Text: ...

    @abstractmethod
    def _literal(self, node: tree.Literal) -> Text: ...

    @abstractmethod
    def _field(self, node: tree.Field) -> Text: ...

    @abstractmethod
    def _converted(self, node: tree.Convert) -> Text: ...

    @abstractmethod
    def _primitive(self, node: tree.Primitive) -> Text: ...

    @abstractmethod
    def _comparison(self, first: Expression, sign: str, second: Expression) -> Text: ...

    @abstractmethod
    def _is_empty(self, node: Expression, holds: bool) -> Text: ...

    @abstractmethod
    def _is_none(self, node: Expression, holds: bool) -> Text: ...


def negated(truth: Text, is_negated: bool = True) -> Text:
    return Text(f"!{truth.within(Level.ATOM)}", Level.SIGN) if is_negated else truth


def escaped(text: str) -> str:
    """Escapes a text for a literal of C or C++. All but plain signs go by number, so that no text can become code."""
    return "".join(map(_escaped_byte, text.encode()))


def _escaped_byte(byte: int) -> str:
    if byte == ord("\n"):
        return "\\n"
    return chr(byte) if 32 <= byte < 127 and chr(byte) not in "\\'\"?" else f"\\{byte:03o}"
