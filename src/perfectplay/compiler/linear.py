"""Linear forms over the integers, and whether some inequalities between them can hold together."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import gcd

MOST_INEQUALITIES = 300
"""The most inequalities that elimination may hold at once. Past that, it takes them to be satisfiable."""


MOST_SPLITS, MOST_CASES = 8, 60
"""The most facts with alternatives, and the most combinations of their cases, that one proof goes through."""


@dataclass(frozen=True)
class Linear:
    """A constant plus a sum of atoms, each with its factor. As an inequality, it says that this is not negative."""

    terms: Mapping[Hashable, int] = field(default_factory=dict)
    constant: int = 0

    @classmethod
    def of(cls, atom: Hashable) -> "Linear":
        return cls({atom: 1})

    def __hash__(self) -> int:
        return hash((frozenset(self.terms.items()), self.constant))

    def __add__(self, other: "Linear | int") -> "Linear":
        if isinstance(other, int):
            return Linear(self.terms, self.constant + other)
        terms = dict(self.terms)
        for atom, factor in other.terms.items():
            terms[atom] = terms.get(atom, 0) + factor
        return Linear({atom: factor for atom, factor in terms.items() if factor}, self.constant + other.constant)

    def __mul__(self, times: int) -> "Linear":
        return Linear({atom: times * factor for atom, factor in self.terms.items() if times}, times * self.constant)

    def __neg__(self) -> "Linear":
        return self * -1

    def __sub__(self, other: "Linear | int") -> "Linear":
        return self + -other


Alternatives = tuple[tuple[Linear, ...], ...]
"""A fact: that all the inequalities of at least one of these cases hold."""


def equality(first: Linear, second: Linear) -> tuple[Linear, ...]:
    return first - second, second - first


class Theory:
    """The facts that define some atoms, and so hold everywhere."""

    def __init__(self) -> None:
        self._definitions: dict[Hashable, dict[Alternatives, None]] = {}

    def define(self, atom: Hashable, fact: Alternatives) -> None:
        self._definitions.setdefault(atom, {})[fact] = None

    def refutes(self, case: Sequence[Linear], facts: Sequence[Alternatives]) -> bool:
        """Whether some inequalities contradict the facts. Only those that have to do with them are looked at."""
        rows, splits = list(case), list[Alternatives]()
        atoms = list(dict.fromkeys(atom for row in case for atom in row.terms))
        waiting = [(fact, {atom for one in fact for row in one for atom in row.terms}) for fact in dict.fromkeys(facts)]
        for atom in atoms:  # The nearest facts come first.
            related = [*self._definitions.get(atom, ()), *(fact for fact, inside in waiting if atom in inside)]
            waiting = [pair for pair in waiting if atom not in pair[1]]
            for fact in related:
                if len(fact) == 1:
                    rows += fact[0]
                else:
                    splits.append(fact)
                atoms += dict.fromkeys(new for one in fact for row in one for new in row.terms if new not in atoms)
        return _refutes(_strongest(rows), splits[:MOST_SPLITS], [MOST_CASES])


def _refutes(rows: list[Linear], splits: Sequence[Alternatives], cases_left: list[int]) -> bool:
    cases_left[0] -= 1
    if are_contradictory(rows):
        return True
    return bool(splits) and all(
        cases_left[0] > 0 and _refutes([*rows, *case], splits[1:], cases_left) for case in splits[0]
    )


def are_contradictory(inequalities: Iterable[Linear]) -> bool:
    """Whether Fourier-Motzkin elimination shows that no integers meet all the inequalities."""
    rows = _strongest(inequalities)
    while rows and len(rows) <= MOST_INEQUALITIES:
        if any(not row.terms for row in rows):
            return True
        signs: dict[Hashable, list[int]] = {}
        for row in rows:
            for atom, factor in row.terms.items():
                signs.setdefault(atom, [0, 0])[factor > 0] += 1
        one_sided = {atom for atom, counts in signs.items() if 0 in counts}
        if one_sided:
            rows = [row for row in rows if one_sided.isdisjoint(row.terms)]
            continue
        atom = min(signs, key=lambda one: signs[one][0] * signs[one][1])
        lower = [row for row in rows if row.terms.get(atom, 0) > 0]
        upper = [row for row in rows if row.terms.get(atom, 0) < 0]
        joined = [low * -high.terms[atom] + high * low.terms[atom] for low in lower for high in upper]
        rows = _strongest([*(row for row in rows if atom not in row.terms), *joined])
    return False


def _strongest(inequalities: Iterable[Linear]) -> list[Linear]:
    """Rounds each inequality as integers allow, and keeps the strongest of those that differ only in the constant."""
    kept: dict[frozenset[tuple[Hashable, int]], Linear] = {}
    for row in inequalities:
        divisor = gcd(*row.terms.values())
        if divisor > 1:
            row = Linear({atom: factor // divisor for atom, factor in row.terms.items()}, row.constant // divisor)
        key = frozenset(row.terms.items())
        if (row.terms or row.constant < 0) and (key not in kept or row.constant < kept[key].constant):
            kept[key] = row
    return list(kept.values())
