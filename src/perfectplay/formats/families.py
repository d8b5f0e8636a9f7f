"""Inputs that are made from a table's ranges by an expression, as in s="RB"*n for n=1..40."""

import builtins
import re
from collections.abc import Iterator, Mapping, Sequence
from types import CodeType
from typing import Any, NamedTuple

from perfectplay.compiler.syntax.expressions import compiled_expression, free_names
from perfectplay.compiler.syntax.predefined import PREDEFINED, PREDEFINED_NAMES
from perfectplay.formats.ranges import CaseRanges, points, read_own_value, read_ranges
from perfectplay.model.errors import InputError
from perfectplay.model.faults import described
from perfectplay.model.rules import Case, Rules
from perfectplay.model.wording import brief


class Family(NamedTuple):
    name: str
    """The input or parameter that the expression gives."""
    text: str
    code: CodeType
    uses: tuple[str, ...]


def read_families(rules: Rules, texts: Sequence[str]) -> list[Family]:
    families: list[Family] = []
    for text in texts:
        found = re.fullmatch(r"\s*(\w+)\s*=(?!=)(.+)", text, re.DOTALL)
        if not found:
            raise InputError(f"a family is NAME=EXPR, as in 's=\"ab\"*n', and not {brief(text)}")
        name, expression = rules.argument(found[1]).name, found[2].strip()
        if any(other.name == name for other in families):
            raise InputError(f"{name} has two families", name)
        code = compiled_expression(expression, f"the family {text!r}")
        families.append(Family(name, text, code, tuple(free_names(expression))))
    return families


def own_names(rules: Rules, families: Sequence[Family]) -> list[str]:
    """Returns the names in the families that are no input or parameter, and so may have a value only for them."""
    return list(dict.fromkeys(name for family in families for name in family.uses if name not in rules.arguments))


def read_with_families(rules: Rules, tokens: Sequence[str], families: Sequence[Family]) -> Case:
    """Reads a command's arguments, among which the families' own names may be."""
    names = own_names(rules, families)
    own = {token: token.partition("=") for token in tokens if "=" in token and token.partition("=")[0] in names}
    values = {name: read_own_value(name, text) for name, _, text in own.values()}
    return read_ranges(rules, [token for token in tokens if token not in own]) | values


class FamilyRanges(CaseRanges):
    """Ranges from which some of a case's values are worked out. `own` has the values of the families' own names."""

    is_plain = False

    def __init__(self, given: CaseRanges, families: Sequence[Family], own: Mapping[str, Any]) -> None:
        super().__init__(given.rules, given.template)
        self._given, self._families, self._own = given, families, own
        self._predefined: Case = {}
        exec(PREDEFINED, self._predefined)
        for name, value in own.items():
            self._collect(value, name)
        known = {*self.template, *own, *vars(builtins), *PREDEFINED_NAMES}
        known |= {name for name, argument in self.rules.arguments.items() if not argument.required}
        for family in families:
            if family.name in self.template:
                raise InputError(f"{family.name} has both a value and a family", family.name)
            if missing := [name for name in family.uses if name not in known]:
                raise InputError(f"the family {family.text!r} uses {missing[0]}: give its range, as {missing[0]}=1..40")
            known.add(family.name)
        if not self.spans:
            raise InputError(f"the family {families[0].text!r} needs a range, such as n=1..40")

    def partial(self) -> Iterator[Case]:
        names, spans = self.names[len(self._given.names) :], self.spans[len(self._given.spans) :]
        defaults = {name: one.default for name, one in self.rules.arguments.items() if not one.required}
        for given in self._given.partial():
            for point in points(spans):
                case, own = dict(given), {**self._own, **dict(zip(names, point, strict=True))}
                for family in self._families:
                    case[family.name] = self._member(family, defaults | case | own)
                yield case

    def _member(self, family: Family, values: Case) -> Any:
        where = " ".join(f"{name}={brief(values[name])}" for name in dict.fromkeys(family.uses) if name in values)
        try:
            value = eval(family.code, self._predefined | values)
            return self.rules.arguments[family.name].shape.conform(value, family.name)
        except InputError as error:
            raise InputError(f"the family {family.text!r}, for {where}: {error}", family.name) from None
        except Exception as error:
            raise InputError(f"the family {family.text!r} raised {described(error)} for {where}") from None
