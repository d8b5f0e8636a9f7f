"""Seeded random rules files, whose states are tuples, strings, sets and trees."""

from generated.programs import Writer, names_in

FIELDS = {
    "t": ((3, 1, 2), ["t[:x] + (t[x] - 1,) + t[x + 1:] for x in range(len(t)) if t[x]", "t[1:] for x in t[:1]"]),
    "s": ("abba", ["s[:x] + s[x + 1:] for x in range(len(s))", "s.replace('b', 'a', 1) for x in [0] if 'b' in s"]),
    "f": (frozenset({-1, 2, 70}), ["f - {x} for x in sorted(f)", "f - {x, x + 3} for x in sorted(f)"]),
    "g": (frozenset({(0, 1), (1, 1), (5, -2)}), ["g - {(x, y)} for x, y in sorted(g)"]),
    "r": (((1, 2), (0, 3), (2, 2)), ["r[:x] + r[x + 1:] for x in range(len(r))"]),
    "o": (2, ["o - 1 if o else None for x in [0] if o is not None"]),
    "n": (((), ((), ()), ()), ["n[:x] + n[x] + n[x + 1:] for x in range(len(n))"]),
}
"""Where each starts, and its moves, which all make it smaller."""
OTHERS = {
    "b": "a * 5 % 7", "x": "a % 3", "y": "1 - a", "c": "'ab'[a % 2]", "s": "'ab' * a", "t": "(a, 2, 1)", "q": "a > 2",
    "u": "tuple(range(a))", "v": "[2, a, 0, 1]", "w": "[a]", "o": "a or None", "p": "(a, 1)", "r": "((a, 1), (2, 0))",
    "f": "frozenset({a, 1})", "g": "frozenset({(a, 1)})", "m": "{a, 2}", "d": "{0: a, 1: 2, a: 3}",
}  # fmt: skip
"""What a variable is where it is no field."""


def random_game(rng):
    """The rules' text, to follow the prelude, and a start. The rules may raise."""
    writer, names = Writer(rng), rng.sample(sorted(FIELDS), 2)
    scoring, has_cycles, partisan = (rng.random() < 0.4 for _ in range(3))
    state, player = f"a, {', '.join(names)}", "player" if partisan else "1"

    def hook(name, lines):
        body = "\n".join(f"    {writer.filled(line, 1)}" for line in lines)
        used = names_in(f"def _():\n{body}")
        others = "".join(f"    {other} = {value}\n" for other, value in OTHERS.items() if other in used - {*names})
        return f"def {name}({state}{', *, player' * partisan}):\n{others}{body}\n"

    gain = "$few" if scoring else "0"
    moves = [f"if a and ($truth or {player} == 2): yield Move((a - 1, {', '.join(names)}), {gain})"]
    for name in names:
        moves.append(f"for new in ({rng.choice(FIELDS[name][1])}):")
        after = ", ".join("new" if field == name else field for field in names)
        again = "$truth and a == 2" if rng.random() < 0.3 else "False"
        moves.append(f"    if $truth or a % 2: yield Move((a, {after}), {gain}, again={again})")
    if has_cycles:
        moves.append(f"if $truth: yield {'a' if scoring else '$int % 5'}, {', '.join(names)}")
    final = "$few" if scoring else repr(rng.choice(["win", "loss", "draw"]))
    outcome = hook("outcome", [f"if a == 1 and $truth: return {final}"]) if rng.random() < 0.4 else ""
    stuck = rng.choice(["draw"] if scoring else ["loss", "win", "draw"])
    settings = f"from perfectplay import Move\nSCORING, STUCK = {scoring}, {stuck!r}\n"
    return settings + hook("moves", moves) + outcome, (4, *(FIELDS[name][0] for name in names))
