"""What each part of a program reads and writes, so that a pass can tell whether code may be moved."""

from collections.abc import Sequence

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.aliasing import changed_by, mutable_types_in, unaliased_variables
from perfectplay.compiler.queries import assigned_by
from perfectplay.compiler.tree import Expression, Function, Node, Variable, walk
from perfectplay.compiler.types import IteratorOf, Type

Place = Variable | Type | str
"""A variable, all the lists, sets or dicts of one type that may have several names, or OUTSIDE."""
OUTSIDE = "input and output"


class Effects:
    """The effects of the code in some functions. A cached function counts as having none."""

    def __init__(self, functions: Sequence[Function]) -> None:
        self.unaliased = unaliased_variables(functions)
        self._reads: dict[Function, set[Place]] = {function: set() for function in functions}
        self._writes: dict[Function, set[Place]] = {function: set() for function in functions}
        self._of_generators: set[Place] = set()
        before = None
        while before != (before := sum(map(len, [*self._reads.values(), *self._writes.values()]))):
            for function in functions:
                self._reads[function] = _lasting(self.reads(*function.body))
                self._writes[function] = set() if function.is_cached else _lasting(self.writes(*function.body))
                if function.is_generator:
                    self._of_generators |= self._writes[function]
            if not any(function.is_recursive or function.is_generator for function in functions):
                break

    def reads(self, *nodes: Node) -> set[Place]:
        places: set[Place] = set()
        for node in walk(*nodes):
            if isinstance(node, tree.Local):
                places.add(node.variable)
                is_unaliased = node.variable in self.unaliased
                places |= mutable_types_in(node.type) - ({node.type} if is_unaliased else set())
            elif isinstance(node, tree.Constant):
                places |= mutable_types_in(node.type)
            elif isinstance(node, tree.Call):
                places |= self._reads.get(node.function, set())
                places |= mutable_types_in(node.type) if node.function.is_cached else set()
            elif isinstance(node, tree.Primitive) and node.name == "has_input":
                places.add(OUTSIDE)
        return places

    def writes(self, *nodes: Node) -> set[Place]:
        places: set[Place] = set()
        for node in walk(*nodes):
            places.update(assigned_by(node))
            if target := changed_by(node):
                places.add(self.place_of(target))
            if isinstance(node, tree.For) and isinstance(node.source.type, IteratorOf):  # Only now does it run.
                places |= self._of_generators
            elif isinstance(node, tree.Call) and not node.function.is_generator:
                places |= self._writes.get(node.function, set())
            elif isinstance(node, tree.Read | tree.Write):
                places.add(OUTSIDE)
        return places

    def place_of(self, container: Expression) -> Place:
        """Returns the place that stands for the contents of a list, a set or a dict."""
        if isinstance(container, tree.Local) and container.variable in self.unaliased:
            return container.variable
        return container.type

    def globals_read_by(self, *nodes: Node) -> set[Variable]:
        return {place for place in self.reads(*nodes) if isinstance(place, Variable) and place.is_global}


def _lasting(places: set[Place]) -> set[Place]:
    """Returns the places that outlast a call."""
    return {place for place in places if not isinstance(place, Variable) or place.is_global}
