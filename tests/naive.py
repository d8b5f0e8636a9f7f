"""Random games on small graphs, and a solver for them that is small enough to be obviously right."""

from functools import cache
from random import Random
from types import ModuleType

from perfectplay import Move

WORTH = {"win": 1, "draw": 0, "loss": -1}


class RandomGame:
    """`edges[node, player]` is a list of (target, gain, again). Values are seen by P1."""

    def __init__(self, seed):
        rng = Random(seed)
        self.size = rng.randint(2, 9)
        self.scoring = rng.random() < 0.4
        self.partisan = rng.random() < 0.5
        self.stuck = rng.choice(["draw", "pass"] if self.scoring else ["loss", "loss", "win", "draw", "pass"])
        self.endless = "draw" if self.scoring else rng.choice(["draw", "draw", "P1", "P2"])
        cycles, turns, ends = rng.random() < 0.7, rng.random() < 0.4, rng.random() < 0.5
        level = [node // rng.choice([3, 4]) if self.scoring else 0 for node in range(self.size)]
        level.sort()
        self.edges, self.outcomes = {}, {}
        for node in range(self.size):
            for player in (1, 2):
                if player == 1 or self.partisan:
                    allowed = [to for to in range(self.size) if (level[to] <= level[node] if cycles else to < node)]
                    edges = [
                        (to, rng.randint(-3, 3) * (self.scoring and (level[to] < level[node] or not cycles)), again)
                        for to in rng.sample(allowed, min(len(allowed), rng.choice([0, 1, 1, 2, 2, 3, 4])))
                        for again in [turns and rng.random() < 0.3]
                    ]
                    final = rng.randint(-4, 4) if self.scoring else rng.choice(list(WORTH))
                    final = final if ends and rng.random() < 0.25 else None
                self.edges[node, player], self.outcomes[node, player] = edges, final
        self.within = cache(self.within)

    def module(self):
        def moves(node, player):
            return [
                Move(to, gain, again=again) if gain or again else to for to, gain, again in self.edges[node, player]
            ]

        rules = ModuleType("random_game")
        vars(rules).update(STUCK=self.stuck, ENDLESS=self.endless, SCORING=self.scoring)
        rules.moves = (lambda node, *, player: moves(node, player)) if self.partisan else lambda node: moves(node, 1)
        if self.partisan:
            rules.outcome = lambda node, *, player: self.outcomes[node, player]
        elif any(final is not None for final in self.outcomes.values()):
            rules.outcome = lambda node: self.outcomes[node, 1]
        return rules

    def options(self, node, player):
        """The final value, or (target, next player, points for P1) for each move."""
        sign, final = 3 - 2 * player, self.outcomes[node, player]
        if final is not None:
            return sign * WORTH.get(final, final)
        if edges := self.edges[node, player]:
            return [(to, player if again else 3 - player, sign * gain) for to, gain, again in edges]
        return [(node, 3 - player, 0)] if self.stuck == "pass" else sign * WORTH[self.stuck]

    def within(self, node, player, steps, unfinished):
        """Plain minimax, where play that outlasts `steps` moves without a gain is worth `unfinished`."""
        options = self.options(node, player)
        if isinstance(options, int):
            return options
        if steps == 0:
            return unfinished
        return (max if player == 1 else min)(
            gain + self.value(to, mover) if gain else self.within(to, mover, steps - 1, unfinished)
            for to, mover, gain in options
        )

    def value(self, node, player=1):
        # Whatever can be forced can be forced without visiting a position twice.
        return self.within(node, player, 2 * self.size + 1, {"P1": 1, "draw": 0, "P2": -1}[self.endless])

    def answer(self, node, player=1):
        value = self.value(node, player)
        return value if self.scoring else ["draw", "P1", "P2"][value]

    def distance(self, node):
        """The fewest moves in which the winner can force an end."""
        forced = (steps for steps in range(2 * self.size + 1) if self.within(node, 1, steps, 0))
        return next(forced, None)


def rules_file(games):
    """One rules file for many games of a kind, picked by the parameter `game`, so that it is compiled once."""
    starts, edges, outcomes = [0], [], []
    for game in games:
        for place in ((node, player) for node in range(9) for player in (1, 2)):
            edges += [int(word) for edge in game.edges.get(place, ()) for word in edge]
            starts.append(len(edges))
            final = game.outcomes.get(place)
            outcomes.append(99 if final is None else WORTH.get(final, final))
    keywords, player = ("game, player", "player") if games[0].partisan else ("game", "1")
    final = "value" if games[0].scoring else '"win" if value > 0 else "loss" if value < 0 else "draw"'
    return f"""
from perfectplay import Move
SCORING, STARTS, EDGES, OUTCOMES = {games[0].scoring}, {starts}, {edges}, {outcomes}
def place(node, game, player):
    return 18 * game + 2 * node + player - 1
def outcome(node: int, *, {keywords}):
    value = OUTCOMES[place(node, game, {player})]
    if value != 99:
        return {final}
def moves(node: int, *, {keywords}):
    here = place(node, game, {player})
    for at in range(STARTS[here], STARTS[here + 1], 3):
        if EDGES[at + 1] or EDGES[at + 2]:
            yield Move(EDGES[at], EDGES[at + 1], again=EDGES[at + 2] == 1)
        else:
            yield EDGES[at]
"""
