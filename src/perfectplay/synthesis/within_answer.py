"""A formula for a question of the file's own: its `answer` as it stands, around a formula for the `solve` in it."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from perfectplay.compiler.backends.names import Names
from perfectplay.compiler.syntax.effects import attributes_read_by
from perfectplay.compiler.syntax.source import function_from
from perfectplay.compiler.syntax.standalone import names_in, standalone_source
from perfectplay.formats.output_format import OutputFormat
from perfectplay.loading.varied import names_passed_to_solve
from perfectplay.model.confidence import Confidence
from perfectplay.model.errors import PerfectPlayError
from perfectplay.model.hook import Hook
from perfectplay.model.rules import REQUIRED, Argument, Case, Rules
from perfectplay.synthesis.formula import AS_TRUTHS, Formula
from perfectplay.synthesis.formula_search import FormulaSearch
from perfectplay.synthesis.methods.order import METHODS
from perfectplay.testing.formulas import FormulaClaim
from perfectplay.testing.generators.cases import Cases

INNER_SHARE = 0.7
_OTHER_FIELDS = {"distance", "grundy", "best_move", "moves", "line"}


class WithinAnswer(NamedTuple):
    hook: Hook
    python: str
    words: str
    method: str
    fitted: int
    confidence: Confidence


def formula_within_answer(search: FormulaSearch) -> WithinAnswer | None:
    """Seeks a formula for what `solve` gives, and tests `answer` around it as it would a user's own formula."""
    rules = search.cases.rules
    answer = rules.hooks.get("answer")
    if not answer or attributes_read_by(answer) & _OTHER_FIELDS or not (around := standalone_source(answer)):
        return None
    try:
        inner = search.inner(_cases_of_solve(search.cases), grundy=False, share=INNER_SHARE)
        inner.audit_rules()
        found = inner.vouched_for(METHODS)
    except PerfectPlayError:  # The rules refuse some value that `answer` never passes.
        return None
    if found is None:
        return None
    python = _composed(rules, search.cases.held, around, inner, found)
    hook = Hook.of("formula", function_from(python, "formula", "the formula"))
    claim = FormulaClaim(replace(rules, hooks={**rules.hooks, "formula": hook}), None, OutputFormat())
    audit = search.audit_own(claim)
    if claim.first_failure(search.solved):
        return None
    words = f"`answer` gives the result. In each game that it solves: {inner.writer.words(found)}"
    confidence = search.rules_confidence.with_gaps(*audit.gaps)
    return WithinAnswer(hook, python, words, found.method, len(inner.fitted), confidence)


def _cases_of_solve(cases: Cases) -> Cases:
    """Returns the cases of the game without its `answer`, in which all that `answer` passes to `solve` is free."""
    rules = cases.rules
    passed = names_passed_to_solve(rules)

    def freed(arguments: tuple[Argument, ...]) -> tuple[Argument, ...]:
        free: dict[str, Any] = {"default": REQUIRED, "default_shape": None, "is_varied": False}
        return tuple(replace(one, **free) if one.name in passed else one for one in arguments)

    plain = rules.without("answer", *(["valid", "cases"] if any(one.is_varied for one in rules.inputs) else []))
    plain = replace(plain, inputs=freed(rules.inputs), parameters=freed(rules.parameters))
    if not all(one.shape.grammar_type for one in plain.arguments.values() if one.required):
        raise PerfectPlayError("no formula is sought over an argument of this shape")
    return Cases(plain, {name: value for name, value in cases.given.items() if name not in passed})


def _composed(rules: Rules, held: Case, around: str, inner: FormulaSearch, found: Formula) -> str:
    within = inner.writer.python(found)
    names = Names(str, {*names_in(around), *names_in(within), *rules.arguments})
    renamed = {"formula": names.of("formula", "value_of_game")}
    renamed |= {
        name: names.of(name, name) for name in re.findall(r"^def (\w+)", within, re.M) if name in names_in(around)
    }
    within = re.sub(r"(?<![\w.])\w+(?=\()", lambda word: renamed.get(word[0], word[0]), within)
    given = {name: names.of(("given", name), f"given_{name}") for name in rules.arguments}
    inputs = [one.name for one in rules.inputs]
    passed = ", ".join([*inputs, *(f"{one.name}={one.name}" for one in rules.parameters)])
    value = f"{renamed['formula']}({passed})"
    if found.winners and found.winners <= AS_TRUTHS.keys():
        value = f'"P1" if {value} else "P2"'
    hook, solve = rules.hooks["answer"], names.of("solve", "solve")
    own = [one.name for one in rules.inputs if not one.is_varied]
    keywords = [one.name for one in rules.parameters if not one.is_varied]
    head = [*own, *(["*"] if keywords else []), *(f"{one}={held[one]!r}" if one in held else one for one in keywords)]
    asked = [solve, *rules.inputs_of(hook), *(f"{name}={name}" for name in hook.keywords)]
    lines = [
        f"def formula({', '.join(head)}):",
        *(f"    {given[name]} = {name}" for name in own + keywords),
        "",
        f"    def {solve}({', '.join(f'{name}=None' for name in rules.arguments)}):",
        *(f"        {name} = {given[name]} if {name} is None else {name}" for name in own + keywords),
        f"        return SimpleNamespace(answer={value})",
        "",
        f"    return answer({', '.join(asked)})",
    ]
    return "\n\n\n".join(["from types import SimpleNamespace", within.strip(), around, "\n".join(lines)]) + "\n"
