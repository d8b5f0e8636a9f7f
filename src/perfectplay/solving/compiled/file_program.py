"""The native program for one file of cases: its reader, joined to the formula or to a table."""

import time
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from perfectplay.compiler.backends.native.toolchain import find_compiler
from perfectplay.compiler.types import INT, Type, Untranslatable
from perfectplay.model.hook import Hook
from perfectplay.model.layout import Layout
from perfectplay.model.rules import Case, Rules
from perfectplay.search.tables.program import NativeProgram
from perfectplay.search.tables.signature import assumptions_for, type_of_argument, words_of
from perfectplay.solving.answers import Answers
from perfectplay.solving.compiled.reader_source import ReaderSource

MAKING_SECONDS = 6
"""The most time for the passes, during which no case is answered."""


class FileProgram(NamedTuple):
    native: NativeProgram
    arguments: bytes
    """The values that all cases share."""
    rules: Rules
    cases: Sequence[Case] = ()
    """The cases whose bounds a table was made for."""

    def is_outgrown_by(self, cases: Collection[Case]) -> bool:
        """Whether a table for these cases too would have other bounds."""
        try:
            return bool(self.cases) and assumptions_for(self.rules, [*self.cases, *cases]) != assumptions_for(
                self.rules, self.cases
            )
        except Untranslatable:
            return False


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
            return FileProgram(_formula(rules, reader, types, compiler), arguments, rules)
        return FileProgram(_table(answers, reader, types, list(cases), compiler), arguments, rules, list(cases))
    except Exception:  # Python answers, whatever keeps the rules from being compiled.
        return None


def _formula(rules: Rules, reader: ReaderSource, fixed: Mapping[str, Type], compiler: list[str]) -> NativeProgram:
    contest, hook = rules.expert and rules.expert.contest, rules.hooks["formula"]
    if contest and contest.formula and contest.alphabet:  # Every word of these letters is valid.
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
    answers: Answers, reader: ReaderSource, fixed: Mapping[str, Type], cases: list[Case], compiler: list[str]
) -> NativeProgram:
    from perfectplay.search.programs.plan import Question, wanted_for
    from perfectplay.search.tables.table import Table
    from perfectplay.solving.compiled.functions import typed_reader

    rules, assumptions = answers.rules, assumptions_for(answers.rules, cases)
    reader.require_valid()
    reader.require(assumptions)
    passed = tuple(one.name for one in assumptions)
    text = reader.returning(f"({''.join(f'{name}, ' for name in passed if name not in fixed)})")
    question = Question(
        rules,
        passed,
        held={name: None for name in rules.arguments if name not in passed},
        wanted=wanted_for(rules),
        shares_a_game=fixed.keys() >= {*rules.playing_parameters},
    )
    typed, deadline = typed_reader(text, reader.scope, fixed), time.monotonic() + MAKING_SECONDS
    table = Table(question, assumptions, answers.has_met_a_cycle, typed, fixed)
    return table.compiled(compiler, is_over=lambda: time.monotonic() > deadline)
