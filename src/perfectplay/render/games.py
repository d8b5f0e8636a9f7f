"""GameInfo as text."""

from collections.abc import Sequence

from perfectplay.model.description import GameInfo
from perfectplay.render.text import LabelledLine, Lines


def catalogue_lines(games: Sequence[GameInfo]) -> Lines:
    for info in games:
        yield f"{info.name:<13}{info.summary.partition(': ')[2]}"


def game_lines(info: GameInfo) -> Lines:
    yield f"{info.rules or info.name}\n"
    for label, arguments in (("Input", info.inputs), ("Parameter", info.parameters)):
        for name, shape in arguments.items():
            yield LabelledLine(label, f"{name}, {shape}", folds=False)
    if info.layout:
        yield LabelledLine("Layout", info.layout, folds=False)
    if info.example is not None:
        yield LabelledLine("Example", f"perfectplay solve {info.name} {info.example}".rstrip(), folds=False)
