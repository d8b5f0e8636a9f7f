"""A rooted tree, and the subtrees of the root's children."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from perfectplay.model.rules import Case
from perfectplay.synthesis.expr import (
    EDGES,
    INTEGER,
    LIST,
    PARENTS,
    Expr,
    apply,
    blank_variable,
    constant,
    evaluate,
    variable,
)
from perfectplay.synthesis.formula_search import FormulaSearch
from perfectplay.synthesis.grammar import TREE_OF
from perfectplay.synthesis.items import spare_names
from perfectplay.synthesis.library import Numbers, Rows
from perfectplay.synthesis.library.graphs import nearest_first, neighbours
from perfectplay.synthesis.outline import Outline, item_of
from perfectplay.synthesis.relations import shifted
from perfectplay.synthesis.splits.split import Measure, Piece, Recurrence, Split


def step(vertex: int, values: Numbers, carried: Numbers) -> int:
    return vertex


def carry(vertex: int, values: Numbers, carried: Numbers) -> int:
    return vertex


def picked(items: Numbers, places: Numbers) -> Numbers:
    return [items[at] for at in places]


def root_value(edges: Rows, root: int) -> int:
    near = neighbours(edges, root)
    values = [0] * len(near)
    carried = [0] * len(near)
    is_done = [0] * len(near)
    for vertex in nearest_first(near, root)[::-1]:
        children = [other for other in near[vertex] if is_done[other]]
        values[vertex] = step(vertex, picked(values, children), picked(carried, children))
        carried[vertex] = carry(vertex, picked(values, children), picked(carried, children))
        is_done[vertex] = 1
    return values[root]


class Tree(NamedTuple):
    label: int
    children: tuple["Tree", ...] = ()

    @property
    def size(self) -> int:
        return 1 + sum(child.size for child in self.children)

    @property
    def height(self) -> int:
        return max((1 + child.height for child in self.children), default=0)


def subtrees(search: FormulaSearch) -> Iterator[Split]:
    cases = search.samples[0]
    by_type: dict[str, list[Expr]] = {}
    for name, its_type in search.vocabulary.types.items():
        by_type.setdefault(its_type, []).append(variable(name))
    for edges in (*by_type.get(EDGES, ()), *(apply(TREE_OF, parents) for parents in by_type.get(PARENTS, ()))):
        trees = [evaluate(edges, case) for case in cases]
        if any(len(nearest_first(neighbours(tree, 1), 1)) != len(tree) + 1 for tree in trees):
            continue
        sized = [(case, len(tree) + 1) for case, tree in zip(cases, trees, strict=True)]
        numbers = [one for one in by_type.get(INTEGER, ()) if all(1 <= case[one.name] <= n for case, n in sized)]
        roots = [one for one in numbers if any(case[one.name] != n for case, n in sized)]
        labels = [one for one in by_type.get(LIST, ()) if all(len(case[one.name]) == n for case, n in sized)]
        for root in (*roots, constant(1)):
            yield Subtrees(search, edges, root, next(iter(labels), None))


class Subtrees(Split):
    method, has_lists = "tree fold", True
    carried_meaning = "the list of their extra values"
    in_a_whole = "which is the value with a new root above it"

    def __init__(self, search: FormulaSearch, edges: Expr, root: Expr, labels: Expr | None) -> None:
        self._edges, self._root, self._labels = edges, root, labels
        self._phrase = f"the value of the root {search.writer.said(root)} of {search.writer.said(edges)}"
        self.sources = tuple(part.name for one in (edges, root, labels) if one for part in one.walk() if part.name)
        values, self.carried, self._own = spare_names(3, search.cases, "children extras own")
        self.parts_values, self.meanings = (values,), {values: "the list of its children's values"}
        self.meanings[self._own] = f"its number in {labels.name if labels else ''}"
        self._least_label = min(min(case[labels.name]) for case in search.samples[0]) if labels else 0

    def piece_of(self, case: Case) -> Piece:
        root = evaluate(self._root, case)
        near, trees = neighbours(evaluate(self._edges, case), root), dict[int, Tree]()
        for vertex in reversed(nearest_first(near, root)):
            children = sorted(trees[other] for other in near[vertex] if other in trees)
            trees[vertex] = Tree(case[self._labels.name][vertex - 1] if self._labels else 0, tuple(children))
        return trees[root]

    def arguments(self, piece: Piece) -> Case:
        trees, parents = [piece], list[int]()
        for vertex, tree in enumerate(trees, 1):
            trees += tree.children
            parents += [vertex] * len(tree.children)
        edges = tuple((parent, child) for child, parent in enumerate(parents, 2))
        arguments: Case = {self.sources[0]: tuple(parents) if self._edges.op else edges}
        arguments |= {self._root.name: 1} if self._root.name else {}
        return arguments | ({self._labels.name: tuple(tree.label for tree in trees)} if self._labels else {})

    def parts(self, piece: Piece) -> Sequence[Piece]:
        return list(piece.children)

    def numbers(self, piece: Piece) -> dict[str, int]:
        return {self._own: piece.label} if self._labels else {}

    def wholes(self, piece: Piece) -> Sequence[Piece]:
        label = self._least_label
        return Tree(label, (piece,)), Tree(label, tuple(sorted((Tree(label), piece))))

    def measures(self) -> dict[str, Measure]:
        return {"which is its size": lambda piece: piece.size, "which is its height": lambda piece: piece.height}

    def looped(self, outline: Outline, recurrence: Recurrence, explanation: str) -> Expr:
        vertex, *values = blanks = list(map(blank_variable, ("vertex", "values", "carried")))
        terms = dict(zip((*self.parts_values, self.carried), values, strict=True))
        terms |= {self._own: item_of(self._labels, shifted(vertex, -1))} if self._labels else {}
        filling = {"step": recurrence.step, "carry": recurrence.carry}
        return outline.called(
            root_value,
            [self._edges, self._root],
            {name: outline.blank(one(terms), *blanks) for name, one in filling.items() if one},
            self._phrase,
            f"For each vertex, {explanation} The largest or smallest of no values is 0.",
            unused=[] if recurrence.carry else ["carried"],
            is_additive=True,
        )
