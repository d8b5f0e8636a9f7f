import math
from functools import reduce

import pytest
import z3

from perfectplay.model.watchdog import Interrupted
from perfectplay.proving.smt.solver import SmtSolver, Undecided
from perfectplay.proving.smt.terms import equal, multiply, variable


def test_a_high_power_is_kept_from_the_theory_that_cannot_be_stopped():
    solver, k = SmtSolver(), variable("k")
    solver.deadline = math.inf
    assert solver.example(equal(reduce(multiply, [k] * 5), 7**5), seconds=60)[k] == 7
    with pytest.raises(Undecided):
        solver.example(equal(reduce(multiply, [k] * 15), 7**15), seconds=60)


def test_an_interruption_leaves_no_handle_to_a_freed_context(monkeypatch):
    def interrupted(handle):
        raise Interrupted

    context = SmtSolver()._context
    with monkeypatch.context() as patch, pytest.raises(Interrupted):
        for module in (z3, z3.z3):
            patch.setattr(module, "Z3_del_context", interrupted)
        context.__del__()
    assert context.ref() is None
