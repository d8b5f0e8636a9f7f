"""The built-in games: rules files like any user's, each with an EXPERT added."""

from dataclasses import replace
from functools import cache
from importlib import import_module

from perfectplay.loading.rules import read_rules
from perfectplay.model.rules import Rules

NAMES = ("permutation", "palindrome", "reduction", "nim", "subtraction", "wythoff", "kayles", "tic-tac-toe")


@cache
def built_in(name: str) -> Rules:
    module = import_module(f"perfectplay.games.{name.replace('-', '_')}")
    rules = read_rules(vars(module), name, name, module.EXPERT)
    return replace(rules, alphabet=module.EXPERT.case_letters)
