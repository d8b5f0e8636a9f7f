"""Random rules of the kinds that the passes work on."""

from random import Random

HEAD = "from perfectplay import Dag, Digraph, Grid, Move, Tree\nFORMAT = 2\n"


class GameWriter:
    """Each method named in KINDS writes the rules of one kind of game."""

    def __init__(self, rng: Random):
        self.pick, self._rng = lambda *options: rng.choice(options), rng
        self.is_scoring = rng.random() < 0.4

    def rules(self, kind):
        return HEAD + getattr(self, kind)().replace("\n        ", "\n") + "\n" + self._settings()

    def _settings(self):
        if self.is_scoring:
            return "SCORING = True"
        return self.pick("", "", "", 'STUCK = "win"', 'STUCK = "draw"', 'ASK = "length"')

    def _move(self, state, *gains):
        again = self.pick(*[""] * 5, f", again={gains[0]} % 3 == 1")
        return f"Move({state}{f', gain={self.pick(*gains)}' if self.is_scoring else ''}{again})"

    def number(self):
        takes = self.pick("range(1, n + 1)", "range(1, k + 1)", "range(k, 2 * k + 1)", "range(n, 0, -1)", "(1, 4, k)",
                          "range(1, n // 2 + 1)", "range(1, n + 1, 2)", "range(2, n)")  # fmt: skip
        guard = self.pick("True", "True", "n % take == 0", "take * take <= n", "3 * take < n + k", "take > n // 3",
                          "take % 3 != 1", "take <= k", "take * k >= n")  # fmt: skip
        return f"""
        LAYOUT = "{self.pick("T / ", "")}n k"
        LIMITS = {{"n": (0, {self.pick(40, 3000)}), "k": (1, 30)}}
        def moves(n: int, *, k: int{self.pick("", "", ", player")}):
            for take in {takes}:
                if take <= n and {guard}:
                    yield {self._move("n - take", "take", "n", "1", "n - 2 * take", "take * take")}"""

    def two_numbers(self):
        limit = self.pick("2 * take", "take + 1", "max(last, take)", "last", "take % 3 + 1", "4 - min(last, 3)")
        return f"""
        LAYOUT = "T / n last"
        LIMITS = {{"n": (0, 40), "last": (1, 5)}}
        def moves(n: int, last: int):
            for take in range(1, {self.pick("min(n, last) + 1", "last + 1")}):
                if take <= n:
                    yield {self._move(f"(n - take, {limit})", "take", "last")}"""

    def slices(self):
        rests = self.pick("a[1:], a[:-1]", "a[1:], a[2:]", "a[:-1], a[1:-1]", "a[2:], a[:-3]", "a[:len(a) // 2], a[1:]")
        guard = self.pick("a", "a", "len(a) > 1", "a and a[0] != a[-1]", "sum(a) % 3", "a and max(a) > 2")
        gains = "sum(rest)", "a[0]", "sum(a) - sum(rest)", "len(rest)", "sum(x % 2 for x in rest)", "a[-1]"
        return f"""
        LAYOUT = "T / n / a[n]"
        LIMITS = {{"n": (0, {self.pick(30, 2000)}), "a": ({self.pick(0, -9)}, 9)}}
        def moves(a: tuple[int, ...]):
            if {guard}:
                for rest in ({rests}):
                    yield {self._move("rest", *gains)}"""

    def prefixes(self):
        takes = self.pick("range(1, len(a) + 1)", "range(1, min(k, len(a)) + 1)", "range(1, k + 1)", "range(2, 5)")
        guard = self.pick("a", "a", "take <= len(a)", "a and sum(a[:take]) <= 3 * k")
        return f"""
        LAYOUT = "T / n k / a[n]"
        LIMITS = {{"n": (1, 500), "k": (1, 20), "a": ({self.pick(0, -9)}, 9)}}
        def moves(a: tuple[int, ...], *, k: int):
            for take in {takes}:
                if {guard}:
                    yield {self._move("a[take:]", "sum(a[:take])", "a[0]", "sum(a[take:])", "take")}"""

    def totals(self):
        self.is_scoring = False
        mine = self.pick("mine + x", "mine + x", "mine - x", "2 * mine + x", "mine * x + 1", "mine // 2 + x")
        ending = self.pick("mine > theirs", "mine - theirs >= 2", "mine % 3 == 0", "(mine + theirs) % k == 0",
                           "mine % 2 == theirs % 3", "mine > 7",
                           "mine % k == 1", "mine % 4 == 0 or mine > 20")  # fmt: skip
        return f"""
        LAYOUT = "T / n k / a[n]"
        LIMITS = {{"n": (1, 7), "k": (1, 5), "a": ({self.pick(0, -4)}, 6)}}
        def start(a: tuple[int, ...], *, k: int): return a, 0, 0
        def outcome(a, mine, theirs, *, k): return None if a else "win" if {ending} else "{self.pick("loss", "draw")}"
        def moves(a, mine, theirs):
            for x, rest in ((a[0], a[1:]), {self.pick("(a[-1], a[:-1])", "(0, a[1:])")}):
                yield rest, {self.pick(f"theirs, {mine}", f"{mine}, theirs")}"""

    def subsets(self):
        start, loop, rest = self.pick(
            ("frozenset(range(1, n + 1))", "for x in left", "left - {x}"),
            ("frozenset(range(n))", "for x in sorted(left)", "left - {x, x + 1}"),
            ("frozenset()", "for x in range(n)", "left | {x}"),
            ("a", "for i, x in enumerate(left)", "left[:i] + left[i + 1:]"),
        )
        guard = self.pick("True", "total + x <= k", "(x + len(left)) % 3", "x % 2 == total % 2")
        total = self.pick("total + x", "total + x", "x", "total")
        return f"""
        LAYOUT = "T / n k / a[n]"
        LIMITS = {{"n": (1, 6), "k": (1, 20), "a": (0, 6)}}
        def start(a: tuple[int, ...], *, n: int, k: int): return {start}, 0
        def moves(left, total, *, n, k):
            {loop}:
                if {"x not in left and " if "|" in rest else ""}{guard}:
                    yield {self._move(f"({rest}, {total})", "x", "total")}"""

    def graph(self, shape="Dag"):
        guard = self.pick("a == v", "a == v", "v == a and b % 3", "b == v", "a == v and a + b != 5")
        if shape == "Digraph" and self.pick(True, False):
            return f"""
        LAYOUT = "T / n m v / edges[m][2]"
        LIMITS = {{"n": (2, 30), "m": (0, 40), "v": (1, "n")}}
        def moves(v: int, edges: Digraph):
            for a, b in edges:
                if {guard}:
                    yield {self._move("(a + b - v, edges)", "a", "b % 2")}
                {self.pick("if", "elif")} a % 2 and {self.pick("b == v", "a + 1 == v", "b == 2")}:
                    yield {self._move("(a, edges)", "a % 3")}"""
        return f"""
        LAYOUT = "T / n m v / edges[m][2]"
        LIMITS = {{"n": (2, 30), "m": (0, 40), "v": (1, "n")}}
        def moves(v: int, *, edges: {shape}{self.pick("", "", ", player")}):
            for a, b in edges:
                if {guard}:
                    yield {self._move("a" if guard == "b == v" else "b", "a", "b % 2", "(a + b) % 3")}"""

    def graph_with_cycles(self):
        return self.graph("Digraph") + self.pick(
            '\nENDLESS = "P1"', '\nENDLESS = "P2"', *[] if self.is_scoring else [""]
        )

    def grid(self):
        steps = self.pick("(0, 1), (1, 0)", "(0, 1), (1, 0), (1, 1)", "(1, -1), (0, 2)", "(2, 1), (1, -2), (0, 1)")
        return f"""
        LAYOUT = "T / h w / grid[h]"
        ALPHABET = ".#"
        LIMITS = {{"h": (1, 2000), "w": (1, 2000), "len(grid)": ("w", "w")}}
        def start(*, grid: Grid): return 0, 0
        def moves(y, x, *, grid):
            for down, right in ({steps}):
                if y + down < len(grid) and 0 <= x + right < len(grid[0]):
                    if {self.pick("True", "grid[y + down][x + right] == '.'")}:
                        yield {self._move("(y + down, x + right)", "(grid[y][x] == '#')", "y - x")}"""

    def heaps(self):
        self.is_scoring = False
        left = self.pick("range(x)", "range(x // 2, x)", "[d for d in range(1, x) if x % d == 0]",
                         "range(max(0, x - k), x)", "[x - t for t in (1, 3, k) if t <= x]",
                         "range(x // 3)")  # fmt: skip
        return f"""
        LAYOUT = "T / n k / a[n]"
        LIMITS = {{"n": (1, 3), "k": (1, 4), "a": (0, {self.pick(12, 500)})}}
        def moves(a: tuple[int, ...], *, k: int):
            for i, x in enumerate(a):
                for left in {left}:
                    yield (*a[:i], left, *a[i + 1:])"""

    def roots(self):
        later = self.pick("range(isqrt(n))", "range(isqrt(n) // 2, isqrt(n))", "range(min(n, 300) - 1, -1, -1)",
                          "range(n % 200 // 3, min(n, n % 200))")  # fmt: skip
        if self.pick(True, True, False):
            self.is_scoring = False
            return f"""
        from math import isqrt
        LAYOUT = "T / count / a[count]"
        LIMITS = {{"count": (1, 2), "a": (0, 10**10)}}
        def moves(a: tuple[int, ...]):
            for i, n in enumerate(a):
                for left in {later}:
                    yield (*a[:i], left, *a[i + 1:])"""
        return f"""
        from math import isqrt
        LAYOUT = "T / n"
        LIMITS = {{"n": (0, 10**10)}}
        def moves(n: int):
            for left in {later}:
                yield {self._move("left", "left", "n % 5")}"""

    def tree_walk(self):
        state, here, start, after = self.pick(
            ("here, seen", "here", "u, frozenset([u])", "(to, seen | {to})"),
            ("here, seen", "here", "u, frozenset()", "(to, seen | {here})"),
            ("here, seen", "here", "u, frozenset()", "(to, seen | {to})"),
            ("here, seen", "here", "u, frozenset([u, 1])", "(to, seen | {to})"),
            ("seen", "seen[-1]", "(u,)", "(*seen, to)"),
            ("seen", "seen[-1]", "(u,)", "seen + (to,)"),
        )
        guard = self.pick("True", "True", "True", "(to + weight) % 5", "to % 4 or 2 in seen")
        return f"""
        LAYOUT = "T / n u / edges[n-1][3]"
        LIMITS = {{"n": (2, 1000), "u": (1, "n"), "edges": (1, 9)}}
        def start(u: int, *, edges: Tree[int]): return {start}
        def moves({state}, *, edges):
            for x, y, weight in edges:
                for source, to in ((x, y), (y, x)):
                    if source == {here} and to not in seen and ({guard}):
                        yield {self._move(after, "weight", "to")}"""

    def short_cycles(self):
        idle = self.pick("(n, mode)", "(n, 2 - mode)", "(n, (mode + 1) % 3)", "(n, mode * 2 % 3)")
        gain = self.pick("", "", "", ", gain=mode") if self.is_scoring else ""
        return f"""
        LAYOUT = "T / n mode k"
        LIMITS = {{"n": (0, 500), "mode": (0, 2), "k": (1, 4)}}
        def moves(n: int, mode: int, *, k: int{self.pick("", ", player")}):
            if {self.pick("n % 3 == mode", "n > k", "n % 4 == 1", "n", "mode != n % 2")}:
                yield Move({idle}{gain}{self.pick("", "", ", again=mode == 1")})
            for take in {self.pick("(1 + mode, k + 1)", "range(1, k + 1)", "(2 * k - mode + 1,)")}:
                if take <= n:
                    yield {self._move("(n - take, take % 3)", "take", "n % 5 - 3", "-take")}"""


KINDS = [
    "number",
    "two_numbers",
    "slices",
    "prefixes",
    "totals",
    "subsets",
    "graph",
    "graph_with_cycles",
    "grid",
    "heaps",
    "roots",
    "tree_walk",
    "short_cycles",
]
