"""The kinds of input, one module a shape. Each reads, writes, validates, enumerates, draws, grows and shrinks."""

from collections.abc import Iterator
from importlib import import_module

from perfectplay.model.shape import Shape

NAMES = (
    "integer.Integer",
    "boolean.Boolean",
    "string.String",
    "tree.TreeShape",
    "parents.ParentsShape",
    "any_parents.AnyParentsShape",
    "graph.GraphShape",
    "graph.DigraphShape",
    "dag.DagShape",
    "labelled.LabelledEdges",
    "grid.GridShape",
    "permutation.PermutationShape",
    "list.List",
    "unknown.Unknown",
)
"""The module and class of each shape. An annotation gets the first that takes it, and the last takes any."""


def shape_classes() -> Iterator[type[Shape]]:
    for name in NAMES:
        module, _, kind = name.partition(".")
        yield getattr(import_module(f"{__name__}.{module}"), kind)


def shape_of(annotation: object) -> Shape:
    shapes = (kind.for_annotation(annotation, shape_of) for kind in shape_classes())
    return next(shape for shape in shapes if shape is not None)
