"""perfectplay check"""

from typing import Any

import click

from perfectplay.api.check import SECONDS, check
from perfectplay.api.describe import find_rules
from perfectplay.checking.findings import Check, Counterexample
from perfectplay.cli import shared
from perfectplay.cli.terminal import say, say_field, say_json
from perfectplay.model.game import Game
from perfectplay.model.rules import Rules
from perfectplay.model.wording import plural
from perfectplay.notation.values import read_words
from perfectplay.notation.write import write_case, write_value

STATUS = {"agrees": 0, "refuted": 1, "unknown": 3}


@shared.game_command("check", "[NAME=VALUE]...")
@click.option("--formula", metavar="EXPR", help="A Python expression over the inputs and parameters.")
@click.option("--run", metavar="COMMAND", help="A program that reads the game's layout. No shell is involved.")
@click.option("--samples", metavar="FILE.in", help="Check the rules against FILE.ans or FILE.out.")
@shared.layout_flag
@shared.voice_flags
@click.option("--seconds", type=float, metavar="S", help=f"The whole budget [{SECONDS}].")
@click.option("--max-cases", type=int, metavar="N", help="Stop after N inputs, instead of by the clock.")
@shared.timeout_flag
@shared.seed_flag
@shared.size_limits
@shared.json_flag
def command(game: str, words: tuple[str, ...], formula: str | None, as_json: bool, **flags: Any) -> int:
    """Find the smallest input on which a formula or a program is wrong.

    \b
    Examples:
      perfectplay check my_rules.py
      perfectplay check nim --formula 'sum(heaps) % 2'
      perfectplay check permutation --run ./solution
      perfectplay check my_rules.py --samples sample.in --say Alice,Bob
    """
    rules = find_rules(game)
    given = read_words(rules, words)
    result = check(rules, formula, options=shared.options_from(**flags), **given)
    if as_json:
        say_json(result)
    elif result.counterexample:
        _say_refuted(rules, result, result.counterexample)
    else:
        _say_checked(result, samples=flags["samples"] is not None)
        held = [
            f"{a.name}={write_value(a.default)}" for a in rules.parameters if not a.required and a.name not in given
        ]
        if held and "cases" not in rules.hooks and flags["samples"] is None:
            say_field("Only for", f"the default {' '.join(held)}")
    return STATUS[result.verdict]


def _say_refuted(rules: Rules, result: Check, found: Counterexample) -> None:
    if found.states:
        say(f"Refuted: {found.kind} is wrong.")
    elif found.kind == "sample":
        say(f"Refuted: the rules differ from {result.subject}.")
    else:
        say(f"Refuted: {result.subject} is wrong.")
    say_field("Input", write_case(rules, found.inputs) + "   (the smallest)" * found.smallest)
    if not found.states:
        labels = ("Judge", "Rules") if found.kind == "sample" else ("Rules", "Claimed")
        say_field(labels[0], f"{found.expected}" + "   (by search with bound)" * result.bounded)
        say_field(labels[1], "no answer" if found.got is None else str(found.got))
    if found.detail:
        say_field("Detail", found.detail)
    if found.stdin is not None:
        lines = found.stdin.splitlines()
        say_field(
            "It read", f"\n{' ' * 11}".join(lines if len(lines) < 24 else [*lines[:8], "...", *lines[-8:]]), False
        )
    if found.line is not None:
        say("Best game:")
        shared.say_line(found.line, found.line_end, Game(rules, found.inputs), "the replay")
    if found.replay:
        say_field("Replay", found.replay, False)


def _say_checked(result: Check, samples: bool) -> None:
    if not result:
        why = "search finished no input" if result.unfinished else "no valid input turned up"
        say(f"Unknown: {why}, so nothing was checked. Raise --seconds or --max-positions.")
    elif samples:
        say(f"Agrees: the rules match {result.subject} on {plural(result.checked, 'case')}.")
    else:
        say(f"Agrees: no difference between {result.subject} and the rules on {plural(result.checked, 'input')}.")
    if result.exhaustive_size is not None:
        say_field("In order", f"every input up to size {result.exhaustive_size:,}")
    if result.random:
        say_field(
            "Random",
            plural(result.random, "input") + f", up to size {result.largest_size:,}" * bool(result.largest_size),
        )
    if result.unfinished:
        say_field("Left out", f"{plural(result.unfinished, 'input')} that search could not finish")
    if result.claims:
        held = f"{', '.join(result.claims)}, on {plural(result.claim_positions, 'position')}"
        say_field("Tested", f"{held}, against search without them")
    if result and result.bounded:
        say_field("Known by", "search on the stand-in states that bound gives")
