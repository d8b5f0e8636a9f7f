"""A Proof as text."""

from perfectplay.model.findings import Proof
from perfectplay.model.rules import Rules
from perfectplay.render.check import counterexample_lines
from perfectplay.render.text import LabelledLine, Lines


def proof_lines(result: Proof, rules: Rules) -> Lines:
    if result.counterexample:
        yield from counterexample_lines(result.counterexample, rules, "the formula")
        return
    yield (
        f"Proved for {result.scope}{', by the written proof below' if result.confirmed else ''}."
        if result
        else f"Unknown: {result.reason}."
    )
    if result.formula:
        yield LabelledLine("Formula", result.formula)
    if result.position:
        yield LabelledLine("Fails at", f"{result.position}   (not shown to be a counterexample)")
    if result.scope and not result:
        yield LabelledLine("Proved", f"for {result.scope}")
    for label, text in result.steps:
        yield LabelledLine(label, text, folds="\n" not in text)
    if result.confirmed:
        yield LabelledLine("Confirmed", f"{result.confirmed}. No machine has checked the written proof itself.")
