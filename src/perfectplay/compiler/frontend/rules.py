"""A game's rules as a typed program."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NoReturn

from perfectplay.compiler.analysis.set_order import require_no_set_order
from perfectplay.compiler.builders import Unreached, convert, failure, literal, local, present, record
from perfectplay.compiler.frontend.instance import Instance
from perfectplay.compiler.frontend.iteration import put_into, unpacked
from perfectplay.compiler.frontend.site import Site
from perfectplay.compiler.frontend.translator import Translator
from perfectplay.compiler.primitives import is_primitive, primitive
from perfectplay.compiler.tree import Constant, Expression, Function, Return, Variable
from perfectplay.compiler.typed_rules import TypedRules
from perfectplay.compiler.types import (
    ANY,
    BOOL,
    FLOAT,
    INT,
    INTEGERS,
    NEVER,
    STR,
    Maybe,
    MoveOf,
    Record,
    Slot,
    TupleOf,
    Type,
    Untranslatable,
    is_hashable,
    join_all,
    state_in,
    without_none,
)
from perfectplay.compiler.value_types import type_of, type_of_annotation
from perfectplay.model.hook import Hook
from perfectplay.model.move import Move
from perfectplay.model.rules import Case, Rules
from perfectplay.model.wording import brief

SEARCH_HOOKS = ("moves", "outcome", "bound", "canonical", "parts")
_GIVE_STATES = ("moves", "parts")


def translate_rules(
    rules: Rules,
    states: Iterable[Any] = (),
    cases: Iterable[Case] = (),
    with_start: bool = False,
    folds: bool = True,
    is_wide: bool = False,
) -> TypedRules:
    """Translates the hooks, with types that hold these states and cases and all that annotations allow."""
    translation = _Translation(rules, list(cases), folds and not rules.global_state, is_wide)
    for state in states:
        try:
            translation.state.widen(translation.type_of_state(state))
        except Untranslatable as error:
            raise Untranslatable(f"in the state {brief(state)}, {error}", rules.hooks["moves"].place) from None
    if "start" not in rules.hooks:
        inputs = [translation.types[argument.name] for argument in rules.inputs]
        translation.state.widen(inputs[0] if len(rules.fields) == 1 else Record(tuple(inputs)))
    elif not with_start:
        with suppress(Untranslatable):  # Python runs it. Here it only foretells the states of other inputs.
            translation.state.widen(_Translation(rules, list(cases), folds).of(["start"]).state)
    names = [name for name in ("start", *SEARCH_HOOKS) if name in rules.hooks and (with_start or name != "start")]
    return translation.of(names)


class _Translation:
    def __init__(self, rules: Rules, cases: Sequence[Case], folds: bool, is_wide: bool = False) -> None:
        self.rules = rules
        self.state = Slot()
        self.types = {name: _type_in_cases(rules, name, cases) for name in rules.arguments}
        self._translator = Translator(folds, is_wide)
        self._parameters = {one.name: Constant(self.types[one.name], one.name, _unknown) for one in rules.parameters}

    def type_of_state(self, state: Any) -> Type:
        return Record(tuple(map(type_of, state))) if len(self.rules.fields) > 1 else type_of(state)

    def of(self, names: Sequence[str]) -> TypedRules:
        instances = {name: self._instance(self.rules.hooks[name]) for name in names}
        results = {name: Slot() for name in names}
        hooks = self._translator.settle(
            lambda: {name: self._entry(name, instances[name], results[name]) for name in names}
        )
        keys = [self.state.type, *(hooks[name].result.type for name in names if name == "canonical")]
        for key in keys:
            if not is_hashable(key) or FLOAT in _leaves(key):
                raise Untranslatable(f"a state of {key} cannot be compiled", self.rules.hooks["moves"].place)
        program = self._translator.program(list(hooks.values()))
        require_no_set_order(program, [hooks[name] for name in _GIVE_STATES if name in hooks])
        return TypedRules(program, self.state.type, hooks, {one: name for name, one in self._parameters.items()})

    def _instance(self, hook: Hook) -> Instance:
        try:
            instance = self._translator.entry(hook.function)
        except Untranslatable as error:
            raise Untranslatable(error.why, hook.place) from None
        if hook.name in _GIVE_STATES:
            instance.function.is_generator = True
            instance.to_yield = self._as_move if hook.name == "moves" else self._as_state
        return instance

    def _entry(self, name: str, instance: Instance, result: Slot) -> Function:
        site = Site(instance, instance.target.node).part("entry")
        player = Variable("player", Slot(INT))
        if name == "start":
            parameters = [Variable(one.name, Slot(self.types[one.name])) for one in self.rules.inputs]
        else:
            parameters = [Variable("state", Slot(self.state.type)), player]
        values: list[Expression] = [local(one) for one in parameters if one is not player]
        known: dict[str, Expression] = {**self._parameters, "player": literal(1) if name == "start" else local(player)}
        try:
            if name != "start" and len(self.rules.fields) > 1:
                values = unpacked(site, values[0], len(self.rules.fields))
            named = {keyword: known[keyword] for keyword in self.rules.hooks[name].keywords if keyword in known}
            value = self._translator.calls.call(instance, site, [], values, named)
            if name in ("start", "bound"):
                value = self._as_state(site, value)
            elif name == "canonical":
                value = present(value)
            elif name == "outcome":
                value = self._as_outcome(value)
        except Unreached:
            value = failure(self.state.type if name == "bound" else NEVER)
        except Untranslatable as error:
            self._translator.refuse(Untranslatable(error.why, error.place or self.rules.hooks[name].place))
            value = failure()
        return Function(f"{name}_hook", parameters, [Return(put_into(result, site.finish(value)))], result)

    def _as_state(self, site: Site, value: Expression) -> Expression:
        value, width = present(value), len(self.rules.fields)
        if width > 1 and not (isinstance(value.type, Record | TupleOf) or value.type == ANY):
            raise Untranslatable(f"a state is a tuple of {width}, not {value.type}")
        if width > 1 and not (isinstance(value.type, Record) and len(value.type.fields) == width):
            value = record(unpacked(site, value, width))
        return put_into(self.state, value)

    def _as_move(self, site: Site, value: Expression) -> Expression:
        value = present(value)
        if not isinstance(value.type, MoveOf):
            return site.call(Move, self._as_state(site, value))
        if is_primitive(value, "move"):
            state, gain, again = value.operands
        else:
            value = site.hold(value)
            state = primitive("move_state", state_in(value.type), value)
            gain, again = primitive("move_gain", INT, value), primitive("move_again", BOOL, value)
        return site.call(Move, self._as_state(site, state), gain, again=again)

    def _as_outcome(self, value: Expression) -> Expression:
        wanted = INT if self.rules.scoring else STR
        if without_none(value.type) not in (NEVER, ANY, *(INTEGERS if self.rules.scoring else [STR])):
            raise Untranslatable(f"outcome returns {value.type}, not {wanted}")
        return convert(value, Maybe(wanted))


def type_of_argument(rules: Rules, held: Case, name: str) -> Type:
    """Returns the type of an argument's value if it is held, and otherwise that of its annotation."""
    return type_of(held[name]) if name in held else type_of_annotation(rules.arguments[name].shape.plain_type)


def _type_in_cases(rules: Rules, name: str, cases: Sequence[Case]) -> Type:
    values = [case[name] for case in cases if name in case]
    try:
        return join_all([type_of_annotation(rules.arguments[name].shape.plain_type), *map(type_of, values)])
    except Untranslatable as error:
        raise Untranslatable(f"in {name}, {error}", rules.hooks["moves"].place) from None


def _leaves(whole: Type) -> list[Type]:
    return [leaf for inner in whole.inner for leaf in _leaves(inner)] or [whole]


def _unknown() -> NoReturn:
    raise LookupError("a parameter has a value only in a Game")
