"""The page's fields: reading them with every fault at once, and filling them from a judge's text."""

import inspect
import io
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import chain
from random import Random

from perfectplay.compiler.syntax.source import returned_by
from perfectplay.formats.input_stream import InputStream
from perfectplay.formats.layouts import is_numeric, layout_of
from perfectplay.formats.notation import is_in_notation
from perfectplay.formats.values import read_fields, read_line, read_tokens
from perfectplay.model.budget import Budget
from perfectplay.model.errors import InputError, PerfectPlayError
from perfectplay.model.game import Game
from perfectplay.model.layout import Layout
from perfectplay.model.rules import Case, Rules
from perfectplay.testing.generators.deal import deal
from perfectplay.testing.generators.playout import passes

LONGEST_CONDITION = 160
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
    condition = hook and (inspect.getdoc(hook.definition) or returned_by(hook.definition))
    is_said = condition and len(condition) <= LONGEST_CONDITION
    return "the game does not allow this" + (f". It asks for: {condition}" if is_said else "")


def pasted_case(rules: Rules, text: str) -> Case:
    """The first case of a judge's input, with or without the number of cases and the closing text."""
    from perfectplay.formats.reader import LayoutReader

    if is_in_notation(text) and "=" not in "".join(rules.alphabets.values()):
        return rules.complete(read_line(rules, " ".join(text.split())))
    layout = layout_of(rules, None, {})
    one_case = replace(layout, head=tuple(item for item in layout.head if not item.counts_cases), closing=())

    def cases_in(form: Layout) -> list[Case]:
        stream = io.BytesIO(text.encode(errors="replace"))
        source = InputStream(stream, "the pasted text", is_numeric(rules, layout), _refuse)
        return list(chain.from_iterable(LayoutReader(rules, source, {}, lambda case: case).read(form)))

    for form in (one_case, layout):
        with suppress(InputError):
            cases = cases_in(form)
            is_whole = len(cases) == 1 or (cases and form is layout and layout.has_many_cases)
            if is_whole and not _fault(rules, cases[0]):
                return cases[0]
    raise InputError(f"that is no input in the layout {layout.text!r}")


def _refuse(doubt: str) -> None:
    raise InputError(doubt)
