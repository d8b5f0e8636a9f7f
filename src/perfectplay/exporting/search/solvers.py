"""The searches that an exported Python program quotes. They keep to the Python of 3.8, which judges have.

A position is a state and the player to move. `turn` gives its final value, or else its moves: each is a gain, whether
the mover goes again, and the next position.
"""

from collections.abc import Callable, Iterable
from typing import Any

Position = tuple[Any, int]
Turn = Callable[[Position], Any]
Key = Callable[[Position], Any]
FAR = 10**9


def search_depth_first(root: Position, turn: Turn, key_of: Key, known: dict[Any, Any], ceiling: float) -> Any:
    """Returns the value for the mover, at most `ceiling`. With FAR as that, a win in d moves is FAR - d."""
    stack: list[list[Any]] = []
    position: Any = root
    while True:
        key = key_of(position)
        if key not in known:
            moves = turn(position)
            if isinstance(moves, int):
                known[key] = moves * FAR if ceiling == FAR else moves
            else:
                known[key] = None
                stack.append([key, iter(moves), None, None])
        elif known[key] is None:
            raise RuntimeError("play goes round")
        value = known[key]
        while stack:
            frame = stack[-1]
            if value is not None:
                gain, again, _ = frame[3]
                value = gain + (value if again else -value)
                frame[2] = value if frame[2] is None else max(frame[2], value)
            frame[3] = next(frame[1], None) if frame[2] != ceiling else None
            if frame[3]:
                position = frame[3][2]
                break
            value = frame[2] - (frame[2] > 0) + (frame[2] < 0) if ceiling == FAR else frame[2]
            known[stack.pop()[0]] = value
        else:
            return value


def search_grundy(state: Any, turn: Turn, key_of: Key, known: dict[Any, Any], parts_of: Callable[[Any], Any]) -> int:
    """The xor of the Grundy values of the state's parts."""
    waiting = list(parts_of(state))
    while waiting:
        key = key_of(waiting[-1])
        if known.get(key) is not None:
            waiting.pop()
            continue
        moves = turn(waiting[-1])
        children = [] if isinstance(moves, int) else [parts_of(after[0]) for _, _, after in moves]
        unknown = [part for parts in children for part in parts if known.get(key_of(part)) is None]
        if any(key_of(part) in known for part in unknown):
            raise RuntimeError("play goes round")
        known[key] = None
        waiting += unknown
        if not unknown:
            reached = {xor_of_all(known[key_of(part)] for part in parts) for parts in children}
            known[key] = min(set(range(len(reached) + 1)) - reached)
    return xor_of_all(known[key_of(part)] for part in parts_of(state))


def xor_of_all(values: Iterable[int]) -> int:
    total = 0
    for value in values:
        total ^= value
    return total


def search_backwards(root: Position, turn: Turn, key_of: Key, endless: int) -> int:
    """The value for P1 of a game that can go round. `endless` is what P1 gets if it never ends."""
    nodes, numbers = [root], {(key_of(root), root[1]): 0}
    parents: list[list[int]] = [[]]
    move_counts, finals = [0], {}
    for node, position in enumerate(nodes):
        moves = turn(position)
        if isinstance(moves, int):
            finals[node] = moves if position[1] == 1 else -moves
            continue
        for _, _, after in moves:
            child = numbers.setdefault((key_of(after), after[1]), len(nodes))
            if child == len(nodes):
                nodes.append(after)
                parents.append([])
                move_counts.append(0)
            parents[child].append(node)
            move_counts[node] += 1
    for wanted in (1, 0):  # Can P1 get that much? Whoever would fail by endless play must force an ending.
        forcer = 1 if endless < wanted else 2
        forced = [node for node, value in finals.items() if (value >= wanted) == (forcer == 1)]
        needed = [1 if nodes[node][1] == forcer else count for node, count in enumerate(move_counts)]
        for child in forced:
            for parent in parents[child]:
                needed[parent] -= 1
                if needed[parent] == 0:
                    forced.append(parent)
        if (0 in forced) == (forcer == 1):
            return wanted
    return -1


def count_winning_moves(root: Position, turn: Turn, value_of: Callable[[Position], int]) -> int:
    moves = turn(root)
    if isinstance(moves, int):
        return 0
    return sum(gain + (1 if again else -1) * value_of(after) > 0 for gain, again, after in moves)


def points_in_best_game(position: Position, turn: Turn, value_of: Callable[[Position], int]) -> list[int]:
    points = [0, 0]
    while True:
        moves, best, mover = turn(position), value_of(position), position[1]
        if isinstance(moves, int):
            points[mover - 1] += moves
            return points
        for gain, again, after in moves:
            if gain + (1 if again else -1) * value_of(after) == best:
                points[mover - 1] += gain
                position = after
                break


def spelt(answer: Any, words: dict[str, str]) -> str:
    """Writes an answer as the judge does."""
    if isinstance(answer, (tuple, list)):
        return " ".join(spelt(part, words) for part in answer)
    if isinstance(answer, bool):
        return words["P1" if answer else "P2"]
    return str(int(answer)) if isinstance(answer, float) and answer.is_integer() else words.get(answer, str(answer))
