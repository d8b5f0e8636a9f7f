"""Wonderland Chase (Google Code Jam 2022): the Queen (P1) says where she will step, Alice steps, and the Queen does.

Either may stay put. Alice is caught when they meet. The answer is the number of steps until then, or SAFE.
A round is two moves here, as it is two steps there: the Queen's word, and then both steps.
"""

from perfectplay import Graph, Move

FORMAT = 2
LAYOUT = "T / n m alice queen / edges[m][2]"
LIMITS = {"T": (1, 100), "n": (2, 30), "m": (1, 60), "alice": (1, "n"), "queen": (1, "n")}
SAY = ("CAUGHT", "SAFE")
PREFIX = "Case #{case}: "
ENDLESS = "P2"
ASK = "length"


def start(alice: int, queen: int, *, n: int, edges: Graph):
    return alice, queen, queen


def outcome(alice, queen, plan):
    return "P1" if alice == queen else None


def moves(alice, queen, plan, *, edges, player):
    here = queen if player == 1 else alice
    for to in [here] + [u + v - here for u, v in edges if here in (u, v)]:
        if player == 1:
            yield Move((alice, queen, to), name=f"plan for {to}")
        elif to != queen:
            yield Move((to, plan, plan), name=f"step to {to}")


def valid(alice, queen):
    return alice != queen


def show(alice, queen, plan, *, edges):
    return Graph(edges, marks={plan: "plan", alice: "Alice", queen: "Queen"})
