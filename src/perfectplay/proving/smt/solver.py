"""Asking Z3 whether a truth can hold, and keeping the queries that a proof rests on."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import z3

from perfectplay.model.checksum import sealed
from perfectplay.proving.smt.lemmas import UNINTERPRETED, is_linear, lemmas_for
from perfectplay.proving.smt.rewriting import Model, TooWide, closed_parts, degree_of, evaluated, parts_of, variables_in
from perfectplay.proving.smt.terms import FALSE, Term, all_of, any_of, conjuncts
from perfectplay.proving.smt.theories import BitVectors, Integers, NoBound, Theory

SHARE = 0.6
"""The share of the remaining time that one query may use."""
FIRST_TRY = 0.06
"""The share of a query's time that each theory gets at first. Often one is quick where the others never end."""
NAP_SECONDS = 0.02
HIGHEST_DEGREE = 12
"""Z3 tries each way to factor a product, and cannot be stopped meanwhile. So it gets no longer product as such."""
BIT_COUNTS = (4, 8, 12, 16, 21, 26, 32, 41, 51, 64, 80, 128)
UNBOUNDED_BITS = "it has bit operations on numbers that neither LIMITS nor valid bounds"


class OutOfTime(Exception):
    pass


class Undecided(Exception):
    """Z3 could not decide a query, for the reason in the message."""


class Query(NamedTuple):
    """A query that cannot be satisfied."""

    remark: str
    assertions: list[Any]


Verdict = Model | list[Query]


class _Z3Context(z3.Context):  # type: ignore[misc]
    def __del__(self) -> None:
        # Z3's own frees the handle and then forgets it. A limit or Ctrl-C between the two would leave the terms
        # that are collected next to write to freed memory.
        handle, self.ctx = self.ref(), None
        if handle is not None:
            z3.Z3_del_context(handle)


class SmtSolver:
    def __init__(self) -> None:
        self.deadline = 0.0
        self.relied_on: dict[Term, str] = {}
        """What has been shown impossible for a proof, each with the fact that this gives."""
        self._context = _Z3Context()
        self._linear, self._exact = Integers(self._context, is_exact=False), Integers(self._context, is_exact=True)
        self._verdicts: dict[Term, Verdict] = {FALSE: []}

    def require_time(self) -> None:
        if time.monotonic() > self.deadline:
            raise OutOfTime

    def example(self, *truths: Term, seconds: float | None = None) -> Model | None:
        """Returns a model of the truths, or None if they cannot all hold. Raises Undecided if Z3 cannot tell."""
        whole = all_of(*truths)
        if whole not in self._verdicts:
            self.require_time()
            share = SHARE * (self.deadline - time.monotonic())
            self._verdicts[whole] = self._decided(whole, min(seconds or share, share))
        verdict = self._verdicts[whole]
        return None if isinstance(verdict, list) else verdict

    def may_hold(self, *truths: Term, seconds: float = 0.3) -> bool:
        with suppress(Undecided):
            return self.example(*truths, seconds=seconds) is not None
        return True

    def objection(self, fact: str, *truths: Term) -> Model | None:
        """Seeks a model of truths whose impossibility is a step of a proof, and records the step if there is none."""
        model = self.example(*truths)
        if model is None:
            self.relied_on.setdefault(all_of(*truths), fact)
        return model

    def script(self) -> str:
        """Writes the queries that a proof rests on, in SMT-LIB 2.6. Each must give unsat."""
        blocks = ["; Written by perfectplay prove. Each query must give unsat.\n"]
        for whole, fact in self.relied_on.items():
            queries = self._verdicts[whole]
            assert isinstance(queries, list)
            for query in queries:
                solver = z3.Solver(ctx=self._context)
                solver.add(*query.assertions)
                comment = "".join(letter if " " <= letter <= "~" else "?" for letter in fact + query.remark)
                blocks.append(f"; {comment}\n(set-logic ALL)\n{solver.sexpr().strip()}\n(check-sat)\n(reset)\n")
        return sealed("\n".join(blocks))

    def _decided(self, whole: Term, seconds: float) -> Verdict:
        why, deadline = "the solver gave up on a step. More time may help", time.monotonic() + seconds
        ways = list(self._ways(whole))
        for share in (FIRST_TRY, 1) if len(ways) > 1 else (1,):
            for way in list(ways):
                began = time.monotonic()
                allowed = min(share * seconds, (deadline - began) / (1 if share < 1 else len(ways)))
                try:
                    if allowed > 0:
                        return way(allowed)
                except Undecided as error:
                    why = str(error) or why
                if share == 1 or time.monotonic() < began + allowed / 2:  # More time would not help.
                    ways.remove(way)
        raise Undecided(why)

    def _ways(self, whole: Term) -> Iterator[Callable[[float], Verdict]]:
        """Yields the ways to decide a query.

        Z3's plain core starts far sooner than its full solver, so it goes first.
        """
        parts = parts_of(whole)
        hard = {part.op for part in parts if not is_linear(part)}
        lemmas = list(lemmas_for(closed_parts(parts)))
        if all(part.op != "exists" for part in parts):
            yield partial(self._asked, self._linear, whole, lemmas, is_exact=not hard, is_plain=True)
        if hard & {"bit_and", "bit_xor"}:
            yield partial(self._in_bits, whole)
            return
        yield partial(self._asked, self._linear, whole, lemmas, is_exact=not hard)
        if hard and degree_of(parts) <= HIGHEST_DEGREE:
            yield partial(self._asked, self._exact, whole, lemmas, is_exact=hard.isdisjoint(UNINTERPRETED))

    def _in_bits(self, whole: Term, seconds: float) -> Verdict:
        """Decides a query on bit-vectors, after showing that no variable can be too large for its bits."""
        plain = all_of(*(part for part in conjuncts(whole) if all(map(_is_simple, parts_of(part)))))
        numbers = [one for one in variables_in(whole) if not one.is_truth]
        if set(numbers).difference(variables_in(plain)):
            plain = all_of(*(part for part in conjuncts(whole) if all(one.op != "exists" for one in parts_of(part))))
        lemmas, largest = list(lemmas_for(parts_of(plain))), 0
        for bits in BIT_COUNTS:
            if largest >= 2**bits:
                continue
            outside = all_of(plain, any_of(*(any_of(one < -(2**bits), one >= 2**bits) for one in numbers)))
            bounded = self._asked(self._linear, outside, lemmas, seconds, is_exact=True, is_plain=True)
            if isinstance(bounded, list):
                break
            largest = max(abs(bounded.get(one, 0)) for one in numbers)
        else:
            raise Undecided(UNBOUNDED_BITS)
        try:
            verdict = self._asked(BitVectors(self._context, whole, bits), whole, [], seconds, is_exact=True)
        except NoBound:
            raise Undecided from None
        if isinstance(verdict, list):
            return [bounded[0]._replace(remark=f": its numbers fit {bits + 1} bits"), *verdict]
        return verdict

    def _asked(
        self, theory: Theory, whole: Term, lemmas: list[Term], seconds: float, is_exact: bool, is_plain: bool = False
    ) -> Verdict:
        assertions = [theory.of(truth) for truth in (whole, *lemmas)]
        solver = (z3.SimpleSolver if is_plain else z3.Solver)(ctx=self._context)
        solver.set(timeout=max(1, round(1000 * seconds)), ctrl_c=False)
        solver.add(*assertions)
        result = self._checked(solver)
        if result == z3.unsat:
            return [Query("", assertions)]
        if result != z3.sat:
            raise Undecided
        found = solver.model()
        model = {one: theory.value(found, one) for one in variables_in(whole)}
        with suppress(TooWide):
            is_exact = is_exact or bool(evaluated([whole], model)[0])
        if not is_exact:
            raise Undecided
        return model

    def _checked(self, solver: Any) -> Any:
        """Runs Z3 in a thread of its own, so that Ctrl-C, other signals and our limits land here at once."""
        results: list[Any] = []

        def check() -> None:
            try:
                results.append(solver.check())
            finally:  # If Z3 raises, this is the first result.
                results.append(z3.unknown)

        # Only a result shows that Z3 is done: after Ctrl-C in `join`, Python takes a running thread for ended.
        thread = threading.Thread(target=check, name="perfectplay-z3", daemon=True)
        try:
            thread.start()
            while not results:
                thread.join(NAP_SECONDS)
        finally:
            while not results and thread.ident is not None:
                self._context.interrupt()
                time.sleep(NAP_SECONDS)
        return results[0]


def _is_simple(part: Term) -> bool:
    return part.op != "exists" and is_linear(part)
