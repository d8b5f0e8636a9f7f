"""Filling constants into a function's syntax tree, and cutting the branches that they rule out."""

import ast
import copy
from collections.abc import Mapping
from typing import Any


def specialised(function: ast.FunctionDef, constants: Mapping[str, Any]) -> ast.FunctionDef:
    result: ast.FunctionDef = _Specialiser(constants).visit(copy.deepcopy(function))
    return ast.fix_missing_locations(result)


class _Specialiser(ast.NodeTransformer):
    def __init__(self, constants: Mapping[str, Any]) -> None:
        self._constants = constants

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Constant(self._constants[node.id]) if node.id in self._constants else node

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        return self._evaluated(node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        return self._evaluated(node)

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        self.generic_visit(node)
        decisive, values = isinstance(node.op, ast.Or), []
        for value in node.values:
            if not isinstance(value, ast.Constant) or bool(value.value) == decisive or value is node.values[-1]:
                values.append(value)
            if isinstance(value, ast.Constant) and bool(value.value) == decisive:
                break
        return values[0] if len(values) == 1 else ast.BoolOp(node.op, values)

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        self.generic_visit(node)
        return (node.body if node.test.value else node.orelse) if isinstance(node.test, ast.Constant) else node

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        return (node.body if node.test.value else node.orelse) if isinstance(node.test, ast.Constant) else node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self.generic_visit(node)
        returns = [at for at, statement in enumerate(node.body) if isinstance(statement, ast.Return)]
        node.body = node.body[: returns[0] + 1] if returns else node.body
        return node

    def _evaluated(self, node: ast.expr) -> ast.AST:
        self.generic_visit(node)
        if any(isinstance(part, ast.Name) for part in ast.walk(node)):
            return node
        return ast.Constant(eval(compile(ast.fix_missing_locations(ast.Expression(node)), "", "eval")))
