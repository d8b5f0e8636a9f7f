"""Where the vertices of a tree or a graph go, in units of one edge's length."""

import math
from collections import defaultdict
from typing import Any

from perfectplay.model.board import Network

Point = tuple[float, float]
ROUNDS = 150
LEVEL = 1.05
"""The distance from one depth of a tree to the next."""
SIBLINGS = 0.72
SPREAD = 1.7
"""The length of a graph's edges, which need room to pass between other vertices and their marks."""


def placed(network: Network) -> dict[Any, Point]:
    near = defaultdict(list)
    for u, v in network.edges:
        near[u].append(v)
        near[v].append(u)
    vertices = sorted(network.vertices, key=lambda vertex: (len(str(vertex)), str(vertex)))
    return _in_levels(vertices, near) if network.kind.endswith("tree") else _by_distances(vertices, near)


def _depths(root: Any, near: dict[Any, list[Any]]) -> dict[Any, int]:
    depths, waiting = {}, [(root, 0)]
    while waiting:
        vertex, depth = waiting.pop()
        if vertex not in depths:
            depths[vertex] = depth
            waiting += [(other, depth + 1) for other in sorted(near[vertex], reverse=True)]
    return depths


def _in_levels(vertices: list[Any], near: dict[Any, list[Any]]) -> dict[Any, Point]:
    """Lays a tree out from its lowest vertex. Leaves stand side by side, and a parent above its children."""
    points: dict[Any, Point] = {}
    leaves = 0
    for root in vertices:
        depths = {} if root in points else _depths(root, near)
        children = {one: [other for other in near[one] if depths[other] == depths[one] + 1] for one in depths}
        for leaf in (one for one in depths if not children[one]):
            points[leaf], leaves = (leaves * SIBLINGS, depths[leaf] * LEVEL), leaves + 1
        for parent in (one for one in reversed(depths) if children[one]):
            across = [points[child][0] for child in children[parent]]
            points[parent] = (min(across) + max(across)) / 2, depths[parent] * LEVEL
    return points


def _by_distances(vertices: list[Any], near: dict[Any, list[Any]]) -> dict[Any, Point]:
    """Lays a graph out by stress majorization, so that distances on paper come near those along edges."""
    import numpy as np

    count = len(vertices)
    wanted = np.array([[float(u != v) if u == v or v in near[u] else math.inf for v in vertices] for u in vertices])
    for through in range(count):
        wanted = np.minimum(wanted, wanted[:, [through]] + wanted[[through]])
    wanted = SPREAD * np.where(np.isinf(wanted), wanted[np.isfinite(wanted)].max(initial=0) + 1, wanted)
    weights = np.divide(1, wanted**2, out=np.zeros_like(wanted), where=wanted > 0)
    points = np.exp(2j * np.pi * np.arange(count) / max(count, 1)) * (1 + np.arange(count) / 50)
    for at in list(range(count)) * ROUNDS if count > 1 else ():
        away = points[at] - points
        directions = away / np.maximum(abs(away), 1e-9)
        points[at] = np.average(points + wanted[at] * directions, weights=weights[at])
    if count > 1:  # Its long side lies flat.
        points *= np.exp(-0.5j * np.angle(((points - points.mean()) ** 2).sum()))
    return {vertex: (float(point.real), float(point.imag)) for vertex, point in zip(vertices, points, strict=True)}
