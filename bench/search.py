"""The plain engine beside the same rules under functools.cache, and beside easyAI."""

from bench.measure import HERE, PERFECTPLAY, PYTHON, heading, once, row, side_by_side, verdict

RULES = HERE.parent / "problems"


def plain(command, name, *words):
    return [PERFECTPLAY, command, RULES / f"{name}.py", *words, "--no-compile"]


def one_solve():
    numbers = ",".join(str(i * i % 1009) for i in range(1000))
    heading("One solve", "Position", "`functools.cache`", "perfectplay", "Time", "Memory")
    for work, name, inputs in (
        ("a winner, on a tuple of six heaps of 7", "neighbour_heaps", [7] * 6),
        ("a winner, on a string of 29 letters", "flip_pairs", ["x" * 29]),
        ("a winner, on a frozenset of 4 × 6 cells", "cram", [4, 6]),
        ("a score, on an interval of 1,000 numbers", "either_end", [f"row={numbers}"]),
    ):
        ours = plain("solve", name, *inputs, "-q")
        cached, run = side_by_side([[PYTHON, HERE / "rivals" / "cached_solve.py", name, *inputs], ours])
        row(
            work,
            *(f"{each.seconds:.2f} s, {each.megabytes:.0f} MB" for each in (cached, run)),
            verdict(run.seconds / cached.seconds, None),
            verdict(run.megabytes / cached.megabytes, None),
        )


def main():
    floor = once(["true"]).megabytes
    heading("Search", "Table", "`functools.cache`", "perfectplay", "Time", "Memory")
    for work, name, size, ranges, flags in (
        ("three heaps, 60³", "three_heaps", 60, 3, []),
        ("a scoring game, 600²", "two_heap_score", 600, 2, []),
        ("Grundy values to 3,000", "splitting", 3000, 1, ["--grundy"]),
    ):
        ours = plain("table", name, *[f"0..{size - 1}"] * ranges, "--count", "--csv", *flags)
        cached, run = side_by_side([[PYTHON, HERE / "rivals" / "cached.py", name, size], ours])
        row(
            work,
            *(f"{each.seconds:.2f} s, {each.megabytes:.0f} MB" for each in (cached, run)),
            verdict(run.seconds / cached.seconds, 0.9),
            verdict(run.megabytes / cached.megabytes, 1) if cached.megabytes > floor + 1 else "too small to measure",
        )

    one_solve()

    heading("Cycles", "Positions", "Time", "For each position", "Memory")
    sizes = (250_000, 1_000_000)
    commands = [plain("solve", "chase", 1, f"n={size}", "-q") for size in sizes]
    for size, run in zip(sizes, side_by_side(commands, rounds=3, same_output=False), strict=True):
        row(f"{size:,}", f"{run.seconds:.2f} s", f"{run.seconds / size * 1e6:.1f} µs", f"{run.megabytes:.0f} MB")

    heading("easyAI", "Work", "easyAI", "perfectplay", "Ratio")
    heaps = (39, 38, 36)
    ours = plain("solve", "three_heaps", *heaps, "-q")
    easy, run = side_by_side([[PYTHON, HERE / "rivals" / "easy_ai.py", *heaps], ours], rounds=3)
    row(
        f"three heaps {heaps}",
        f"{easy.seconds:.2f} s",
        f"{run.seconds:.2f} s",
        verdict(run.seconds / easy.seconds, None),
    )
