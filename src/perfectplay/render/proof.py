"""A Proof as text."""

from perfectplay.model.findings import Proof
from perfectplay.model.rules import Rules
from perfectplay.render.check import counterexample_lines
from perfectplay.render.text import Field, Lines


def proof_lines(result: Proof, rules: Rules) -> Lines:
    if result.counterexample:
        yield from counterexample_lines(result.counterexample, rules, "the formula")
        return
    yield f"Proved for {result.scope}." if result else f"Unknown: {result.reason}."
    if result.formula:
        yield Field("Formula", result.formula)
    if result.position:
        yield Field("Fails at", f"{result.position}   (not shown to be a counterexample)")
    if result.scope and not result:
        yield Field("Proved", f"for {result.scope}")
    for label, text in result.steps:
        yield Field(label, text, folds="\n" not in text)
