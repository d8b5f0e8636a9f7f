"""A table as a picture."""

import os
from typing import TYPE_CHECKING

from perfectplay.model.errors import InputError
from perfectplay.model.expert import Array
from perfectplay.model.table import Table
from perfectplay.render.svg import ACCENT, OUTCOMES

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_WINNERS = {winner: fill for winner, (fill, _) in OUTCOMES.items()}
SHARP_CELLS = 900
"""The most cells along an axis that are drawn sharp. More would be under a pixel each."""


def plot(table: Table, path: str | os.PathLike[str], title: str = "") -> None:
    """Draw a table of one or two ranges into an image file. Needs the extra `plot`."""
    try:
        from matplotlib.figure import Figure
        from matplotlib.ticker import MaxNLocator
    except ImportError:
        raise InputError("a picture needs Matplotlib: in perfectplay's folder, run pip install '.[plot]'") from None
    if len(table.axes) not in (1, 2) or not table.answers:
        raise InputError("a picture needs the answers over one or two ranges")
    if table.holds != "winner" and not all(isinstance(answer, int | float) for answer in table.counts):
        raise InputError("a picture needs answers that are all winners, or all single numbers")
    across, span = list(table.axes.items())[-1]
    is_grid, of_winners = len(table.axes) == 2, table.holds == "winner"
    height = 7 if is_grid else 2.2 if of_winners else 4
    figure = Figure(figsize=(8, height), dpi=150, layout="constrained")
    axes = figure.subplots()
    axes.set_title(title, parse_math=False)
    axes.set_xlabel(across)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True))
    if is_grid or of_winners:
        _draw_cells(axes, table, span)
    else:
        axes.plot(span, _cells(table, span)[0], ".", color=ACCENT)
        axes.set_ylabel(table.holds)
    try:
        figure.savefig(path)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot write {os.fspath(path)}: {getattr(error, 'strerror', None) or error}") from None


def _cells(table: Table, across: range) -> Array:
    import numpy as np

    codes: dict[object, float] = {None: np.nan} | {word: code for code, word in enumerate(_WINNERS)}
    return np.array([codes.get(answer, answer) for answer in table.answers], float).reshape(-1, len(across))


def _draw_cells(axes: "Axes", table: Table, across: range) -> None:
    from matplotlib.colors import ListedColormap
    from matplotlib.patches import Patch

    cells, is_grid = _cells(table, across), len(table.axes) == 2
    name, down = next(iter(table.axes.items())) if is_grid else ("", range(1))
    image = axes.imshow(
        cells,
        origin="lower",
        aspect="auto",
        interpolation="nearest" if max(cells.shape) <= SHARP_CELLS else "antialiased",
        extent=(across[0] - 0.5, across[-1] + 0.5, down[0] - 0.5, down[-1] + 0.5),
    )
    axes.set_ylabel(name)
    axes.yaxis.set_visible(is_grid)
    if table.holds == "winner":
        image.set(cmap=ListedColormap(list(_WINNERS.values())), clim=(0, len(_WINNERS) - 1))
        keys = [Patch(facecolor=_WINNERS[str(one)], edgecolor="grey", label=str(one)) for one in table.counts]
        axes.figure.legend(handles=keys, loc="outside right upper")
    else:
        axes.figure.colorbar(image, label=table.holds)
