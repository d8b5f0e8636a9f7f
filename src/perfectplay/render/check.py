"""A Check as text."""

from perfectplay.formats.display import write_case
from perfectplay.model.findings import Check, Counterexample
from perfectplay.model.game import Game
from perfectplay.model.move import answer_text
from perfectplay.model.rules import Case, Rules
from perfectplay.model.wording import plural
from perfectplay.render.coverage import coverage_lines, gap_lines
from perfectplay.render.phrases import ON_STAND_INS
from perfectplay.render.solution import best_game_lines
from perfectplay.render.text import LabelledLine, Lines

_ADVICE = "Raise --seconds or --max-positions"
SHOWN_INPUT_LINES = 8
"""How many lines are shown at each end of a long input."""


def check_lines(result: Check, rules: Rules, given: Case, of_samples: bool) -> Lines:
    if result.counterexample:
        yield from counterexample_lines(result.counterexample, rules, result.subject, result.bounded)
        return
    if result.unread:
        yield f"Unknown: the output of {result.subject} cannot be read."
        yield result.unread
        return
    if not result:
        yield f"Unknown: {_why_unknown(result, of_samples)}."
        yield from gap_lines(result.gaps)
    elif of_samples:
        yield f"Agrees: the rules match {result.subject} on {plural(result.checked, 'case')}."
    else:
        yield f"Agrees: no difference between {result.subject} and the rules on {plural(result.checked, 'input')}."
    if result.proved:
        yield LabelledLine("Proved", f"for {result.scope}")
    yield from _extent(result)
    held = [argument for argument in rules.parameters if not argument.required and argument.name not in given]
    if held and "cases" not in rules.hooks and not of_samples:
        defaults = (f"{argument.name}={argument.write(argument.default)}" for argument in held)
        yield LabelledLine("Only for", f"the default {' '.join(defaults)}")


def _why_unknown(result: Check, of_samples: bool) -> str:
    if not result.checked:
        why = "search finished no input" if result.unfinished else "no valid input turned up"
        return f"{why}, so nothing was checked. {_ADVICE}"
    if result.gaps:
        return (
            f"no difference on {plural(result.checked, 'input')}, but the tests have {plural(len(result.gaps), 'gap')}"
        )
    noun = "case" if of_samples else "input"
    missing = result.left_out or result.unfinished
    return f"no difference on {plural(result.checked, noun)}, but search could not finish {missing:,} more. {_ADVICE}"


def _extent(result: Check) -> Lines:
    if result.exhaustive_size is not None:
        yield LabelledLine("In order", f"every input up to size {result.exhaustive_size:,}")
    if result.aimed:
        yield LabelledLine(
            "Aimed", f"{plural(result.aimed, 'input')}, at what the rules mention and at single large values"
        )
    if result.random:
        reach = f", up to size {result.largest_size:,}" if result.largest_size else ""
        yield LabelledLine("Random", plural(result.random, "input") + reach)
    if result.mutated:
        yield LabelledLine("Mutated", f"{plural(result.mutated, 'input')}, towards long games and rare answers")
    if result.steered:
        yield LabelledLine("Steered", f"{plural(result.steered, 'more input')}, towards the rare cases of the code")
    yield from coverage_lines(result.covered)
    if result.left_out:
        yield LabelledLine("Left out", f"{plural(result.left_out, 'input')} that search could not finish")
    if too_large := result.unfinished - result.left_out:
        yield LabelledLine("Too large", f"{plural(too_large, 'input')}, at which search reached its limit")
    if result.claims:
        held = f"{', '.join(result.claims)}, on {plural(result.claim_positions, 'position')}"
        yield LabelledLine("Tested", f"{held}, against search without them, or with them only later")
    if result and result.bounded:
        yield LabelledLine("Known by", f"search {ON_STAND_INS}")


def counterexample_lines(found: Counterexample, rules: Rules, subject: str, is_bounded: bool = False) -> Lines:
    if found.states:
        yield f"Refuted: {found.kind} is wrong."
    elif found.kind == "sample":
        yield f"Refuted: the rules differ from {subject}."
    else:
        yield f"Refuted: {subject} is wrong."
    inputs = write_case(rules, found.inputs)
    yield LabelledLine("Input", f"{inputs}   (the smallest)" if found.smallest else inputs)
    if not found.states:
        right, wrong = ("Judge", "Rules") if found.kind == "sample" else ("Rules", "Claimed")
        yield LabelledLine(right, answer_text(found.expected) + ("   (by search with bound)" if is_bounded else ""))
        yield LabelledLine(wrong, "no answer" if found.got is None else answer_text(found.got))
    if found.detail:
        yield LabelledLine("Detail", found.detail)
    if found.call:
        yield LabelledLine("Called as", found.call, folds=False)
    if found.stdin is not None:
        lines = found.stdin.splitlines()
        if len(lines) >= 3 * SHOWN_INPUT_LINES:
            lines = [*lines[:SHOWN_INPUT_LINES], "...", *lines[-SHOWN_INPUT_LINES:]]
        yield LabelledLine("It read", "\n".join(lines), folds=False)
    if found.line is not None:
        yield from best_game_lines(found.line, found.line_end, Game(rules, found.inputs), more="the replay")
    if found.replay:
        yield LabelledLine("Replay", found.replay, folds=False)
