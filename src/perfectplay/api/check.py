"""The function `check`, which finds the smallest input on which a formula or a program is wrong."""

from dataclasses import replace
from typing import Any

from perfectplay.api.find import GameLike, find_rules
from perfectplay.api.notebook import with_picture
from perfectplay.api.options import OptionsLike, as_options, budget_of
from perfectplay.formats.layouts import complete_layout, layout_of
from perfectplay.formats.output_format import OutputFormat
from perfectplay.model.errors import InputError
from perfectplay.model.findings import Check, Proof
from perfectplay.proving.short import short_proof
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.claim import Claim
from perfectplay.testing.coverage import Coverage
from perfectplay.testing.formulas import Formula, FormulaClaim
from perfectplay.testing.generators.cases import Cases
from perfectplay.testing.programs import ProgramClaim
from perfectplay.testing.replay import with_replay
from perfectplay.testing.stages import SECONDS, CheckSettings, check_claim


def check(game: GameLike, formula: Formula | None = None, /, *, options: OptionsLike = None, **given: Any) -> Check:
    """Hold a claim to the rules: the game's own formula, an expression or a function, or the option `run`.

    Inputs and parameters that are given stay fixed. With the option `samples`, the rules are the claim.
    """
    rules, options = find_rules(game), as_options(options)
    fixed = rules.given((), given)
    if sum(claim is not None for claim in (formula, options.run, options.samples)) > 1:
        raise InputError("check one thing at a time: a formula, a program or samples")
    coverage = Coverage(rules) if options.samples is None else None
    brute_force = BruteForce(rules, budget_of(options), compiled=options.compile, coverage=coverage)
    output_format = OutputFormat.of(rules, options.say, options.prefix)
    seconds = options.seconds or SECONDS
    if options.samples is not None:
        from perfectplay.testing.samples import check_samples, read_samples

        layout = layout_of(rules, options.layout, fixed)
        samples = read_samples(rules, options.samples, layout, output_format, fixed, options.tell)
        result = check_samples(brute_force, samples, output_format, seconds)
    else:
        claim: Claim | None = None
        written_in = None
        if options.run is not None:
            written_in = complete_layout(rules, options.layout, fixed)
            claim = ProgramClaim(rules, options.run, written_in, output_format, options.timeout)
        elif formula is not None or "formula" in rules.hooks:
            claim = FormulaClaim(rules, formula, output_format, options.timeout)
        settings = CheckSettings(options.seconds, options.max_cases, options.seed)
        cases = Cases(rules, fixed, written_in)
        proofs: list[Proof] = []

        def prove() -> Proof:
            proofs.append(short_proof(rules, formula, cases, brute_force.command_budget, seconds))
            return proofs[0]

        result = check_claim(brute_force, claim, cases, settings, prove if isinstance(claim, FormulaClaim) else None)
        if proofs and proofs[0].counterexample:  # It is too large to replay.
            return with_picture(result, rules, fixed)
    found = result.counterexample and with_replay(rules, result.counterexample, seconds)
    return with_picture(replace(result, counterexample=found, bounded="bound" in rules.hooks), rules, fixed)
