"""A tree fold: a vertex's value follows from its children's, by xor, sum, min, max or count."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import cache, reduce
from itertools import product
from typing import NamedTuple

from perfectplay.compiler.backends.readable.prose import in_words
from perfectplay.compiler.tree import Variable
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case
from perfectplay.synthesis.expr import (
    EDGES,
    INTEGER,
    LIST,
    PARENTS,
    Expr,
    Op,
    apply,
    constant,
    evaluate,
    opposite,
    typed,
    variable,
)
from perfectplay.synthesis.formula import Formula, WinnerChoice, number_variable
from perfectplay.synthesis.formula_search import FormulaSearch
from perfectplay.synthesis.grammar import (
    ABOVE,
    ADD,
    EQUAL,
    IS_EVEN,
    LARGER,
    MODULO,
    NEGATE,
    ONE_IF,
    SMALLER,
    SUBTRACT,
    TREE_OF,
    XOR,
)
from perfectplay.synthesis.library import Rows
from perfectplay.synthesis.library.graphs import nearest_first, neighbours
from perfectplay.synthesis.outline import Outline, blank_variable, item_of, substituted
from perfectplay.synthesis.relations import shifted

CHILD, TOTAL, OWN, VERTEX, VALUE = map(blank_variable, ("child", "total", "own", "vertex", "value"))
JOINS = {XOR: "xor", ADD: "sum", LARGER: "largest", SMALLER: "smallest"}
FOLD_COST = 3
SCREENED = 150
"""How many of the samples folds are sought on. The rest are for testing."""
OFFERED = 3
METHOD = "tree fold"


def of_leaf(vertex: int) -> int:
    return vertex


def of_parent(vertex: int, total: int) -> int:
    return vertex + total


def handed_up(child: int) -> int:
    return child


def joined(total: int, more: int) -> int:
    return total + more


def root_value(edges: Rows, root: int) -> int:
    near = neighbours(edges, root)
    values = [0] * len(near)
    is_done = [0] * len(near)
    for vertex in nearest_first(near, root)[::-1]:
        total = 0
        children = 0
        for other in near[vertex]:
            if is_done[other]:
                more = handed_up(values[other])
                total = joined(total, more) if children > 0 else more
                children += 1
        values[vertex] = of_parent(vertex, total) if children > 0 else of_leaf(vertex)
        is_done[vertex] = 1
    return values[root]


class Rooted(NamedTuple):
    edges: Expr
    root: Expr
    labels: Expr | None
    """A list with a number for each vertex."""


class Fold(NamedTuple):
    leaf: Expr
    handed_up: Expr
    join: Op
    parent: Expr

    @property
    def cost(self) -> int:
        return sum(1 for term in (self.leaf, self.handed_up, self.parent) for part in term.walk() if part.op)


class TreeSample(NamedTuple):
    vertices: list[tuple[int, list[int]]]
    """Each vertex's label, and the places of its children, which come before it."""
    answer: Answer


Ending = Callable[[Expr], Expr | WinnerChoice]
"""A function that makes the answer from the root's value."""


def by_tree_fold(search: FormulaSearch) -> Formula | None:
    if search.kind == "several":
        return None
    return search.refined(lambda: (found for rooted in _rootings(search) for found in _candidates(search, rooted)))


def _rootings(search: FormulaSearch) -> Iterator[Rooted]:
    cases = search.samples[0]
    by_type: dict[str | None, list[Expr]] = {}
    for argument in search.cases.free:
        by_type.setdefault(argument.shape.grammar_type, []).append(variable(argument.name))
    for edges in (*by_type.get(EDGES, ()), *(apply(TREE_OF, parents) for parents in by_type.get(PARENTS, ()))):
        trees = [evaluate(edges, case) for case in cases]
        if any(len(nearest_first(neighbours(tree, 1), 1)) != len(tree) + 1 for tree in trees):
            continue
        sized = [(case, len(tree) + 1) for case, tree in zip(cases, trees, strict=True)]
        numbers = [one for one in by_type.get(INTEGER, ()) if all(1 <= case[one.name] <= n for case, n in sized)]
        roots = [one for one in numbers if any(case[one.name] != n for case, n in sized)]
        labels = [one for one in by_type.get(LIST, ()) if all(len(case[one.name]) == n for case, n in sized)]
        for root in (*roots, constant(1)):
            yield from [Rooted(edges, root, label) for label in labels] or [Rooted(edges, root, None)]


def _candidates(search: FormulaSearch, rooted: Rooted) -> Iterator[Formula]:
    search.report("trying a fold over the tree")
    cases, answers = search.samples
    cases, answers = cases[::-1][:SCREENED], answers[::-1][:SCREENED]
    samples = [_sample(rooted, case, answer) for case, answer in zip(cases, answers, strict=True)]
    endings, offered = _endings(answers), 0
    for fold in _folds(rooted.labels is not None):
        if offered == OFFERED or time.monotonic() > search.fitting_deadline:
            return
        if ending := _fitting_ending(fold, samples, endings):
            offered += 1
            yield Formula.of(ending(_value(search, rooted, fold)), FOLD_COST + fold.cost + 1, METHOD)


def _sample(rooted: Rooted, case: Case, answer: Answer) -> TreeSample:
    near = neighbours(evaluate(rooted.edges, case), evaluate(rooted.root, case))
    places: dict[int, int] = {}
    vertices = []
    for vertex in reversed(nearest_first(near, evaluate(rooted.root, case))):
        label = case[rooted.labels.name][vertex - 1] if rooted.labels else 0
        vertices.append((label, [places[other] for other in near[vertex] if other in places]))
        places[vertex] = len(places)
    return TreeSample(vertices, answer)


def _changes(number: Expr) -> list[Expr]:
    is_zero, is_odd = apply(ONE_IF, apply(EQUAL, number, 0)), apply(MODULO, number, 2)
    others = [apply(NEGATE, number), apply(SUBTRACT, 1, number), apply(XOR, number, 1), apply(SMALLER, number, 1)]
    return [number, shifted(number, 1), is_zero, is_odd, *others, apply(ONE_IF, apply(ABOVE, number, 1))]


@cache
def _folds(has_labels: bool) -> list[Fold]:
    leaves, parents = [constant(0), constant(1)], _changes(TOTAL)
    handed = [*_changes(CHILD), constant(1), apply(LARGER, CHILD, 0)]
    if has_labels:
        with_own = [apply(op, OWN, TOTAL) for op in (ADD, SUBTRACT, XOR, SMALLER, LARGER, ABOVE)]
        with_own[-1] = apply(ONE_IF, with_own[-1])
        leaves, parents = [OWN, *leaves], [*with_own, apply(SUBTRACT, TOTAL, OWN), *parents]
    return sorted(map(Fold._make, product(leaves, handed, JOINS, parents)), key=lambda fold: fold.cost)


def _endings(answers: Sequence[Answer]) -> list[Ending]:
    winners = sorted({answer for answer in answers if isinstance(answer, str)})
    if not winners:
        return [_shifting(by) for by in (0, -1, 1)]
    tests = [opposite(apply(EQUAL, VALUE, 0)), apply(ABOVE, VALUE, 0), apply(IS_EVEN, VALUE), apply(ABOVE, VALUE, 1)]
    return [_choosing(test, *order) for test in tests for order in (winners, winners[::-1]) if len(winners) == 2]


def _shifting(by: int) -> Ending:
    return lambda value: shifted(value, by)


def _choosing(test: Expr, yes: str, no: str) -> Ending:
    return lambda value: WinnerChoice(substituted(test, {VALUE.name: value}), yes, no)


@cache
def _answer_for(ending: Ending, value: int) -> Answer:
    result = ending(constant(value))
    if isinstance(result, WinnerChoice):
        return result.yes if evaluate(result.test, {}) else result.no
    answer: int = evaluate(result, {})
    return answer


@cache
def _runnable(term: Expr) -> Callable[[int, int], int]:
    """Turns a term into a function of a child's value or a total, and of the vertex's label."""
    return cache(lambda number, label: evaluate(term, {CHILD.name: number, TOTAL.name: number, OWN.name: label}))


def _fitting_ending(fold: Fold, samples: Sequence[TreeSample], endings: list[Ending]) -> Ending | None:
    leaf, handed, parent = map(_runnable, (fold.leaf, fold.handed_up, fold.parent))
    for sample in samples:
        values: list[int] = []
        for label, children in sample.vertices:
            if children:
                total = reduce(fold.join.definition, [handed(values[child], 0) for child in children])
                values.append(parent(total, label))
            else:
                values.append(leaf(0, label))
        endings = [ending for ending in endings if _answer_for(ending, values[-1]) == sample.answer]
        if not endings:
            return None
    return endings[0]


def _value(search: FormulaSearch, rooted: Rooted, fold: Fold) -> Expr:
    outline = Outline(search.variables)
    own = {OWN.name: item_of(rooted.labels, shifted(VERTEX, -1))} if rooted.labels else {}
    blanks = {
        "of_leaf": outline.blank(substituted(fold.leaf, own), VERTEX),
        "of_parent": outline.blank(substituted(fold.parent, own), VERTEX, TOTAL),
        "handed_up": outline.blank(fold.handed_up, CHILD),
        "joined": outline.blank(apply(fold.join, TOTAL, CHILD), TOTAL, CHILD),
    }
    label = f"its number in {rooted.labels.name}" if rooted.labels else ""
    said: dict[str, Variable] = {CHILD.name: number_variable("c"), TOTAL.name: number_variable("t")}
    said[OWN.name] = number_variable(label)
    leaf, handed, parent = (in_words(typed(term, said)) for term in (fold.leaf, fold.handed_up, fold.parent))
    each = "" if handed == "c" else f"{handed} for each c of "
    explanation = (
        f"A leaf has the value {leaf}. Any other vertex has {parent}, "
        f"where t is the {JOINS[fold.join]} of {each}its children's values."
    )
    phrase = f"the value of the root {search.writer.said(rooted.root)} of {search.writer.said(rooted.edges)}"
    return outline.called(root_value, [rooted.edges, rooted.root], blanks, phrase, explanation, is_additive=True)
