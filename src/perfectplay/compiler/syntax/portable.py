"""A syntax tree as source that Python 3.8 can run, whichever Python writes it."""

import ast
import copy


def portable_source(node: ast.AST) -> str:
    return ast.unparse(ast.fix_missing_locations(_ForOldPythons().visit(copy.deepcopy(node))))


class _ForOldPythons(ast.NodeTransformer):
    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        """Keeps the brackets in `d[(a, *b)]`, which Python 3.11 and later leave out."""
        self.generic_visit(node)
        kinds = set(map(type, node.slice.elts)) if isinstance(node.slice, ast.Tuple) else set()
        if ast.Starred in kinds and ast.Slice not in kinds:
            node.slice = ast.Name(ast.unparse(node.slice))
        return node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        """Writes an f-string with strings in its fields as a sum. Python 3.12 would reuse its quotes inside it."""
        fields = [part for part in node.values if isinstance(part, ast.FormattedValue)]
        inside = (
            inner
            for field in ast.walk(node)
            if isinstance(field, ast.FormattedValue)
            for inner in ast.walk(field.value)
        )
        if not fields or not any(map(_is_a_string, inside)):
            self.generic_visit(node)
            return node
        pieces = [self._formatted(part) if isinstance(part, ast.FormattedValue) else part for part in node.values]
        return ast.Call(ast.Attribute(ast.Constant(""), "join"), [ast.List(pieces)], [])

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | list[ast.stmt]:
        """Defines `functools.cache`, which came with Python 3.9."""
        names = [alias.asname or "cache" for alias in node.names if alias.name in ("cache", "*")]
        if node.module != "functools" or not names:
            return node
        node.names = [alias for alias in node.names if alias.name != "cache"]
        definition = ast.parse(f"from functools import lru_cache as {names[0]}\n{names[0]} = {names[0]}(None)").body
        return [node, *definition] if node.names else definition

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        is_the_cache = ast.unparse(node) == "functools.cache"
        return ast.parse("functools.lru_cache(None)", mode="eval").body if is_the_cache else self.generic_visit(node)

    def _formatted(self, field: ast.FormattedValue) -> ast.expr:
        conversion = f"!{chr(field.conversion)}" if field.conversion > 0 else ""
        operands = [self.visit(one) for one in (field.value, field.format_spec) if one]
        pattern = f"{{{conversion}{':{}' if field.format_spec else ''}}}"
        return ast.Call(ast.Attribute(ast.Constant(pattern), "format"), operands, [])


def _is_a_string(node: ast.AST) -> bool:
    return isinstance(node, ast.JoinedStr) or (isinstance(node, ast.Constant) and isinstance(node.value, str | bytes))
