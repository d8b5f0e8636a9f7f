"""All that `prove` does with its time: small inputs, a formula if none is given, the proof, and a last search."""

import time
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from perfectplay.model.budget import Budget
from perfectplay.model.errors import InputError
from perfectplay.model.findings import Counterexample, Proof
from perfectplay.proving.claims import ProofClaim, claim_in, claim_of
from perfectplay.proving.prover import Prover
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.formulas import Formula
from perfectplay.testing.generators.cases import Cases
from perfectplay.testing.replay import with_replay
from perfectplay.testing.stages import CheckSettings, check_claim

SMALL_CASES, SMALL_WORK = 150, 20_000

# Shares of the budget.
SMALL = 0.03
EVIDENCE = 0.2
"""The share of the time that a guess's rounds are measured by. It is small, as a proof follows."""
EACH_GUESS = 0.3
LAST_SEARCH = 0.1


class Task(NamedTuple):
    cases: Cases
    budget: Budget
    grundy: bool
    began: float
    seconds: float
    seed: int
    wants_queries: bool


def proof_for(task: Task, formula: Formula | None) -> Proof:
    """Proves a formula: the given one, or else the file's own, or else one that is guessed."""
    rules = task.cases.rules
    if task.grundy and rules.no_grundy:
        raise InputError(f"{rules.name} has no Grundy values, as {rules.no_grundy}")
    prover = Prover(task.cases, task.budget, task.grundy)
    if formula is None and (task.grundy or "formula" not in rules.hooks):
        proof = _of_a_period(task, prover) or _of_a_guess(task, prover)
    else:
        proof = _of_a_claim(task, prover, claim_of(rules, formula, task.grundy))
    return replace(proof, smt=prover.solver.script() if proof.scope and task.wants_queries else None)


def _of_a_claim(task: Task, prover: Prover, claim: ProofClaim) -> Proof:
    rules, end = prover.brute_force.rules, task.began + task.seconds
    found = _on_small_inputs(task, prover.brute_force, claim)
    if not found:
        proof = prover.prove(claim, end - LAST_SEARCH * task.seconds)
        if proof.verdict != "unknown" or task.grundy:
            return proof
        allowance = CheckSettings(max(0.1, min(LAST_SEARCH * task.seconds, end - time.monotonic())), seed=task.seed)
        found = check_claim(prover.brute_force, claim.in_python, task.cases, allowance).counterexample
        if not found or found.kind == "hang":
            return proof
    found = found if task.grundy else with_replay(rules, found, LAST_SEARCH * task.seconds)
    return Proof("refuted", "", found, formula=claim.text)


def _on_small_inputs(task: Task, brute_force: BruteForce, claim: ProofClaim) -> Counterexample | None:
    found: list[Counterexample] = []

    def compare() -> None:
        for _, case in islice(task.cases.in_order(), SMALL_CASES):
            answer = brute_force.answer(case, SMALL_WORK)
            if answer is None:
                return
            if failure := claim.in_python.first_failure([(case, answer)]):
                found.append(replace(failure.counterexample, smallest=True))
                return

    brute_force.until(time.monotonic() + SMALL * task.seconds, compare)
    return found[0] if found and found[0].kind != "hang" else None


def _of_a_period(task: Task, prover: Prover) -> Proof | None:
    """Proves a table of one period, for a heap that splits. Other games may have a plainer formula."""
    rules, deadline = task.cases.rules, task.began + EACH_GUESS * task.seconds
    heaps = prover.periodic_heap(deadline, must_split=True)
    if heaps is None:
        return None
    from perfectplay.synthesis.periodic import from_table
    from perfectplay.synthesis.writer import Writer

    writer = Writer(rules, task.cases.held, "the Grundy value")
    formula = from_table(task.cases.free[0].name, heaps.period.listed, heaps.period.start, task.grundy)
    python = writer.python(formula)
    proof = prover.prove(claim_in(python, rules, task.grundy, writer.words(formula)), task.began + task.seconds)
    return replace(proof, python=python) if proof else None


def _of_a_guess(task: Task, prover: Prover) -> Proof:
    from perfectplay.synthesis.formula_search import FormulaSearch
    from perfectplay.synthesis.guessing import why_none
    from perfectplay.synthesis.methods.order import METHODS

    rules, end = task.cases.rules.without_claims(), task.began + task.seconds
    cases = Cases(rules, task.cases.given)
    if any(not argument.shape.grammar_type for argument in cases.free):
        return Proof("unknown", "", reason="no formula is sought over inputs of this shape")

    def attempt(python: str, words: str, share: float = EACH_GUESS) -> Proof:
        deadline = min(end, time.monotonic() + share * task.seconds)
        return prover.prove(claim_in(python, rules, task.grundy, words), deadline)

    brute_force = BruteForce(rules, task.budget, grundy=task.grundy)
    search = FormulaSearch(cases, brute_force, task.seed, EVIDENCE * task.seconds, end - LAST_SEARCH * task.seconds)
    search.gather()
    if search.evidence.numbers_only:
        search.prover, search.proves_first = attempt, True
    found = search.first_of(METHODS)
    if found is None and (doubted := search.unrefuted_doubt()):  # A proof would close its gaps.
        found = doubted[0]
    if found is None:
        why = why_none(search)
        return Proof("unknown", "", reason=f"there is no formula to prove: {why[0].lower()}{why[1:].removesuffix('.')}")
    earlier = search.proofs.get(found)
    if earlier is not None and (earlier or time.monotonic() > end - EACH_GUESS * task.seconds):
        return replace(earlier, python=search.writer.python(found))
    return replace(
        attempt(search.writer.python(found), search.writer.words(found), 1), python=search.writer.python(found)
    )
