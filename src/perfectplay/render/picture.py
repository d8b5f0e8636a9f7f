"""A table as a picture."""

import os

from perfectplay.api.table import Table
from perfectplay.model.errors import InputError

# Dark against light, so that the picture reads without colour too.
_WINNERS = {"P1": "#f1ece1", "draw": "#e0a030", "P2": "#1d3557"}


def plot(table: Table, path: str | os.PathLike[str], title: str = "") -> None:
    """Draw a table of one or two ranges into an image file. Needs the extra `plot`."""
    try:
        from matplotlib.colors import ListedColormap
        from matplotlib.figure import Figure
        from matplotlib.patches import Patch
        from matplotlib.ticker import MaxNLocator
    except ImportError:
        raise InputError("a picture needs Matplotlib: in perfectplay's folder, run pip install '.[plot]'") from None
    import numpy as np

    if len(table.axes) not in (1, 2) or not table.answers:
        raise InputError("a picture needs the answers over one or two ranges")
    *rows, (across, span) = table.axes.items()
    codes: dict[object, float] = {None: np.nan} | {word: code for code, word in enumerate(_WINNERS)}
    cells = np.array([codes.get(answer, answer) for answer in table.answers], float).reshape(-1, len(span))
    winners = table.holds == "winner"
    figure = Figure(figsize=(8, 7 if rows else 2.2 if winners else 4), dpi=150, layout="constrained")
    axes = figure.subplots()
    axes.set_title(title, parse_math=False)
    axes.set_xlabel(across)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True))
    if rows or winners:
        down = rows[0][1] if rows else range(1)
        image = axes.imshow(
            cells,
            origin="lower",
            aspect="auto",
            interpolation="nearest" if max(cells.shape) <= 900 else "antialiased",
            extent=(span[0] - 0.5, span[-1] + 0.5, down[0] - 0.5, down[-1] + 0.5),
            cmap=ListedColormap(list(_WINNERS.values())) if winners else "viridis",
            vmin=0 if winners else None,
            vmax=2 if winners else None,
        )
        axes.set_ylabel(rows[0][0] if rows else "")
        axes.yaxis.set_visible(bool(rows))
        if winners:
            keys = [Patch(facecolor=_WINNERS[str(w)], edgecolor="grey", label=str(w)) for w in table.counts]
            figure.legend(handles=keys, loc="outside right upper")
        else:
            figure.colorbar(image, label=table.holds)
    else:
        axes.plot(span, cells[0], ".", color=_WINNERS["P2"])
        axes.set_ylabel(table.holds)
    try:
        figure.savefig(path)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot write {os.fspath(path)}: {getattr(error, 'strerror', None) or error}") from None
