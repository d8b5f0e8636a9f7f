"""Which outcomes of the rules' comparisons the finished searches have seen."""

import dis
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from types import FunctionType

from perfectplay.compiler.analysis.games import GameRanges
from perfectplay.compiler.frontend.answer_hook import translate_answer
from perfectplay.compiler.frontend.rules import SEARCH_HOOKS, translate_rules
from perfectplay.compiler.syntax.call_graph import code_of, reachable
from perfectplay.compiler.syntax.instrumentation import Instrumenter, Probe, ProbeKind, Probes, probe_names
from perfectplay.compiler.syntax.rewriting import Rewriting
from perfectplay.compiler.syntax.source import definitions_of
from perfectplay.compiler.types import Untranslatable
from perfectplay.model.faults import place
from perfectplay.model.recorder import MOST_PROBES, Recorder
from perfectplay.model.rules import Rules
from perfectplay.testing.generators.argument_ranges import argument_ranges
from perfectplay.testing.generators.cases import Cases

PLAYING_HOOKS = ("start", *SEARCH_HOOKS, "answer")


class Coverage:
    """The outcomes that probes have seen. A probe that has seen all is taken out, so search soon runs at full speed."""

    def __init__(self, rules: Rules) -> None:
        self.probes = Probes(may_catch=rules.handles_exceptions)
        self.recorder = Recorder()
        self.seen: set[int] = set()
        self._original = rules
        instrumenter = Instrumenter(self.probes, self.recorder, self.is_open)
        self._rewriting = Rewriting(instrumenter, probe_names(self.recorder))
        self.rules = self._rewriting.rules(rules, PLAYING_HOOKS, self.recorder.hits)
        rules.forget()  # What was computed before would not pass the probes.

    def is_open(self, probe: Probe) -> bool:
        return probe.kind is not ProbeKind.VALUE and not self.seen.issuperset(probe.outcomes)

    def instrumented(self, rules: Rules) -> Rules:
        """Puts the probes into a variant of the same game, such as one without `parts`."""
        hooks = {
            name: self.rules.hooks[name] if hook is self._original.hooks.get(name) else hook
            for name, hook in rules.hooks.items()
        }
        return rules.with_hooks(hooks, self.recorder.hits)

    @contextmanager
    def recording(self) -> Iterator[None]:
        """Counts the outcomes of the code that runs inside, but only if it comes to its end."""
        hits, size = self.recorder.hits, 2 * len(self.probes.all)
        hits[:size] = bytes(size)
        with self._rewriting.installed():
            yield
        if hits.find(1, 0, size) >= 0:
            self._add(outcome for outcome in range(size) if hits[outcome])

    def _add(self, outcomes: Iterable[int]) -> None:
        new = set(outcomes) - self.seen
        were_open = [probe for probe in (self.probes.all[outcome // 2] for outcome in new) if self.is_open(probe)]
        self.seen |= new
        if not all(map(self.is_open, were_open)):
            self._rewriting.compile_again()

    @property
    def unseen(self) -> set[int]:
        return {outcome for probe in filter(self.is_open, self.probes.all) for outcome in probe.outcomes} - self.seen

    def impossible(self, cases: Cases) -> set[int]:
        """The unseen outcomes that the ranges of the inputs rule out."""
        if not self.unseen or self._original.global_state:
            return set()
        self._rewriting.compile_again()  # With the first value of each quotient.
        with self._rewriting.installed(), suppress(Untranslatable, RecursionError):
            rules = self.rules
            typed = translate_rules(rules, cases=[cases.held], with_start=True, is_wide=True)
            answer = translate_answer(self._original, cases.held) if "answer" in rules.hooks else None
            if not any(function.handles_exceptions for function in typed.program.functions):
                possible = GameRanges(rules, typed, argument_ranges(cases), answer).outcomes
                return self.unseen - possible - self._outcomes_in_answer()
        return set()

    def unrecorded(self) -> Iterator[str]:
        """Yields a gap for each function that makes a choice and could get no probes."""
        hooks = [hook for name, hook in self._original.hooks.items() if name in PLAYING_HOOKS]
        if len(self.probes.all) >= MOST_PROBES:
            yield f"The rules have more than {MOST_PROBES:,} operations, and the later ones cannot be recorded."
        copied = set(self._rewriting.originals.values())
        for function in reachable(hooks):
            if function not in copied and _makes_a_choice(function):
                code = function.__code__
                where = place(code.co_filename, code.co_firstlineno)
                why = "Make it a plain function" if definitions_of(function) else "Put it in a file"
                yield f"{where}: the comparisons in {code.co_name} cannot be recorded. {why}."

    def _outcomes_in_answer(self) -> set[int]:
        """Returns the outcomes in `answer` and its helpers, which range analysis sees without their probes."""
        outcomes: set[int] = set()

        def note(probe: Probe) -> bool:
            outcomes.update(probe.outcomes)
            return False

        Rewriting(Instrumenter(self.probes, self.recorder, note), {}).rules(self._original, ("answer",))
        return outcomes


def _makes_a_choice(function: FunctionType) -> bool:
    if function.__code__.co_filename == "<string>" and "." in function.__qualname__:  # As a dataclass makes them.
        return False
    steps = (step for code in code_of(function) for step in dis.get_instructions(code))
    return any("_IF_" in step.opname or step.opname in ("COMPARE_OP", "CONTAINS_OP") for step in steps)


def unseen_in_words(probe: Probe, outcome: int, is_seldom: bool = False) -> str:
    """Words the gap that an outcome leaves if no test sees it, or too few do."""
    text, is_second = f"`{probe.text}`", outcome % 2
    event = {
        ProbeKind.CONDITION: f"{text} is {'true' if is_second else 'false'}",
        ProbeKind.EXTREME: f"the {'last' if is_second else 'first'} value in {text} is the lesser",
        ProbeKind.ENTRY: f"what follows {text} runs",
    }.get(probe.kind, f"{text} changes its value")
    return f"{probe.place}: {'too few tests' if is_seldom else 'no test'} got to where {event}."
