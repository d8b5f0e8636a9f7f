import pytest
import z3

from perfectplay.model.watchdog import Interrupted
from perfectplay.proving.smt.solver import SmtSolver


def test_an_interruption_leaves_no_handle_to_a_freed_context(monkeypatch):
    def interrupted(handle):
        raise Interrupted

    context = SmtSolver()._context
    with monkeypatch.context() as patch, pytest.raises(Interrupted):
        for module in (z3, z3.z3):
            patch.setattr(module, "Z3_del_context", interrupted)
        context.__del__()
    assert context.ref() is None
