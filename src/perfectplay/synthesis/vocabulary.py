"""What the features of one game are made from: its inputs, its own terms, and what is known of its symmetries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from perfectplay.model.rules import Case
from perfectplay.synthesis.expr import Expr
from perfectplay.synthesis.hints import Hint
from perfectplay.synthesis.terms import Term, letters_of, terms_of
from perfectplay.testing.generators.cases import Cases


class CostedTerm(NamedTuple):
    expr: Expr
    cost: int
    type: str
    depth: int = 0
    """How many operations on lists have made the term."""


@dataclass
class Vocabulary:
    types: Mapping[str, str]
    """The letter of each variable's type."""
    lengths: frozenset[str] = frozenset()
    """The variables that are only the lengths of others."""
    letters: Sequence[str] = ()
    """The letters and the sets of letters that are worth counting."""
    has_digits: bool = False
    terms: Sequence[Term] = ()
    given: list[CostedTerm] = field(default_factory=list)
    """Expressions that count as variables: hints, and the formulas of related games."""
    twins: list[tuple[Case, Case]] = field(default_factory=list)
    """Pairs of inputs that the game does not tell apart. A feature that does is of no use."""
    moves: list[tuple[Case, Case]] = field(default_factory=list)
    """Pairs of inputs that are a move apart. A feature that every move keeps, or changes by one step, is likelier."""

    @classmethod
    def of(cls, cases: Cases, hints: Sequence[Hint] = ()) -> "Vocabulary":
        return cls(
            types={one.name: str(one.shape.grammar_type) for one in cases.free},
            lengths=frozenset(step.name for step in cases.space.lengths),
            letters=letters_of(cases),
            has_digits=any(letter.isdigit() for letter in cases.letters),
            terms=terms_of(cases),
            given=[CostedTerm(hint.expr, 0, hint.type) for hint in hints],
        )

    @property
    def paired(self) -> list[Case]:
        return list(chain(*self.twins, *self.moves))
