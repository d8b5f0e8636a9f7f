"""The typed programs that a rules file is translated into."""

from dataclasses import dataclass
from typing import NamedTuple

from perfectplay.compiler.tree import Constant, Function, Program
from perfectplay.compiler.types import Type


@dataclass
class TypedRules:
    program: Program
    state: Type
    hooks: dict[str, Function]
    """A wrapper for each hook, which takes the state and the player, or for `start` the inputs."""
    parameters: dict[Constant, str]
    """The constants that stand for the game's parameters."""


class TypedAnswer(NamedTuple):
    program: Program
    """The `answer` hook, whose first function takes the inputs and then the parameters that the hook names."""
    stand_ins: list[Function]
    """The functions in the place of `solve`. Each body is to be replaced by a search from its inputs."""
