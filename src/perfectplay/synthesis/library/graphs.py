"""From the edges of a tree or a graph. A list has one number for each vertex, from 1 to the highest that is named."""

from perfectplay.synthesis.library import Numbers, Rows
from perfectplay.synthesis.library.totals import index_of_max, largest


def edge_count(edges: Rows) -> int:
    """The number of edges in {edges}."""
    return len(edges)


def edges_to_parents(parents: Numbers) -> Rows:
    """The tree {parents}."""
    return [[parents[at], at + 2] for at in range(len(parents))]


def neighbours(edges: Rows, vertex: int) -> Rows:
    """The neighbours of each vertex in {edges}, from 0 to at least {vertex}."""
    highest = vertex
    for edge in edges:
        highest = max(highest, edge[0], edge[1])
    near: list[list[int]] = []
    for _ in range(highest + 1):
        near.append([])
    for edge in edges:
        near[edge[0]].append(edge[1])
        near[edge[1]].append(edge[0])
    return near


def nearest_first(near: Rows, source: int) -> Numbers:
    """The vertices that can be reached from {source} through {near}, nearest first."""
    order = [source]
    is_seen = [0] * len(near)
    is_seen[source] = 1
    for at in range(len(near)):
        if at == len(order):
            break
        for other in near[order[at]]:
            if not is_seen[other]:
                is_seen[other] = 1
                order.append(other)
    return order


def degree(edges: Rows, vertex: int) -> int:
    """The degree of {vertex} in {edges}."""
    return sum(vertex in edge for edge in edges)


def degrees(edges: Rows) -> Numbers:
    """The degrees in {edges}."""
    near = neighbours(edges, 1)
    return [len(near[vertex]) for vertex in range(1, len(near))]


def distances(edges: Rows, source: int) -> Numbers:
    """The distances from {source} in {edges}."""
    near = neighbours(edges, source)
    found = [-1] * len(near)  # It stays so where there is no way.
    found[source] = 0
    for vertex in nearest_first(near, source):
        distance = found[vertex] + 1
        for other in near[vertex]:
            if found[other] < 0:
                found[other] = distance
    return found[1:]


def distance_between(edges: Rows, source: int, target: int) -> int:
    """The distance between {source} and {target} in {edges}."""
    found = distances(edges, source)
    return found[target - 1] if target <= len(found) else -1


def longest_path(edges: Rows) -> int:
    """The greatest distance from a vertex farthest from 1 in {edges}."""
    return largest(distances(edges, index_of_max(distances(edges, 1)) + 1))


def on_cycles(edges: Rows) -> Numbers:
    """The marks (1 for a vertex on or between cycles, else 0) of {edges}."""
    near = neighbours(edges, 1)
    left = [len(others) for others in near]
    peeled = [vertex for vertex in range(len(near)) if left[vertex] == 1]
    for at in range(len(near)):
        if at == len(peeled):
            break
        for other in near[peeled[at]]:
            left[other] -= 1
            if left[other] == 1:
                peeled.append(other)
    return [int(left[vertex] > 1) for vertex in range(1, len(near))]
