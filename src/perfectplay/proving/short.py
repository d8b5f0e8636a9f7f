"""The short proofs that check, guess, export and table try where Z3 is installed."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING

from perfectplay.model.budget import Budget
from perfectplay.model.errors import PerfectPlayError
from perfectplay.model.findings import Proof
from perfectplay.model.rules import Rules
from perfectplay.model.table import Period
from perfectplay.testing.formulas import Formula
from perfectplay.testing.generators.cases import Cases

if TYPE_CHECKING:
    from perfectplay.proving.claims import ProofClaim
    from perfectplay.proving.prover import Prover

SHARE, MOST_SECONDS = 0.2, 3
"""The share of the time limit that one proof may use, and the most seconds."""
PERIOD_SECONDS = 2
LONGEST_LISTS = 6
"""The most items that lists may have for a short proof to cover them."""
NOT_TRIED = Proof("unknown", "")


def has_z3() -> bool:
    return find_spec("z3") is not None


def short_proof(rules: Rules, formula: Formula | None, cases: Cases, budget: Budget, seconds: float) -> Proof:
    """Tries briefly to prove a formula, which is the file's own by default."""
    prover = _prover(cases, budget, grundy=False)
    if prover is None:
        return NOT_TRIED
    from perfectplay.proving.claims import claim_of

    return _tried(prover, claim_of(rules, formula), time.monotonic() + min(SHARE * seconds, MOST_SECONDS))


def prover_for_guesses(
    cases: Cases, budget: Budget, grundy: bool, seconds: float, deadline: float
) -> Callable[[str, str], Proof] | None:
    prover = _prover(cases, budget, grundy)
    if prover is None:
        return None
    from perfectplay.proving.claims import claim_in

    each = min(SHARE * seconds, MOST_SECONDS)
    left = 2 * each  # For all the attempts that come to nothing.

    def prove(python: str, words: str) -> Proof:
        nonlocal left
        began = time.monotonic()
        proof = _tried(prover, claim_in(python, cases.rules, grundy, words), min(deadline, began + min(each, left)))
        left -= time.monotonic() - began if proof.verdict == "unknown" else 0
        return proof

    return prove


def is_period_proved(period: Period, cases: Cases, budget: Budget, grundy: bool) -> bool:
    """Tries briefly to prove that a period in the one free input, of the winner or the Grundy value, never ends."""
    prover = None if cases.rules.partisan or period.start < 0 else _prover(cases, budget, grundy)
    if prover is None:
        return False
    with suppress(PerfectPlayError):
        if heaps := budget.run(lambda: prover.periodic_heap(time.monotonic() + PERIOD_SECONDS)):
            compared = range(period.start, max(period.start, heaps.period.start) + heaps.period.length)
            return all(heaps.answer(heap) == heaps.answer(heap + period.length) for heap in compared)
    return False


def period_of_a_part(cases: Cases, budget: Budget) -> str:
    """Tries briefly to prove that one heap's Grundy values repeat. Returns a clause that says so, or else nothing."""
    if prover := _prover(cases, budget, grundy=True, longest_lists=math.inf):
        with suppress(PerfectPlayError):
            if period := budget.run(lambda: prover.period_of_a_part(time.monotonic() + PERIOD_SECONDS)):
                return f"one heap's Grundy values are proved to have period {period.length} from heap {period.start}"
    return ""


def _prover(cases: Cases, budget: Budget, grundy: bool, longest_lists: float = LONGEST_LISTS) -> "Prover | None":
    sequences = [one for one in cases.free if one.shape.depth > sum(map(bool, one.shape.dimensions))]
    if not (cases.from_shapes and cases.rules.asks_value and has_z3()):
        return None
    if sum(cases.space.loosest[one.name].length.high for one in sequences) > longest_lists:
        return None
    from perfectplay.proving.prover import Prover

    return Prover(cases, budget, grundy)


def _tried(prover: "Prover", claim: "ProofClaim", deadline: float) -> Proof:
    with suppress(PerfectPlayError):  # It must not spoil the command's own result.
        return prover.prove(claim, deadline)
    return NOT_TRIED
