"""What stands between a claim that fits the solved inputs and a claim that is vouched for.

Each test here looks for inputs that the others would miss, and solves them. What it cannot reach is a gap. Each has an
allowance of counted work; if the clock ends one first, that is a gap too.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice, zip_longest
from random import Random

from perfectplay.compiler.syntax.instrumentation import Instrumenter, Probe, Probes
from perfectplay.compiler.syntax.rewriting import Rewriting
from perfectplay.formats.display import write_case
from perfectplay.model.errors import RulesError
from perfectplay.model.findings import Counterexample
from perfectplay.model.rules import Case, Rules
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.claim import Solved
from perfectplay.testing.coverage import PLAYING_HOOKS, Coverage, unseen_in_words
from perfectplay.testing.fuzzer import Fuzzer
from perfectplay.testing.gaps.delayed_shortcuts import DelayedShortcuts
from perfectplay.testing.gaps.steering import Steering, Witness
from perfectplay.testing.gaps.tracing import OutOfSteps, Tracer, play
from perfectplay.testing.gaps.unfinished import is_small, seems_infinite, unfinished_gap
from perfectplay.testing.generators.boundaries import Boundaries
from perfectplay.testing.generators.cases import Cases, identity
from perfectplay.testing.generators.sampler import Sampler

OUT_OF_TIME = "Time ran out before all the tests were done. Raise --seconds."
STEERING_STEPS = 120_000
SHORTCUT_WORK = 60_000
FRESH_SEARCHES = 8
SAMPLE = 120
"""How many solved inputs are traced to learn which outcomes are common."""
NEIGHBOURS, BEST_PLIES = 3, 2
"""How many inputs near each witness are solved too, since a rare case may matter only from around it."""
NEIGHBOUR_SHARE = 20
"""An input near a witness gets the work of an input divided by this."""
ENOUGH_WITNESSES = 6
"""The solved positions that an outcome needs, if it also has witnesses that are beyond search."""
RETRIED = 3
"""How many of the smallest unfinished inputs are tried again with all the work that one input may take."""
MOST_GAPS = 6


class Audit:
    """The search for gaps. It spends at most `work` on one input, and adds the inputs that it solves to `solved`."""

    def __init__(self, cases: Cases, brute_force: BruteForce, seed: int, work: int) -> None:
        self.cases, self.brute_force, self.work = cases, brute_force, work
        self.rng = Random(seed)
        self.solved: list[Solved] = []
        self.witnesses: list[Case] = []
        """The inputs that have a rare outcome of the rules, whether or not search finished them."""
        self.gaps: list[str] = []
        """The gaps that hold for any claim about these rules."""
        self.contradictions: list[Case] = []
        """The inputs at which some formula has contradicted itself."""
        self.endless: Case | None = None
        """An input from which play seems infinite."""
        self.shortcuts = DelayedShortcuts(brute_force)
        self._tried: dict[tuple[object, ...], bool] = {}

    def test_rules(self, solved: Sequence[Solved], deadline: float, is_complete: bool) -> None:
        """Finds the gaps that `solved`, smallest first, leaves in the rules. If `is_complete`, no input is missing."""
        coverage = self.brute_force.coverage
        if coverage is None or (is_complete and not self.shortcuts.names):
            return

        def test() -> None:
            if not is_complete:
                self.gaps += islice(self._unfinished_gaps(solved), 1)
            sample = self._with_true_shortcuts(self.sample_of(solved))
            if self.shortcuts.failure:
                return
            others = [] if self.shortcuts.names else [case for case, _ in self.rng.sample(solved, len(solved))]
            steering = self._steered(coverage, sample, others)
            doubted = self.solve_witnesses(steering)
            self.witnesses += [one.case for one in _by_turns(steering) if not one.is_beyond_search]
            self._search_afresh(coverage, steering)
            self.gaps += (
                self.gaps_for(coverage.probes, (), doubted) if is_complete else self._coverage_gaps(coverage, doubted)
            )

        if not self.brute_force.until(deadline, test):
            self.gaps.append(OUT_OF_TIME)

    def sample_of(self, solved: Sequence[Solved]) -> list[Case]:
        """Picks the very smallest of the solved inputs, and others from all over."""
        rest = solved[SAMPLE // 4 :]
        chosen = sorted(self.rng.sample(range(len(rest)), min(len(rest), SAMPLE * 3 // 4)))
        return [case for case, _ in (*solved[: SAMPLE // 4], *(rest[at] for at in chosen))]

    def solve(self, case: Case, work: int | None = None) -> bool:
        """Solves a case. Returns whether search finishes it, and the shortcuts hold there."""
        if identity(case) not in self._tried:
            self._tried[identity(case)] = False
            with suppress(RulesError):  # These inputs stray further than the rules' author may have meant.
                answer = self.brute_force.answer(case, work or self.work)
                if answer is not None and self.shortcuts.confirms(case, work or self.work):
                    self._tried[identity(case)] = True
                    self.solved.append((case, answer))
        return self._tried[identity(case)]

    def solve_witnesses(self, steering: Steering, holds_at: Callable[[Case], object] | None = None) -> dict[int, Case]:
        """Returns the outcomes that have too few solved witnesses, each with the smallest that is not solved.

        A witness that is beyond search counts as solved if `holds_at` says so.
        """
        budget, sampler = self.brute_force.budget, Sampler(self.cases, self.rng)
        last, unsolved = budget.work + self.work, dict[int, Case]()
        for outcome in sorted(steering.witnesses, key=lambda outcome: len(steering.solved_at[outcome])):
            for position, witness in sorted(
                steering.witnesses[outcome].items(), key=lambda pair: (pair[1].size.bit_length(), *pair[1][:2])
            ):
                is_tried = not witness.is_beyond_search and outcome not in unsolved and budget.work < last
                if is_tried and self.solve(witness.case):
                    with suppress(RulesError):
                        for case in self._around(witness.case, sampler):
                            self.solve(case, self.work // NEIGHBOUR_SHARE)
                else:
                    unsolved.setdefault(outcome, witness.case)
                    if witness.is_beyond_search or not (holds_at and holds_at(witness.case)):
                        continue
                steering.solved_at[outcome][position] = witness.case
        return {
            outcome: case
            for outcome, case in unsolved.items()
            if len(steering.solved_at[outcome]) < ENOUGH_WITNESSES
            and steering.witnesses[outcome].keys() - steering.solved_at[outcome].keys()
        }

    def _around(self, case: Case, sampler: Sampler) -> Iterator[Case]:
        """Yields the inputs that best play leads to, which are often the rare lost ones, and some near ones."""
        for position in self.brute_force.best_line(case, BEST_PLIES, self.work // NEIGHBOUR_SHARE):
            is_a_start = position.player == 1 or not self.cases.rules.partisan
            if is_a_start and (later := self.cases.starting_in(position.state, case)):
                yield later
        yield from filter(self.cases.valid, filter(None, (sampler.near(case) for _ in range(NEIGHBOURS))))

    def gaps_for(self, probes: Probes, unseen: Collection[int], doubted: Mapping[int, Case]) -> list[str]:
        """Words the gaps in the order of the source. An outcome that is only `doubted` was seen, but too seldom."""
        gaps = []
        for outcome in sorted({*unseen, *doubted}):
            gap = unseen_in_words(probes.all[outcome // 2], outcome, is_seldom=outcome not in unseen)
            if outcome in doubted:
                gap += (
                    f" Search did not finish {write_case(self.cases.rules, doubted[outcome])[:120]}, which gets there."
                )
            gaps.append(gap)
        return gaps[:MOST_GAPS]

    def _steered(self, coverage: Coverage, sample: Sequence[Case], others: Sequence[Case]) -> Steering:
        """Steers inputs to the rare outcomes. `others` are further solved inputs, which trust no shortcut."""
        tracer = Tracer(coverage.recorder.first_values)

        def is_wanted(probe: Probe) -> bool:
            return steering.is_rare(probe)

        sampler = Sampler(self.cases, self.rng)
        steering = Steering(
            sampler,
            coverage.probes,
            lambda case: tracer.trace(partial(play, rules, case, tracer, self.rng), case),
            self.cases.literals,
        )
        steering.unseen = coverage.unseen
        rewriting = Rewriting(
            Instrumenter(coverage.probes, tracer, is_wanted, traces=True), tracer.names, (OutOfSteps,)
        )
        rules = rewriting.rules(self.cases.rules, tuple(name for name in PLAYING_HOOKS if name != "answer"))
        with rewriting.installed():
            steering.explore(sample, Boundaries(self.cases).far(), rewriting.compile_again, STEERING_STEPS)
            seldom = [steering.solved_at[outcome] for outcome in steering.witnesses if outcome not in coverage.unseen]
            steering.look_among(others, lambda: all(len(at) >= ENOUGH_WITNESSES for at in seldom), STEERING_STEPS)
        self.cases.rules.forget()  # A trace that was cut short may have left a table half filled.
        return steering

    def _with_true_shortcuts(self, sample: Sequence[Case]) -> list[Case]:
        """Returns the inputs of the sample that confirm the shortcuts, and then tests those on larger ones."""
        budget, later = self.brute_force.budget, self.shortcuts
        if not later.names:
            return list(sample)
        last = budget.work + SHORTCUT_WORK
        smallest_first = sorted(sample, key=self.cases.rules.size_of)
        confirmed = [
            case for case in smallest_first if budget.work < last and not later.failure and later.confirms(case)
        ]
        fuzzer, last = Fuzzer(Sampler(self.cases, self.rng), later), budget.work + SHORTCUT_WORK
        list(fuzzer.run(lambda: budget.work < last and not later.failure and fuzzer.scored < SAMPLE))
        if not later.confirmed:
            self.gaps.append(f"Search trusts {' and '.join(later.names)}, which no test could confirm.")
        return confirmed

    def _search_afresh(self, coverage: Coverage, steering: Steering) -> None:
        """Searches some inputs again with empty tables, as the rules are not run on a position that is known."""
        outer, work = self.brute_force, self.work
        for outcome in sorted(coverage.unseen):
            for case in sorted(steering.solved_at[outcome].values(), key=self.cases.rules.size_of)[:FRESH_SEARCHES]:
                if outcome in coverage.unseen and work > 0:
                    self.cases.rules.forget()
                    fresh = BruteForce(
                        outer.rules,
                        outer.command_budget,
                        compiled=outer.compiled,
                        grundy=outer.grundy,
                        coverage=coverage,
                    )
                    with suppress(RulesError):
                        fresh.answer(case, work)
                    work -= fresh.budget.work

    def _coverage_gaps(self, coverage: Coverage, doubted: Mapping[int, Case]) -> list[str]:
        unseen = coverage.unseen
        if unseen - doubted.keys():
            unseen -= coverage.impossible(self.cases) - doubted.keys()
        return [*self.gaps_for(coverage.probes, unseen, doubted), *coverage.unrecorded()]

    def _unfinished_gaps(self, solved: Sequence[Solved]) -> Iterator[str]:
        rules = self.cases.rules
        smallest = sorted(self.brute_force.unfinished.values(), key=rules.size_of)[:RETRIED]
        sizes = [rules.size_of(case) for case, _ in solved] if smallest else []
        for case in smallest:
            is_endless = seems_infinite(rules, case)
            if (is_endless or is_small(rules.size_of(case), sizes)) and not self.solve(case):
                self.endless = case if is_endless else None
                yield unfinished_gap(rules, case)


def require_true_shortcuts(rules: Rules, failure: Counterexample | None) -> None:
    if failure:
        case = write_case(rules, failure.inputs)
        raise RulesError(f"{rules.hooks[failure.kind].place}: {failure.kind} is false on {case}: {failure.detail}")


def constant_gaps(cases: Cases, unreached: Iterable[int]) -> list[str]:
    """Words the gap for unreached constants. One that is only compared needs none, as it has a probe."""
    loose = [f"{number:,}" for number in unreached if number not in cases.literals.only_compared]
    return [f"The rules mention {' and '.join(loose[:3])}, and no test got there."] if loose else []


def _by_turns(steering: Steering) -> Iterator[Witness]:
    lists: list[Mapping[Hashable, Witness]] = list(steering.witnesses.values())
    return filter(None, chain.from_iterable(zip_longest(*(one.values() for one in lists))))
