"""The function `check`, which finds the smallest input on which a formula or a program is wrong."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from typing import Any

from perfectplay.api.find import GameLike, find_rules
from perfectplay.api.notebook import with_picture
from perfectplay.api.options import Options, OptionsLike, as_options, budget_of
from perfectplay.formats.layouts import complete_layout, layout_of
from perfectplay.formats.output_format import OutputFormat
from perfectplay.model.errors import InputError
from perfectplay.model.findings import Check, Proof
from perfectplay.model.rules import Case, Rules
from perfectplay.proving.short import short_proof
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.coverage import Coverage
from perfectplay.testing.formulas import Formula, FormulaClaim
from perfectplay.testing.generators.cases import Cases
from perfectplay.testing.process import TIMEOUT
from perfectplay.testing.programs import ProgramClaim
from perfectplay.testing.replay import with_replay
from perfectplay.testing.stages import SECONDS, CheckSettings, check_claim
from perfectplay.testing.unread_output import why_unread


def check(game: GameLike, formula: Formula | None = None, /, *, options: OptionsLike = None, **given: Any) -> Check:
    """Hold a claim to the rules: the game's own formula, an expression or a function, or the option `source` or `run`.

    Inputs and parameters that are given stay fixed. With the option `samples`, the rules are the claim.
    """
    rules, options = find_rules(game), as_options(options)
    fixed = rules.given((), given)
    if sum(claim is not None for claim in (formula, options.run, options.source, options.samples)) > 1:
        raise InputError("check one thing at a time: a formula, a program or samples")
    if options.function and options.source is None:
        raise InputError("--function names a function of a source file: give that with --source FILE")
    coverage = Coverage(rules) if options.samples is None else None
    brute_force = BruteForce(rules, budget_of(options), compiled=options.compile, coverage=coverage)
    output_format = OutputFormat.of(rules, options.say, options.prefix)
    seconds, settings = options.seconds or SECONDS, CheckSettings(options.seconds, options.max_cases, options.seed)
    if options.samples is not None:
        from perfectplay.testing.samples import check_samples, read_samples

        layout = layout_of(rules, options.layout, fixed)
        samples = read_samples(rules, options.samples, layout, output_format, fixed, options.tell)
        result = check_samples(brute_force, samples, output_format, seconds)
    elif options.run is not None or options.source is not None:
        with _program(rules, options, fixed, output_format) as program:
            result = _check_program(brute_force, program, Cases(rules, fixed, program.layout), settings)
    else:
        has_a_formula = formula is not None or "formula" in rules.hooks
        claim = FormulaClaim(rules, formula, output_format, options.timeout) if has_a_formula else None
        cases, proofs = Cases(rules, fixed), list[Proof]()

        def prove() -> Proof:
            proofs.append(short_proof(rules, formula, cases, brute_force.command_budget, seconds))
            return proofs[0]

        result = check_claim(brute_force, claim, cases, settings, prove if claim else None)
        if proofs and proofs[0].counterexample:  # It is too large to replay.
            return with_picture(result, rules, fixed)
    found = result.counterexample and with_replay(rules, result.counterexample, seconds)
    return with_picture(replace(result, counterexample=found, bounded="bound" in rules.hooks), rules, fixed)


def _program(
    rules: Rules, options: Options, fixed: Case, output_format: OutputFormat
) -> AbstractContextManager[ProgramClaim]:
    layout, timeout = complete_layout(rules, options.layout, fixed), options.timeout or TIMEOUT
    if options.source is None:
        return nullcontext(ProgramClaim(rules, options.run or "", layout, output_format, timeout))
    from perfectplay.testing.sources.claim import source_claim

    return source_claim(rules, options.source, options.function, layout, output_format, timeout)


def _check_program(brute_force: BruteForce, program: ProgramClaim, cases: Cases, settings: CheckSettings) -> Check:
    result = check_claim(brute_force, program, cases, settings)
    found = result.counterexample
    if (
        found
        and found.kind == "output"
        and (why := why_unread(program, (found.inputs, found.expected), cases, brute_force))
    ):
        return Check("unknown", result.subject, checked=0, unread=why)
    return result
