"""Rules that are only a signature."""

from perfectplay.api.find import find_rules

INTS = "tuple[int, ...]"


def rules_of(signature):
    names = {}
    exec(f"def moves({signature}): pass", names)
    return find_rules(names["moves"])
