"""Which variable each name in a function stands for.

Assignments to one name are one variable only if some use can see them both. So `cells = set(cells)` makes a second
variable, with a type of its own.
"""

import ast
from collections.abc import Container, Iterable, Iterator

from perfectplay.compiler.syntax.source import Definition

Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp

_CONSUMERS = {"sum", "any", "all", "min", "max", "tuple", "list", "set", "frozenset", "sorted", "next", "dict"}
"""The functions that have used up a generator expression when they return."""


class Binding:
    """One variable, as the places that give it a value."""

    def __init__(self, name: str, *makers: ast.AST) -> None:
        self.name = name
        self.makers = list(makers)
        self.is_captured = False
        """Whether code that runs later, such as a lambda, uses the variable."""
        self.may_be_unset = False
        self._merged_into: Binding | None = None

    @property
    def root(self) -> "Binding":
        return self._merged_into.root if self._merged_into else self

    @property
    def is_static(self) -> bool:
        """Whether the binding names an inner function or an import, which need no variable."""
        return any(isinstance(maker, ast.FunctionDef | ast.alias) for maker in self.makers)

    @property
    def is_cell(self) -> bool:
        never_changes = len(self.makers) == 1 and isinstance(self.makers[0], ast.arg)
        return not self.is_static and (self.may_be_unset or (self.is_captured and not never_changes))

    def merge(self, other: "Binding") -> None:
        mine, theirs = self.root, other.root
        if mine is not theirs:
            theirs._merged_into = mine
            mine.makers += theirs.makers
            mine.is_captured |= theirs.is_captured
            mine.may_be_unset |= theirs.may_be_unset


Reaching = dict[str, frozenset[Binding | None]]
"""For each name, the assignments that may be the latest. None stands for no assignment yet."""


class _Scope:
    def __init__(self, node: ast.AST, names: Iterable[str], runs_later: bool) -> None:
        self.node = node
        self.runs_later = runs_later
        self.whole = {name: Binding(name) for name in names}
        """Each name as one variable, which it is in a comprehension and wherever it is captured."""
        self.assignments: dict[ast.AST, Binding] = {}
        self.reaching: Reaching = {name: frozenset([None]) for name in self.whole}
        self.outside: list[Binding] = []
        """The variables of enclosing scopes that this scope uses."""


class Bindings:
    """The variables of a top-level function and all that is inside it. `shadowed` are its module's names."""

    def __init__(self, definition: Definition, shadowed: Container[str]) -> None:
        self._shadowed = shadowed
        self._reads: dict[ast.AST, Binding] = {}
        self._writes: dict[ast.AST, Binding] = {}
        self._scopes: dict[ast.AST, _Scope] = {}
        self._open: list[_Scope] = []
        self._loops: list[tuple[list[Reaching], list[Reaching]]] = []  # What reaches each `break` and `continue`.
        self._function(definition)

    def read(self, node: ast.Name) -> Binding | None:
        """Returns the variable that a name reads, or None for a name of the module or a built-in one."""
        return self._reads[node].root if node in self._reads else None

    def written(self, node: ast.AST) -> Binding | None:
        return self._writes[node].root if node in self._writes else None

    def own(self, node: ast.AST) -> list[Binding]:
        """The variables that a function or a comprehension makes."""
        scope = self._scopes[node]
        return list(dict.fromkeys(binding.root for binding in scope.assignments.values()))

    def captured(self, node: ast.AST) -> list[Binding]:
        """The outer variables that an inner function needs, also for the inner functions that it calls."""
        needed = list(dict.fromkeys(binding.root for binding in self._scopes[node].outside))
        for binding in needed:
            for maker in binding.makers:
                if isinstance(maker, ast.FunctionDef):
                    needed += [more.root for more in self._scopes[maker].outside if more.root not in needed]
        return [binding for binding in dict.fromkeys(needed) if not binding.is_static]

    @property
    def _flow(self) -> _Scope:
        return next(scope for scope in reversed(self._open) if isinstance(scope.node, Definition))

    def _function(self, node: Definition) -> None:
        parameters = parameters_of(node)
        names = [parameter.arg for parameter in parameters] + _assigned_names(node)
        scope = self._scopes.setdefault(node, _Scope(node, names, runs_later=True))
        self._open.append(scope)
        scope.reaching = {name: frozenset([None]) for name in scope.whole}
        for parameter in parameters:
            self._write(parameter.arg, parameter)
        self._visit_all(node.body if isinstance(node.body, list) else [node.body])
        for binding in scope.assignments.values():
            if scope.whole[binding.name].root.is_captured:
                scope.whole[binding.name].merge(binding)
        self._open.pop()

    def _comprehension(self, node: Comprehension, runs_later: bool) -> None:
        self._visit(node.generators[0].iter)
        targets = [part for clause in node.generators for part in ast.walk(clause.target)]
        names = [target.id for target in targets if isinstance(target, ast.Name) and isinstance(target.ctx, ast.Store)]
        self._open.append(self._scopes.setdefault(node, _Scope(node, names, runs_later)))
        for clause in node.generators:
            if clause is not node.generators[0]:
                self._visit(clause.iter)
            self._visit_all([clause.target, *clause.ifs])
        self._visit_all([node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt])
        self._open.pop()

    def _owner(self, name: str) -> tuple[_Scope | None, list[_Scope]]:
        """Returns the scope that has a name, and the open scopes inside it."""
        for depth in reversed(range(len(self._open))):
            scope = self._open[depth]
            if name in scope.whole:
                return scope, self._open[depth + 1 :]
            if isinstance(scope.node, Definition) and name in _declared(scope.node, ast.Global):
                break
        return None, []

    def _read(self, node: ast.Name) -> None:
        owner, inner = self._owner(node.id)
        if owner is None:
            return
        binding = owner.whole[node.id]
        if any(scope.runs_later for scope in inner):
            binding.root.is_captured = True
        elif isinstance(owner.node, Definition):
            binding = self._reads.get(node) or Binding(node.id)
            for assignment in owner.reaching[node.id]:
                if assignment:
                    assignment.merge(binding)
                else:
                    binding.root.may_be_unset = True
        self._reads[node] = binding
        for scope in inner:
            scope.outside.append(binding)

    def _write(self, name: str, node: ast.AST) -> None:
        owner, inner = self._owner(name)
        if owner is None:
            return
        binding = self._writes[node] = owner.assignments.setdefault(node, Binding(name, node))
        if inner:  # By `nonlocal`, or by `:=` in a comprehension.
            owner.whole[name].root.is_captured = True
        if inner or not isinstance(owner.node, Definition):
            owner.whole[name].merge(binding)
        for scope in inner:
            scope.outside.append(binding)
        if not inner:
            owner.reaching = owner.reaching | {name: frozenset([binding])}

    def _visit_all(self, nodes: Iterable[ast.AST]) -> None:
        for node in nodes:
            self._visit(node)

    def _visit(self, node: ast.AST) -> None:
        match node:
            case ast.Name(ctx=ast.Load()):
                self._read(node)
            case ast.Name():
                self._write(node.id, node)
            case ast.alias():
                self._write(_imported_name(node), node)
            case ast.FunctionDef():
                self._write(node.name, node)
                self._function(node)
            case ast.Lambda():
                self._function(node)
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                self._comprehension(node, runs_later=isinstance(node, ast.GeneratorExp))
            case ast.Starred(value=ast.GeneratorExp() as inner) | ast.YieldFrom(value=ast.GeneratorExp() as inner):
                self._comprehension(inner, runs_later=False)
            case ast.Call(args=[ast.GeneratorExp() as inner, *others]) if self._consumes(node.func):
                self._visit(node.func)
                self._comprehension(inner, runs_later=False)
                self._visit_all([*others, *node.keywords])
            case ast.Assign():
                self._visit_all([node.value, *node.targets])
            case ast.AnnAssign() | ast.NamedExpr():
                self._visit_all([node.value, node.target] if node.value else [])
            case ast.AugAssign(target=ast.Name() as target):
                self._read(target)
                self._visit_all([node.value, target])
            case ast.Dict():
                self._visit_all(part for pair in zip(node.keys, node.values, strict=True) for part in pair if part)
            case _:
                self._control(node)

    def _control(self, node: ast.AST) -> None:
        match node:
            case ast.If():
                self._visit(node.test)
                self._either(node.body, node.orelse)
            case ast.IfExp():
                self._visit(node.test)
                self._either([node.body], [node.orelse])
            case ast.BoolOp():
                self._as_far_as_needed(node.values)
            case ast.Compare():
                self._visit(node.left)
                self._as_far_as_needed(node.comparators)
            case ast.For() | ast.While():
                self._loop(node)
            case ast.Try():  # An exception ends the typed program, so no handler ever runs.
                self._visit_all([*node.body, *node.orelse, *node.finalbody])
            case ast.Break() | ast.Continue():
                breaks, continues = self._loops[-1]
                (breaks if isinstance(node, ast.Break) else continues).append(self._flow.reaching)
                self._stop()
            case _:
                self._visit_all(ast.iter_child_nodes(node))
                if isinstance(node, ast.Return | ast.Raise):
                    self._stop()

    def _consumes(self, function: ast.expr) -> bool:
        if isinstance(function, ast.Name):
            is_built_in = function.id not in self._shadowed and not self._owner(function.id)[0]
            return function.id in _CONSUMERS and is_built_in
        return isinstance(function, ast.Attribute) and function.attr == "join"

    def _stop(self) -> None:
        self._flow.reaching = dict.fromkeys(self._flow.reaching, frozenset())

    def _meet(self, others: Iterable[Reaching]) -> None:
        for other in others:
            self._flow.reaching = {name: found | other[name] for name, found in self._flow.reaching.items()}

    def _either(self, first: Iterable[ast.AST], second: Iterable[ast.AST]) -> None:
        before = self._flow.reaching
        self._visit_all(first)
        after_first, self._flow.reaching = self._flow.reaching, before
        self._visit_all(second)
        self._meet([after_first])

    def _as_far_as_needed(self, nodes: Iterable[ast.AST]) -> None:
        exits = []
        for node in nodes:
            self._visit(node)
            exits.append(self._flow.reaching)
        self._meet(exits)

    def _loop(self, node: ast.For | ast.While) -> None:
        breaks: list[Reaching] = []
        if isinstance(node, ast.For):
            self._visit(node.iter)
        for _ in range(2):  # The second round sees what the first assigns.
            at_top = self._flow.reaching
            if isinstance(node, ast.While):
                self._visit(node.test)
            at_exit = self._flow.reaching
            continues: list[Reaching] = []
            self._loops.append((breaks, continues))
            self._visit_all([node.target, *node.body] if isinstance(node, ast.For) else node.body)
            self._loops.pop()
            self._meet([at_top, *continues])
        self._flow.reaching = at_exit
        if isinstance(node, ast.While) and isinstance(node.test, ast.Constant) and node.test.value:
            self._stop()
        self._visit_all(node.orelse)
        self._meet(breaks)


def parameters_of(node: Definition) -> list[ast.arg]:
    every = [*node.args.posonlyargs, *node.args.args, node.args.vararg, *node.args.kwonlyargs, node.args.kwarg]
    return [parameter for parameter in every if parameter]


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Yields all that is inside a function, but not inside its inner functions."""
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, Definition):
            yield from own_nodes(child)


def _imported_name(node: ast.alias) -> str:
    return node.asname or node.name.partition(".")[0]


def _declared(node: Definition, kind: type[ast.Global | ast.Nonlocal]) -> set[str]:
    return {name for part in own_nodes(node) if isinstance(part, kind) for name in part.names}


def _assigned_names(node: Definition) -> list[str]:
    parts = list(own_nodes(node))
    targets = {name for part in parts if isinstance(part, ast.comprehension) for name in ast.walk(part.target)}
    names = []
    for part in parts:
        if isinstance(part, ast.Name) and not isinstance(part.ctx, ast.Load) and part not in targets:
            names.append(part.id)
        elif isinstance(part, ast.FunctionDef):
            names.append(part.name)
        elif isinstance(part, ast.alias):
            names.append(_imported_name(part))
    elsewhere = _declared(node, ast.Global) | _declared(node, ast.Nonlocal)
    return [name for name in names if name not in elsewhere]
