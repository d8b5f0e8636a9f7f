"""Writing an answer in the judge's words, as typed code and as Python."""

from collections.abc import Mapping
from typing import Any

from perfectplay.compiler import tree
from perfectplay.compiler.builders import (
    as_sequence,
    convert,
    field_of,
    listed_items,
    literal,
    local,
    operation,
    temporary,
    truth,
    tuple_of,
)
from perfectplay.compiler.editing import duplicate, held
from perfectplay.compiler.primitives import primitive
from perfectplay.compiler.tree import Expression, Function, Statement, walk
from perfectplay.compiler.types import (
    ANY,
    BOOL,
    FLOAT,
    INT,
    NEVER,
    NONE,
    STR,
    WHOLE,
    ListOf,
    Maybe,
    Record,
    Slot,
    TupleOf,
    Untranslatable,
)
from perfectplay.model.rules import Rules


def spelt(answer: Any, words: dict[str, str]) -> str:
    """Writes an answer as the judge does."""
    if isinstance(answer, (tuple, list)):
        return " ".join(spelt(part, words) for part in answer)
    if isinstance(answer, bool):
        return words["P1" if answer else "P2"]
    return str(int(answer)) if isinstance(answer, float) and answer.is_integer() else words.get(answer, str(answer))


class Spelling:
    """Makes the typed code that does what `spelt` does. A number stands for a truth value where a winner is asked."""

    def __init__(self, rules: Rules, words: Mapping[str, str]) -> None:
        self._rules, self._words = rules, words

    def returning_text(self, function: Function) -> Function:
        """Returns a function that spells each result where it is made, so that results of unlike types never meet."""
        twin = duplicate(function)
        twin.result = Slot(STR)
        for node in walk(*twin.body):
            if isinstance(node, tree.Return) and node.value:
                node.value = self._where_made(node.value)
        return twin

    def _where_made(self, value: Expression) -> Expression:
        match value:
            case tree.Convert() if value.operand.type != NONE and not isinstance(value.type, Record | TupleOf):
                return self._where_made(value.operand)
            case tree.Choice():
                return tree.Choice(STR, value.condition, self._where_made(value.yes), self._where_made(value.no))
            case tree.Block(body=[*before, tree.Result(last)]) if not any(
                isinstance(one, tree.Result) for one in walk(*before)
            ):
                return tree.Block(STR, [*before, tree.Result(self._where_made(last))])
            case tree.Call(function=callee) if not (
                callee.is_cached or callee.is_library or callee.is_generator or callee.is_recursive
            ):
                return tree.Call(STR, self.returning_text(callee), value.operands)
        return self.of(value)

    def of(self, value: Expression, is_a_part: bool = False) -> Expression:
        before: list[Statement] = []
        text = self._text(value, before, is_a_part)
        return tree.Block(STR, [*before, tree.Result(text)]) if before else text

    def _text(self, value: Expression, before: list[Statement], is_a_part: bool) -> Expression:
        kind, is_free = value.type, self._rules.has_free_answers
        if kind in (NEVER, NONE):  # The rules raise, or give no answer.
            return primitive("fail", STR)
        if (kind == BOOL and is_free) or (kind in (BOOL, INT, WHOLE) and self._rules.asks_winner):
            return tree.Choice(STR, truth(value), literal(self._words["P1"]), literal(self._words["P2"]))
        if kind in (INT, FLOAT) or (kind in (BOOL, WHOLE) and not is_free):
            return primitive("decimal", STR, value if kind == FLOAT else convert(value, INT))
        if isinstance(kind, Maybe):
            return self._text(tree.Convert(kind.value, value), before, is_a_part)
        if isinstance(kind, Record) and (fields := listed_items(value) or self._fields(value, before)):
            pieces = [piece for field in fields for piece in (literal(" "), self._part(field))]
            return primitive("concat", STR, *pieces[1:])
        if isinstance(kind, Record | TupleOf | ListOf):
            return self._joined(value, before)
        if kind == STR:
            return self._word(held(value, before))
        if kind == ANY:
            return self._any(held(value, before), is_a_part)
        raise Untranslatable(f"the answer is {kind}")

    def _fields(self, value: Expression, before: list[Statement]) -> list[Expression]:
        value = held(value, before)
        return [field_of(value, at) for at in range(len(value.type.inner))]

    def _part(self, value: Expression) -> Expression:
        while isinstance(value, tree.Convert) and value.type in (ANY, WHOLE):
            value = value.operand
        return self.of(value, is_a_part=True)

    def _word(self, value: Expression) -> Expression:
        text = value
        for winner, word in self._words.items():
            if word != winner:
                text = tree.Choice(STR, operation("equal", value, literal(winner)), literal(word), text)
        return text

    def _joined(self, value: Expression, before: list[Statement]) -> Expression:
        if value.type.inner in ((), (NEVER,)):
            return literal("")
        item, pieces = temporary("item", value.type.inner[0]), temporary("pieces", ListOf(Slot(STR)))
        before.append(tree.Assign(pieces, primitive("list_of", pieces.type, tuple_of([], STR))))
        added = primitive("gather", NONE, local(pieces), self.of(local(item), is_a_part=True))
        before.append(tree.For(item, value, [tree.Do(added)]))
        return primitive("join", STR, literal(" "), as_sequence(pieces))

    def _any(self, value: Expression, is_a_part: bool) -> Expression:
        text = self.of(tree.Convert(INT, value), is_a_part)
        kinds = {"str": STR, "float": FLOAT} | ({} if is_a_part else {"tuple": TupleOf(ANY)})
        for name, kind in kinds.items():
            is_that = primitive("is_kind", BOOL, value, literal(name))
            text = tree.Choice(STR, is_that, self.of(tree.Convert(kind, value), is_a_part), text)
        is_a_truth = primitive("is_kind", BOOL, value, literal("bool"))
        return tree.Choice(STR, is_a_truth, self.of(truth(tree.Convert(INT, value)), is_a_part), text)
