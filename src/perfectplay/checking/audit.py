"""What stands between a claim that fits the solved inputs and a claim that is vouched for.

Each test here looks for inputs that the others would miss, and solves them. What it cannot reach is a gap. Each has an
allowance of counted work; if the clock ends one first, that is a gap too.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice, zip_longest
from random import Random

from perfectplay.cases.boundaries import Boundaries
from perfectplay.cases.fuzzer import Fuzzer
from perfectplay.cases.sampler import Sampler
from perfectplay.cases.source import Cases, identity
from perfectplay.checking.brute_force import BruteForce
from perfectplay.checking.claim import Solved
from perfectplay.checking.coverage import PLAYING_HOOKS, Coverage, unseen_in_words
from perfectplay.checking.later import Later
from perfectplay.checking.steering import Steering, Witness
from perfectplay.checking.tracing import OutOfSteps, Tracer, play
from perfectplay.checking.unfinished import is_small, seems_infinite, unfinished_gap
from perfectplay.ir.instrumentation import Instrumenter, Probe, Probes
from perfectplay.ir.rewriting import Rewriting
from perfectplay.model.errors import RulesError
from perfectplay.model.findings import Counterexample
from perfectplay.model.rules import Case, Rules
from perfectplay.notation.write import write_case

OUT_OF_TIME = "Time ran out before all the tests were done. Raise --seconds."
STEERING_STEPS = 120_000
SHORTCUT_WORK = 60_000
FRESH_SEARCHES = 8
SAMPLE = 120
"""So many solved inputs show which outcomes are common."""
NEIGHBOURS, BEST_PLIES = 3, 2
"""A rare case may matter only from the positions around it, so as many inputs near each witness are solved too."""
NEIGHBOUR_SHARE = 20
"""Each of those gets the work of an input divided by this."""
ENOUGH_WITNESSES = 6
"""If an outcome has witnesses that are beyond search, so many of its positions must have been solved."""
RETRIED = 3
"""So many of the smallest unfinished inputs are tried again with all the work that one input may take."""
MOST_GAPS = 6
"""No more comparisons than these are named."""


class Audit:
    """`work` is the most that search may spend on one input. `solved` are the inputs that it adds to the evidence."""

    def __init__(self, cases: Cases, brute_force: BruteForce, seed: int, work: int) -> None:
        self.cases, self.brute_force, self.work = cases, brute_force, work
        self.rng = Random(seed)
        self.solved: list[Solved] = []
        self.witnesses: list[Case] = []
        """The inputs that have a rare outcome of the rules, whether or not search finished them."""
        self.gaps: list[str] = []
        """Those that hold for any claim about these rules."""
        self.endless: Case | None = None
        """An input from which play seems infinite."""
        self.shortcuts = Later(brute_force)
        self._tried: dict[tuple[object, ...], bool] = {}

    def test_rules(self, solved: Sequence[Solved], deadline: float, is_complete: bool) -> None:
        """`solved` starts with the smallest inputs. If it `is_complete`, there is no other valid input."""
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
        """The very smallest, and others from all over."""
        rest = solved[SAMPLE // 4 :]
        chosen = sorted(self.rng.sample(range(len(rest)), min(len(rest), SAMPLE * 3 // 4)))
        return [case for case, _ in (*solved[: SAMPLE // 4], *(rest[at] for at in chosen))]

    def solve(self, case: Case, work: int | None = None) -> bool:
        """Says whether search finishes it, and the shortcuts hold there."""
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
        """The inputs that best play leads to, which are often the rare lost ones, and some that differ a little."""
        for position in self.brute_force.best_line(case, BEST_PLIES, self.work // NEIGHBOUR_SHARE):
            is_a_start = position.player == 1 or not self.cases.rules.partisan
            if is_a_start and (later := self.cases.starting_in(position.state, case)):
                yield later
        yield from filter(self.cases.valid, filter(None, (sampler.near(case) for _ in range(NEIGHBOURS))))

    def gaps_for(self, probes: Probes, unseen: Collection[int], doubted: Mapping[int, Case]) -> list[str]:
        """In the order of the source. An outcome that is only `doubted` was seen, but too seldom."""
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
        """The `others` are solved too, and trust no shortcut."""
        tracer = Tracer(coverage.recorder.first_values)

        def is_wanted(probe: Probe) -> bool:
            return steering.is_rare(probe)

        sampler = Sampler(self.cases, self.rng)
        steering = Steering(
            sampler,
            coverage.probes,
            lambda case: tracer.trace(partial(play, rules, case, tracer, self.rng), case),
            self.cases.mentions,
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
        """The inputs of the sample on which the shortcuts are confirmed. They are then tried on larger ones."""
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
        """Search does not run the rules on a position that is in its table, as from a search that did not finish."""
        outer, work = self.brute_force, self.work
        for outcome in sorted(coverage.unseen):
            for case in sorted(steering.solved_at[outcome].values(), key=self.cases.rules.size_of)[:FRESH_SEARCHES]:
                if outcome in coverage.unseen and work > 0:
                    self.cases.rules.forget()
                    fresh = BruteForce(
                        outer.rules, outer.limits, compiled=outer.compiled, grundy=outer.grundy, coverage=coverage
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
    """A constant that is only compared with something needs none: that comparison has a probe."""
    loose = [f"{number:,}" for number in unreached if number not in cases.mentions.only_compared]
    return [f"The rules mention {' and '.join(loose[:3])}, and no test got there."] if loose else []


def _by_turns(steering: Steering) -> Iterator[Witness]:
    lists: list[Mapping[Hashable, Witness]] = list(steering.witnesses.values())
    return filter(None, chain.from_iterable(zip_longest(*(one.values() for one in lists))))
