"""The native program for one file of cases: its reader, joined to the formula or to a table."""

import time
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from perfectplay.compiler.backends.native.toolchain import find_compiler
from perfectplay.compiler.types import INT, Type, Untranslatable
from perfectplay.model.hook import Hook
from perfectplay.model.layout import Layout
from perfectplay.model.rules import Case, Rules
from perfectplay.search.tables.program import NativeProgram
from perfectplay.search.tables.signature import Assumption, assumptions_for, type_of_argument, words_of
from perfectplay.solving.answers import Answers
from perfectplay.solving.compiled.reader_source import ReaderSource

MAKING_SECONDS = 6
"""The most time for the passes, during which no case is answered."""


class FileProgram(NamedTuple):
    native: NativeProgram
    arguments: bytes
    """The values that all cases share, as words."""
    is_outgrown_by: Callable[[Collection[Case]], bool] = lambda cases: False
    """Tells whether a table for these cases too would have other bounds."""


def file_program(
    answers: Answers,
    layout: Layout | None,
    named: Sequence[str],
    known: Mapping[str, Any],
    cases: Collection[Case] | None,
) -> FileProgram | None:
    """Compiles the table for these cases, or without any the formula. Returns None if that cannot be done.

    Without a layout, each line ends in the `named` parameters. `known` has the values that the cases do not give.
    """
    rules, compiler = answers.rules, find_compiler()
    try:
        types: dict[str, Type] = {
            name: type_of_argument(rules.arguments[name], [value]) if name in rules.arguments else INT
            for name, value in known.items()
            if value is not None
        }
        arguments = words_of(list(types.values()), [known[name] for name in types])
        reader = ReaderSource(rules, types, unset=[name for name in known if name not in types])
        if layout:
            reader.read_layout(layout)
        else:
            reader.read_line(named)
        reader.require_limits(layout)
        if not compiler:
            return None
        if cases is None:
            return FileProgram(_formula(rules, reader, types, compiler), arguments)
        shared = {name: value for name, value in known.items() if name in rules.arguments}
        first = [case | shared for case in cases]  # A line may have given its own value for a default.
        assumptions = assumptions_for(rules, first)

        def is_outgrown_by(later: Collection[Case]) -> bool:
            with suppress(Untranslatable):
                return assumptions_for(rules, [*first, *(case | shared for case in later)]) != assumptions
            return False

        return FileProgram(_table(answers, reader, types, assumptions, compiler), arguments, is_outgrown_by)
    except Exception:  # Python answers, whatever keeps the rules from being compiled.
        return None


def _formula(rules: Rules, reader: ReaderSource, fixed: Mapping[str, Type], compiler: list[str]) -> NativeProgram:
    contest, hook = rules.expert and rules.expert.contest, rules.hooks["formula"]
    if contest and contest.alphabet:  # Every word of these letters is valid.
        hook = Hook.of("formula", contest.formula)
        reader.require_letters(rules.inputs[0].name, contest.alphabet)
    else:
        reader.require_valid()
    text = reader.returning(reader.call_of(hook))

    def source() -> str:
        from perfectplay.solving.compiled.functions import formula_source, typed_reader

        return formula_source(rules, typed_reader(text, reader.scope, fixed))

    if rules.expert:  # Its code is that of this package, so translating it would tell nothing new.
        return NativeProgram(compiler, f"{rules.name} {fixed} {text}", source)
    translated = source()
    return NativeProgram(compiler, translated, lambda: translated)


def _table(
    answers: Answers,
    reader: ReaderSource,
    fixed: Mapping[str, Type],
    assumptions: Sequence[Assumption],
    compiler: list[str],
) -> NativeProgram:
    from perfectplay.search.programs.plan import wanted_for
    from perfectplay.search.tables.table import Table
    from perfectplay.solving.compiled.functions import typed_reader

    rules = answers.rules
    reader.require_valid()
    reader.require(assumptions)
    read = [one.name for one in assumptions if one.name not in fixed]
    if {*read} != reader.arguments - fixed.keys():
        raise Untranslatable("no case so far has given each argument that is read")
    typed = typed_reader(reader.returning(f"({''.join(f'{name}, ' for name in read)})"), reader.scope, fixed)
    table = Table(rules, assumptions, wanted_for(rules), answers.has_met_a_cycle, typed)
    deadline = time.monotonic() + MAKING_SECONDS
    return table.compiled(compiler, is_over=lambda: time.monotonic() > deadline)
