"""Reading standard input in readable C++."""

from collections.abc import Sequence

from perfectplay.compiler import tree
from perfectplay.compiler.backends.lines import indented
from perfectplay.compiler.backends.readable.cpp.unit import CppUnit
from perfectplay.compiler.backends.readable.cpp.values import Values
from perfectplay.compiler.backends.readable.scopes import Scopes
from perfectplay.compiler.backends.readable.text import is_own_length
from perfectplay.compiler.tree import Expression
from perfectplay.compiler.types import BOOL, STR, Record, Type


class CppInput:
    """Writes the Read statements of one function."""

    def __init__(self, unit: CppUnit, scopes: Scopes, values: Values) -> None:
        self._unit, self._scopes, self._values = unit, scopes, values

    def lines(self, node: tree.Read) -> list[str]:
        declared = self._scopes.declared_at[node]
        places = [(self._scopes.name(one.variable), one.variable.type) for one in node.inputs]
        if not node.lengths:
            kinds: dict[str, list[str]] = {}
            for variable in declared:
                kinds.setdefault(self._unit.type_of(variable), []).append(self._scopes.name(variable))
            return [*(f"{kind} {', '.join(names)};" for kind, names in kinds.items()), _tokens(places)]
        lines, length = [], self._values.of(node.lengths[0])
        for one, (name, kind) in zip(node.inputs, places, strict=True):
            size = f"{length}, ' '" if kind == STR else length
            lines.append(
                f"{self._unit.type_name(kind)} {name}({size});"
                if one.variable in declared
                else f"{name}.resize({length});"
            )
        if len(places) == 1:
            return lines + self._items(*places[0], node.lengths[1:], 0)
        at = self._scopes.spare_name("i")
        cells = [(f"{name}[{at}]", _item_type(kind)) for name, kind in places]
        return [*lines, f"for (Int {at} = 0; {at} < {length}; {at}++) {_tokens(cells)}"]

    def _items(self, whole: str, kind: Type, lengths: Sequence[Expression], depth: int) -> list[str]:
        """Writes a loop that reads the items of a sequence, which has its length already."""
        item = _item_type(kind)
        if isinstance(item, Record):
            names = [self._scopes.spare_name("uvw"[at] if at < 3 else f"x{at}") for at in range(len(item.fields))]
            return [f"for (auto& [{', '.join(names)}] : {whole}) {_tokens(list(zip(names, item.fields, strict=True)))}"]
        name = self._scopes.spare_name(f"row{depth or ''}" if lengths else "x")
        head = f"for (auto& {name} : {whole})"
        if not lengths:
            return [f"{head} {_tokens([(name, item)])}"]
        body, size = [], self._scopes.spare_name("size")
        if is_own_length(lengths[0]):
            body = [f"Int {size};", f"std::cin >> {size};"]
        body.append(f"{name}.resize({size if body else self._values.of(lengths[0])});")
        return [f"{head} {{", *indented([*body, *self._items(name, item, lengths[1:], depth + 1)]), "}"]


def _item_type(kind: Type) -> Type:
    return STR if kind == STR else kind.inner[0]


def _tokens(places: Sequence[tuple[str, Type]]) -> str:
    if all(kind != BOOL for _, kind in places):
        return f"std::cin >> {' >> '.join(place for place, _ in places)};"
    return (
        ", ".join(f"{place} = read_truth()" if kind == BOOL else f"std::cin >> {place}" for place, kind in places) + ";"
    )
