"""What the calls in rewritten rules become. A probe keeps its value, and records an outcome with `cover`."""

import ast

from perfectplay.compiler.builders import known_int, literal, truth
from perfectplay.compiler.frontend.handlers import handles
from perfectplay.compiler.frontend.methods import attribute
from perfectplay.compiler.frontend.operators import compared
from perfectplay.compiler.frontend.site import Site
from perfectplay.compiler.primitives import primitive
from perfectplay.compiler.tree import Do, Expression, If
from perfectplay.compiler.types import BOOL, INTEGERS
from perfectplay.model.recorder import Recorder
from perfectplay.model.set_order import SetOrder


def _cover(probe: Expression, holds: Expression) -> Expression:
    return primitive("cover", BOOL, literal(2 * (known_int(probe) or 0)), holds)


@handles(SetOrder.ordered)
def _ordered(site: Site, items: Expression, picks_one: Expression, /) -> Expression:
    """Drops the call that orders a set, since only a program in which order cannot matter is ever run."""
    return items


@handles(SetOrder.popped)
def _popped(site: Site, items: Expression, /) -> Expression:
    return site.call(attribute(items, "pop", has_names=False))


@handles(Recorder.condition)
def _condition(site: Site, probe: Expression, value: Expression, /) -> Expression:
    if value.type == BOOL:
        return _cover(probe, value)
    value = site.keep(value)
    site.before.append(Do(_cover(probe, truth(value))))
    return value


@handles(Recorder.extreme)
def _extreme(site: Site, probe: Expression, choose: Expression, first: Expression, second: Expression, /) -> Expression:
    first, second = site.keep(first), site.keep(second)
    for is_second, (lesser, greater) in enumerate([(first, second), (second, first)]):
        is_less = compared(site.part(is_second), ast.Lt, lesser, greater)
        site.before.append(If(is_less, [Do(_cover(probe, literal(bool(is_second))))]))
    return site.call(choose, first, second)


@handles(Recorder.value)
def _value(site: Site, probe: Expression, value: Expression, first: Expression, /) -> Expression:
    if value.type not in INTEGERS:
        return value
    value = site.keep(value)
    if first.type in INTEGERS:
        site.before.append(Do(_cover(probe, compared(site, ast.NotEq, value, first))))
    else:  # It has not been reached yet. Saying so lets the analysis of ranges tell whether it can be.
        site.before.append(Do(_cover(probe, literal(False))))
    return value
