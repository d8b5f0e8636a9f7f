"""Rewriting one Python function so that Numba can compile it, with arithmetic that cannot wrap in silence."""

import ast
from collections.abc import Callable
from typing import Any, NoReturn

from perfectplay.model.game import OUTCOMES

GOES_ON = -(2**63)
"""What a compiled `outcome` returns for None."""

_CHECKED = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.FloorDiv: "floordiv",
    ast.LShift: "lshift",
    ast.RShift: "rshift",
    ast.Pow: "power",
}
_REPLACED = {"sum": "total", "any": "some", "all": "every", "pow": "power", "abs": "absolute", "tuple": "same"}
_ALLOWED = {"range", "len", "min", "max", "int", "bool", "float", "divmod", "enumerate", "zip", "sorted", "list"}
_ADVICE: dict[type, str] = {
    ast.Dict: "a dict cannot be compiled. Use a tuple indexed by number, or an if",
    ast.DictComp: "a dict cannot be compiled. Use a tuple indexed by number, or an if",
    ast.Set: "a set cannot be compiled. Use a tuple, or the bits of an integer",
    ast.SetComp: "a set cannot be compiled. Use a loop, or the bits of an integer",
    ast.JoinedStr: "an f-string cannot be compiled. Use one only as the name of a Move",
    ast.Try: "try cannot be compiled. Test for the case with an if",
    ast.With: "with cannot be compiled. Do that work at the top of the file",
    ast.Global: "global cannot be compiled. Rules must depend on their arguments alone",
    ast.Nonlocal: "nonlocal cannot be compiled. Rules must depend on their arguments alone",
    ast.Import: "an import inside a function cannot be compiled. Move it to the top of the file",
    ast.ImportFrom: "an import inside a function cannot be compiled. Move it to the top of the file",
    ast.Lambda: "a lambda cannot be compiled. Make it a function at the top of the file",
    ast.FunctionDef: "a function inside a function cannot be compiled. Move it to the top of the file",
    ast.ClassDef: "a class cannot be compiled. Use integers and tuples",
    ast.Yield: "yield can be compiled only as a statement of its own",
}


class Uncompilable(Exception):
    def __init__(self, line: int, why: str) -> None:
        super().__init__(why)
        self.line = line


def statements(source: str, like: ast.AST, **holes: ast.expr) -> list[ast.stmt]:
    """Parse `source`, placed on the line of `like`, with the names in `holes` replaced."""

    class Filler(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> ast.expr:
            return holes.get(node.id, node)

    tree = ast.parse(source)
    for node in ast.walk(tree):
        ast.copy_location(node, like)
    return list(Filler().visit(tree).body)


def expression(source: str, like: ast.AST, **holes: ast.expr) -> ast.expr:
    statement = statements(source, like, **holes)[0]
    assert isinstance(statement, ast.Expr)
    return statement.value


class Rewriter(ast.NodeTransformer):
    """`resolve` says what a name from outside the function stands for in the compiled file, if anything.

    `emit` is the source that handles one move: its _STATE, _GAIN and _AGAIN. Only `moves` is given one.
    """

    def __init__(self, role: str, resolve: Callable[[str, int], str | None], scoring: bool, emit: str = "") -> None:
        self.role, self.resolve, self.scoring, self.emit = role, resolve, scoring, emit
        self._locals: set[str] = set()
        self._generator = False
        self._serial = 0

    def body(self, function: ast.FunctionDef) -> list[ast.stmt]:
        nodes = list(ast.walk(function))
        self._locals = {node.arg for node in nodes if isinstance(node, ast.arg)}
        self._locals |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
        self._generator = any(isinstance(node, ast.Yield | ast.YieldFrom) for node in nodes)
        block = self._block(function.body[bool(ast.get_docstring(function)) :])
        first = "_turns = 0" + "; _yielded = []" * (self._generator and not self.emit)
        return [*statements(first, function), *block, *self.visit_Return(ast.copy_location(ast.Return(), function))]

    def generic_visit(self, node: ast.AST) -> ast.AST:
        if type(node) in _ADVICE:
            _refuse(node, _ADVICE[type(node)])
        return super().generic_visit(node)

    def _block(self, block: list[ast.stmt]) -> list[ast.stmt]:
        results = [self.visit(statement) for statement in block]
        return [new for result in results for new in (result if isinstance(result, list) else [result])]

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id in self._locals:
            return node
        if outside := self.resolve(node.id, node.lineno):
            return expression(outside, node)
        if node.id in _REPLACED:
            return expression(f"_rt.{_REPLACED[node.id]}", node)
        if node.id not in _ALLOWED:
            _refuse(node, f"{node.id} cannot be compiled. Write it with integers, tuples and loops")
        return node

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        if isinstance(node.value, int) and node.value >= 2**63:
            _refuse(node, f"the number {node.value} does not fit in 64 bits")
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        left, right = self.visit(node.left), self.visit(node.right)
        if type(node.op) in _CHECKED:
            return expression(f"_rt.{_CHECKED[type(node.op)]}(_A, _B)", node, _A=left, _B=right)
        return ast.copy_location(ast.BinOp(left, node.op, right), node)

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        if isinstance(node.op, ast.USub) and not isinstance(node.operand, ast.Constant):
            return expression("_rt.sub(0, _A)", node, _A=self.visit(node.operand))
        if isinstance(node.op, ast.Invert):  # Numba's own takes a truth value to its opposite, where Python gives -2.
            return expression("_rt.sub(-1, _A)", node, _A=self.visit(node.operand))
        return self.generic_visit(node)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        current = expression(ast.unparse(node.target), node)
        value = self.visit(ast.copy_location(ast.BinOp(current, node.op, node.value), node))
        return ast.copy_location(ast.Assign([self.visit(node.target)], value), node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.stmt:
        new = ast.Assign([node.target], self.visit(node.value)) if node.value else ast.Pass()
        return ast.copy_location(new, node)

    def visit_Raise(self, node: ast.Raise) -> list[ast.stmt]:
        return statements("raise ValueError", node)  # Python words it when the position is replayed.

    def visit_Assert(self, node: ast.Assert) -> list[ast.stmt]:
        return statements("if not _A: raise ValueError", node, _A=self.visit(node.test))

    def visit_GeneratorExp(self, node: ast.GeneratorExp) -> ast.AST:
        return self.generic_visit(ast.copy_location(ast.ListComp(node.elt, node.generators), node))

    def visit_While(self, node: ast.While | ast.For) -> ast.AST:
        self.generic_visit(node)
        short = isinstance(node, ast.For) and isinstance(node.iter, ast.Tuple | ast.List)
        if not short:  # Nothing else could interrupt a loop that never ends.
            node.body[:0] = statements("_turns = _rt.turn(_turns)", node)
        return node

    visit_For = visit_While

    def visit_Call(self, node: ast.Call) -> ast.AST:
        match node:
            case ast.Call(ast.Attribute(ast.Call(ast.Name("bin"), [value]), "count"), [ast.Constant("1")]):
                return expression("_rt.bit_count(_A)", node, _A=self.visit(value))
            case ast.Call(ast.Attribute(value, "bit_count" | "bit_length" as method), []):
                return expression(f"_rt.{method}(_A)", node, _A=self.visit(value))
            case ast.Call(ast.Name("pow"), [_, _, _] as items):
                return expression("_rt.power_mod(*_A)", node, _A=self.visit(_as_tuple(items, node)))
            case ast.Call(ast.Name("sorted"), [ast.Tuple(items) | ast.List(items)], []) if 2 <= len(items) <= 4:
                return expression(f"_rt.sorted{len(items)}(*_A)", node, _A=self.visit(_as_tuple(items, node)))
        if move := self._move(node):
            return expression("_rt.Step(_S, _G + 0, _A != 0)", node, **dict(zip(("_S", "_G", "_A"), move, strict=True)))
        return self.generic_visit(node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if isinstance(node.value, ast.Name) and node.value.id not in self._locals:
            return expression(self.resolve(f"{node.value.id}.{node.attr}", node.lineno) or node.attr, node)
        return self.generic_visit(node)

    def visit_Expr(self, node: ast.Expr) -> Any:
        if isinstance(node.value, ast.Yield):
            return self._one(node.value.value or ast.copy_location(ast.Constant(None), node))
        return self._many(node.value.value) if isinstance(node.value, ast.YieldFrom) else self.generic_visit(node)

    def visit_Return(self, node: ast.Return) -> list[ast.stmt]:
        if self.emit:
            if not self._generator and node.value is None:
                return statements("raise ValueError", node)
            return [
                *(self._many(node.value) if node.value and not self._generator else []),
                *statements("return _tally", node),
            ]
        if self._generator:
            return statements("return _yielded", node)
        if self.role == "outcome":
            return statements(
                "return 0, _A", node, _A=self._outcome(node.value or ast.copy_location(ast.Constant(None), node))
            )
        if node.value is None:
            return statements("return" if self.role == "helper" else "raise ValueError", node)
        return statements("return _A", node, _A=self.visit(node.value))

    def _outcome(self, value: ast.expr) -> ast.expr:
        match value:
            case ast.Constant(None):
                return expression(str(GOES_ON), value)
            case ast.Constant(str(word)) if word in OUTCOMES and not self.scoring:
                return expression(str(OUTCOMES[word]), value)
            case ast.IfExp(test, body, other):
                return expression(
                    "_B if _A else _C", value, _A=self.visit(test), _B=self._outcome(body), _C=self._outcome(other)
                )
        return expression(f"_rt.{'points' if self.scoring else 'word'}(_A)", value, _A=self.visit(value))

    def _move(self, node: ast.expr) -> tuple[ast.expr, ...] | None:
        """The state, gain and turn of a call of Move. Its name is for people, so it is left out."""
        if not isinstance(node, ast.Call) or ast.unparse(node.func).partition(".")[0] in self._locals:
            return None
        if not ast.unparse(node.func).replace(".", "").isidentifier():
            return None
        if self.resolve(ast.unparse(node.func), node.lineno) != "_rt.Step":
            return None
        given = dict(zip(("state", "gain", "name", "again"), node.args, strict=False))
        given |= {str(keyword.arg): keyword.value for keyword in node.keywords}
        return tuple(self.visit(given.get(name) or expression("0", node)) for name in ("state", "gain", "again"))

    def _one(self, value: ast.expr) -> list[ast.stmt]:
        if not self.emit:
            return statements("_yielded.append(_A)", value, _A=self.visit(value))
        if isinstance(value, ast.IfExp):
            return self._branches(value, self._one)
        if move := self._move(value):
            return statements(self.emit, value, _STATE=move[0], _GAIN=move[1], _AGAIN=move[2])
        if isinstance(value, ast.Tuple | ast.BinOp):
            zero = expression("0", value)
            return statements(self.emit, value, _STATE=self.visit(value), _GAIN=zero, _AGAIN=zero)
        item = self._spare()
        holes = {f"_{part.upper()}": expression(f"_rt.{part}_of({item})", value) for part in ("state", "gain", "again")}
        return [*statements(f"{item} = _A", value, _A=self.visit(value)), *statements(self.emit, value, **holes)]

    def _many(self, value: ast.expr) -> list[ast.stmt]:
        """Emit each of an iterable's items, with no list built where its form allows."""
        match value:
            case ast.List(items) | ast.Tuple(items) if not any(isinstance(item, ast.Starred) for item in items):
                return [statement for item in items for statement in self._one(item)] or statements("pass", value)
            case ast.IfExp():
                return self._branches(value, self._many)
            case ast.BinOp(left, ast.Add(), right):
                return self._many(left) + self._many(right)
            case ast.BinOp(ast.List() as items, ast.Mult(), times):
                loop = f"for {self._spare()} in range(0 + ({ast.unparse(times)})): yield from {ast.unparse(items)}"
            case ast.ListComp(item, clauses) | ast.GeneratorExp(item, clauses):
                self._rename(value, clauses)
                heads = [
                    head
                    for clause in clauses
                    for head in (
                        f"for {ast.unparse(clause.target)} in {ast.unparse(clause.iter)}:",
                        *(f"if {ast.unparse(test)}:" for test in clause.ifs),
                    )
                ]
                loop = "\n".join(
                    " " * depth + line for depth, line in enumerate([*heads, f"yield {ast.unparse(item)}"])
                )
            case _:
                loop = f"for {(item_name := self._spare())} in {ast.unparse(value)}: yield {item_name}"
        return self._block(statements(loop, value))

    def _branches(self, choice: ast.IfExp, handle: Callable[[ast.expr], list[ast.stmt]]) -> list[ast.stmt]:
        return [ast.copy_location(ast.If(self.visit(choice.test), handle(choice.body), handle(choice.orelse)), choice)]

    def _rename(self, whole: ast.expr, clauses: list[ast.comprehension]) -> None:
        """A comprehension's names are its own; those of the loops that replace it would not be."""
        outer = set(ast.walk(clauses[0].iter))
        targets = (node.id for clause in clauses for node in ast.walk(clause.target) if isinstance(node, ast.Name))
        names = {name: self._spare() for name in targets}
        for node in ast.walk(whole):
            if isinstance(node, ast.Name) and node not in outer:
                node.id = names.get(node.id, node.id)

    def _spare(self) -> str:
        self._serial += 1
        self._locals.add(f"_v{self._serial}")
        return f"_v{self._serial}"


def _as_tuple(items: list[ast.expr], like: ast.AST) -> ast.expr:
    return ast.copy_location(ast.Tuple(items, ast.Load()), like)


def _refuse(node: ast.AST, why: str) -> NoReturn:
    raise Uncompilable(getattr(node, "lineno", 0), why)
