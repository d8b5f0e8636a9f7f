"""The function `prove`, which shows that a formula is right for every input."""

import time
from typing import Any

from perfectplay.api.find import GameLike, find_rules
from perfectplay.api.notebook import with_picture
from perfectplay.api.options import OptionsLike, as_options, budget_of
from perfectplay.model.errors import InputError
from perfectplay.model.findings import Proof
from perfectplay.proving.short import has_z3
from perfectplay.testing.formulas import Formula
from perfectplay.testing.generators.cases import Cases

SECONDS = 20


def prove(game: GameLike, formula: Formula | None = None, /, *, options: OptionsLike = None, **given: Any) -> Proof:
    """Prove the game's own formula, an expression or a function, or else the one that `guess` finds.

    Inputs and parameters that are given stay fixed. With the option `grundy`, the formula is for the Grundy value.
    """
    began = time.monotonic()
    rules, options = find_rules(game), as_options(options)
    fixed = rules.given((), given)
    if formula is None and rules.expert and rules.expert.proof and not (options.grundy or options.smt):
        from perfectplay.proving.written import written_proof

        deadline = began + (options.seconds or SECONDS)
        return with_picture(written_proof(Cases(rules, fixed), budget_of(options), deadline), rules, fixed)
    if not has_z3():
        raise InputError("prove needs the solver Z3: in perfectplay's folder, run pip install '.[prove]'")
    from perfectplay.proving.task import Task, proof_for

    cases = Cases(rules, fixed)
    task = Task(
        cases, budget_of(options), options.grundy, began, options.seconds or SECONDS, options.seed or 0, options.smt
    )
    return with_picture(proof_for(task, formula), rules, fixed)
