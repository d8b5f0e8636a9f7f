"""The values that a game's free arguments can take together, before `valid` is asked."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any

from perfectplay.model.domain import HUGE, Domain, Scale, Span
from perfectplay.model.errors import InputError
from perfectplay.model.layout import OWN_LENGTH, Scope, solve_for
from perfectplay.model.limits import VERTICES
from perfectplay.model.rules import Argument, Case, Rules
from perfectplay.testing.generators.steps import CaseStep, steps_of

_LENGTHS = Span(1)
"""The lengths that are tried where no limit says otherwise."""
STEEP = 8
"""A list that would be this many times as long as the number in its length is drawn by its length instead."""

Choose = Callable[[CaseStep, Domain, Scope], Any]


class Space:
    """The cases that the arguments' `domains` allow, as the limits and the layout narrow them."""

    def __init__(self, rules: Rules, free: Sequence[Argument], held: Case, domains: Mapping[str, Domain]) -> None:
        self.rules, self.free, self.held, self.domains = rules, free, held, domains
        self.limits = rules.limits
        self._start = self.scope(held)
        self.steps = steps_of(free, self.limits, self._start)
        self.lengths = [step for step in self.steps if step.length_of]
        self.values = [step for step in self.steps if step.is_argument and not step.length_of]
        self._items = {item.name: item for item in self.limits.layout.items}
        self._in_limits = {name for limit in self.limits.each for name in limit.low.names | limit.high.names}
        self._in_limits.update(*(length.sequences for item in self._items.values() for length in item.lengths))
        self._own_lengths = {step.name: step for step in self.lengths if self._is_one_lists_own(step)}

    def scope(self, case: Case) -> Scope:
        return self.limits.measure(case)

    def domain(self, step: CaseStep, scope: Scope) -> Domain:
        """Returns a step's values, given those of the steps before it."""
        domain = self.domains.get(step.name, Domain())
        if not self.limits.apply:
            return domain
        numbers = domain.numbers
        if step.length_of:
            whole = [use.name for use in step.length_of if use.depth == 0 and use.length.text == step.name]
            numbers = self.limits.span(f"len({whole[0]})", scope, _LENGTHS) if whole else _LENGTHS
        return domain._replace(
            numbers=self.limits.span(step.name, scope, numbers),
            lengths=tuple(self._length_spans(step, scope)),
            vertices=scope.get(VERTICES, 0) if step.shape.needs_vertices else domain.vertices,
        )

    def domain_in(self, step: CaseStep, case: Case) -> Domain:
        """Returns the values that a step may take while the rest of a case stays. `settled` completes a change."""
        if not self.limits.apply:
            return self.domains[step.name]
        scope = self.scope(case)
        domain = self.domain(step, scope)
        lengths = list(domain.lengths)
        for own in self._own_lengths.values():
            if own.length_of[0].name == step.name:
                lengths[0] = self.domain(own, scope).numbers
        return domain._replace(lengths=tuple(lengths))

    def settled(self, case: Case) -> Case:
        """Sets each argument that is the length of one list to that length."""
        for step in self._own_lengths.values():
            if step.is_argument:
                case = case | {step.name: len(case[step.length_of[0].name])}
        return case

    def holds_lengths(self, case: Case) -> bool:
        """Whether nothing is empty that the limits do not allow to be. `valid` would let that pass."""
        if not self.limits.apply:
            return True
        try:
            scope = self.scope(case)
        except InputError:
            return False
        lengths = [(self.domain(step, scope).numbers, scope[step.name]) for step in self.lengths if step.name in scope]
        lengths += [(self.domain(step, scope).length, len(case[step.name])) for step in self.values if step.shape.depth]
        return all(length >= span.low for span, length in lengths)

    def build(self, choose: Choose) -> Case | None:
        """Builds a case step by step, or returns None if the values so far leave some step without any."""
        scope = dict(self._start)
        for step in self.steps:
            domain = self.domain(step, scope)
            if _is_void(domain):
                return None
            scope[step.name] = choose(step, domain, scope)
        return self._case(scope)

    def random(self, seed: object, scale: Scale, fixed: Mapping[str, int] | None = None) -> Case | None:
        """Draws a case. The same seed gives the same patterns at any scale, as each step has its own generator."""

        def choose(step: CaseStep, domain: Domain, scope: Scope) -> Any:
            if fixed and step.name in fixed:
                return domain.numbers.clamp(fixed[step.name])
            return self.random_value(step, domain, scope, Random(f"{seed} {step.name}"), scale)

        return self.build(choose)

    def random_value(self, step: CaseStep, domain: Domain, scope: Scope, rng: Random, scale: Scale) -> Any:
        if not step.length_of:
            return step.shape.random(rng, scale, domain)
        use = step.length_of[0]
        length = use.shape.random_length(rng, scale, Domain(vertices=scope.get(VERTICES, 0)), use.depth)
        if step is not self.lengths[0] and not use.shape.needs_vertices and rng.random() < 0.5:
            length = rng.randint(0, length)
        others = {name: value for name, value in scope.items() if name != step.name}
        is_alone = use.length.names - others.keys() == {step.name}
        if is_alone and use.length.value(others | {step.name: length}) > STEEP * (length + 1):  # As in a[2**n].
            solve_for(step.name, use.length, length, others)
            length = others[step.name]
        return domain.numbers.clamp(length)

    def of_size(self, size: int) -> Iterator[Case]:
        if not self.steps:
            return iter([self._case(self._start)] if size == 0 else [])
        return self._completions(0, size, dict(self._start))

    @cached_property
    def widest(self) -> dict[str, Domain]:
        """Each name's domain when every earlier number is at its highest."""
        return self._extreme_domains(lambda span: span.high)

    @cached_property
    def loosest(self) -> dict[str, Domain]:
        """Each name's domain over all cases, found with each earlier number at either of its ends."""
        scopes, domains = [dict(self._start)], {}
        for step in self.steps:
            each = [self.domain(step, scope) for scope in scopes]
            lengths = zip(*(domain.lengths for domain in each), strict=True)
            numbers = _hull(domain.numbers for domain in each)
            domains[step.name] = each[0]._replace(numbers=numbers, lengths=tuple(map(_hull, lengths)))
            if not step.shape.depth:
                is_named = step.name in self._in_limits or step.length_of
                ends = [domain.numbers if is_named else [domain.numbers.high] for domain in each]
                scopes = [scope | {step.name: end} for scope, own in zip(scopes, ends, strict=True) for end in own]
        return domains

    @cached_property
    def with_limited_numbers(self) -> list[CaseStep]:
        """The values whose numbers may be any within limits that the file gives."""
        return [step for step in self.values if step.shape.has_free_numbers and step.name in self.limits.subjects]

    @cached_property
    def sizes(self) -> Span:
        """The sizes of the least case and of the greatest, if each limit rises with the names in it."""
        least = self._extreme_domains(lambda span: span.origin)
        arguments = [step for step in self.steps if step.is_argument]
        low = sum(step.shape.sizes(least[step.name]).low for step in arguments)
        return Span(low, sum(step.shape.sizes(self.widest[step.name]).high for step in arguments))

    def _extreme_domains(self, end: Callable[[Span], int]) -> dict[str, Domain]:
        scope, domains = dict(self._start), {}
        for step in self.steps:
            domains[step.name] = self.domain(step, scope)
            if not step.shape.depth:
                scope[step.name] = end(domains[step.name].numbers)
        return domains

    def _completions(self, at: int, size: int, scope: Scope) -> Iterator[Case]:
        """The cases in which the steps from number `at` on have this size together."""
        step = self.steps[at]
        domain, is_last = self.domain(step, scope), at == len(self.steps) - 1
        if _is_void(domain):
            return
        for own_size, values in self._by_size(step, domain, size, is_last):
            if is_last:
                case = self._case(scope | {step.name: None})
                yield from (case | {step.name: value} if step.is_argument else case for value in values)
                continue
            # Else all the trees of one size would be made, only to find that nothing can follow any.
            is_independent = step.shape.depth and step.name not in self._in_limits
            if is_independent and next(self._completions(at + 1, size - own_size, scope), None) is None:
                continue
            for value in values:
                yield from self._completions(at + 1, size - own_size, scope | {step.name: value})

    def _by_size(self, step: CaseStep, domain: Domain, size: int, is_last: bool) -> Iterator[tuple[int, Iterable[Any]]]:
        if step.is_argument:
            low, high = step.shape.sizes(domain)
            for own_size in range(max(low, size if is_last else 0), min(high, size) + 1):
                yield own_size, step.shape.of_size(own_size, domain)
        elif size == 0 or not is_last:  # A length has no size of its own, but its lists are at least about as large.
            low, high = domain.numbers
            yield 0, range(low, min(high, low + size + 1) + 1) if step.length_of else [high if high < HUGE else low]

    def _case(self, scope: Scope) -> Case:
        return {name: scope.get(name) for name in self.rules.arguments}

    def _length_spans(self, step: CaseStep, scope: Scope) -> Iterator[Span]:
        lengths = self._items[step.name].all_lengths if step.name in self._items else ()
        for depth in range(step.shape.depth):
            if depth < len(lengths) and lengths[depth] is not OWN_LENGTH and lengths[depth].names <= scope.keys():
                yield Span(lengths[depth].value(scope), lengths[depth].value(scope))
            elif depth < len(lengths) and lengths[depth].sequences:
                yield Span(0)
            else:
                yield self.limits.span(f"len({step.name})", scope, _LENGTHS, for_rows=depth > 0)

    def _is_one_lists_own(self, step: CaseStep) -> bool:
        use, *others = step.length_of
        return not others and use.depth == 0 and use.length.text == step.name and step.name not in self._in_limits


def _hull(spans: Iterable[Span]) -> Span:
    lows, highs = zip(*spans, strict=True)
    return Span(min(lows), max(highs))


def _is_void(domain: Domain) -> bool:
    return domain.numbers.low > domain.numbers.high or any(not 0 <= span.low <= span.high for span in domain.lengths)
