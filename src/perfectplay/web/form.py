"""The page's fields: reading them with every fault at once."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from random import Random

from perfectplay.formats.values import read_fields, read_tokens
from perfectplay.model.budget import Budget
from perfectplay.model.errors import InputError, PerfectPlayError
from perfectplay.model.game import Game
from perfectplay.model.rules import Case, Rules
from perfectplay.testing.generators.deal import deal
from perfectplay.testing.generators.playout import passes
from perfectplay.web.conditions import asked_for

EXAMPLE_SECONDS = 1.5


class FieldErrors(InputError):
    def __init__(self, errors: dict[str, str]) -> None:
        name, message = next(iter(errors.items()))
        super().__init__(message, name)
        self.errors = errors


@cache
def example_of(rules: Rules) -> Case:
    if rules.expert:
        return rules.complete(read_tokens(rules, rules.expert.example.split()))
    try:
        return Budget(seconds=EXAMPLE_SECONDS).run(lambda: deal(rules, {}, Random(0)))
    except PerfectPlayError:
        return {}


def read_case(rules: Rules, typed: Mapping[str, str]) -> Case:
    """Reads the page's fields. Raises FieldErrors, with a message for every field that is at fault."""
    given: Case = {}
    errors: dict[str, str] = {}
    for name, text in typed.items():
        argument = rules.argument(name)
        try:
            given |= read_fields(rules, {name: text})
        except InputError as error:
            errors[argument.name] = str(error)
    with suppress(InputError):
        measured = rules.limits.layout.measure(given)
        given |= {name: value for name, value in measured.items() if name in rules.arguments and name not in errors}
    for name, argument in rules.arguments.items():
        if argument.required and name not in given:
            errors.setdefault(name, f"type {argument.shape}")
    for name, message in _faults(rules, given, set(errors)):
        errors.setdefault(name, message)
    if errors:
        raise FieldErrors({name: errors[name] for name in rules.arguments if name in errors})
    return rules.complete(given)


def _faults(rules: Rules, given: Case, unread: set[str]) -> Iterator[tuple[str, str]]:
    """Yields the faults of the fields. The example stands in for each faulty one, so that the rest can be judged."""
    outside = dict(_outside_limits(rules, given))
    yield from outside.items()
    example, replaced = example_of(rules), unread | outside.keys()
    if replaced and (rules.limits.apply or not example):  # Limits tie the fields together, so no stand-in would do.
        return
    while error := _fault(rules, case := rules.complete(given | {name: example[name] for name in replaced})):
        if error.name not in rules.arguments:
            yield from ((name, _asked_for(rules)) for name in _to_blame(rules, case, example) if name not in replaced)
            return
        if error.name not in replaced:
            yield error.name, str(error)
        if error.name in replaced or not rules.expert:
            return
        replaced.add(error.name)


def _outside_limits(rules: Rules, given: Case) -> Iterator[tuple[str, str]]:
    scope = dict(given)
    with suppress(InputError):
        scope = rules.limits.layout.measure(given)
    for limit in rules.limits.each:
        try:
            rules.limits.require_limit(limit, scope)
        except InputError as error:
            lists = (
                one.name
                for one in rules.limits.layout.items
                if any(error.name in length.names for length in one.lengths)
            )
            if name := error.name if error.name in rules.arguments else next(lists, None):
                yield name, str(error)


def _fault(rules: Rules, case: Case) -> InputError | None:
    try:
        Game(rules, case).require_valid(case)
    except InputError as error:
        return error
    return None


def _to_blame(rules: Rules, case: Case, example: Case) -> list[str]:
    """Returns the fields whose change alone would mend the case, or else spoil the example, or else all."""

    def is_valid(values: Case) -> bool:
        return passes(lambda: Game(rules, values).valid(values))

    names = [name for name in example if case[name] != example[name]]
    mending = [name for name in names if is_valid(case | {name: example[name]})]
    return mending or [name for name in names if not is_valid(example | {name: case[name]})] or list(case)


def _asked_for(rules: Rules) -> str:
    hook = rules.hooks.get("valid")
    return "the game does not allow this" + (f". {asked_for(hook)}" if hook else "")
