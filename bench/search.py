"""The plain engine beside the same rules under functools.cache, and beside easyAI."""

from bench.measure import HERE, PERFECTPLAY, PYTHON, heading, once, row, side_by_side, verdict

RULES = HERE / "rules"


def main():
    floor = once(["true"]).megabytes
    heading("Search", "Table", "`functools.cache`", "perfectplay", "Time", "Memory")
    for work, name, size, ranges, flags in (
        ("three heaps, 60³", "three_heaps", 60, 3, []),
        ("a scoring game, 600²", "two_heap_score", 600, 2, []),
        ("Grundy values to 3,000", "splitting", 3000, 1, ["--grundy"]),
    ):
        ours = [PERFECTPLAY, "table", RULES / f"{name}.py", *[f"0..{size - 1}"] * ranges, "--count", "--csv", *flags]
        cached, run = side_by_side([[PYTHON, HERE / "rivals" / "cached.py", name, size], ours])
        row(
            work,
            *(f"{each.seconds:.2f} s, {each.megabytes:.0f} MB" for each in (cached, run)),
            verdict(run.seconds / cached.seconds, 0.9),
            verdict(run.megabytes / cached.megabytes, 1) if cached.megabytes > floor + 1 else "too small to measure",
        )

    heading("Cycles", "Positions", "Time", "For each position", "Memory")
    sizes = (250_000, 1_000_000)
    commands = [[PERFECTPLAY, "solve", RULES / "chase.py", 1, f"n={size}", "-q"] for size in sizes]
    for size, run in zip(sizes, side_by_side(commands, rounds=3, same_output=False), strict=True):
        row(f"{size:,}", f"{run.seconds:.2f} s", f"{run.seconds / size * 1e6:.1f} µs", f"{run.megabytes:.0f} MB")

    heading("easyAI", "Work", "easyAI", "perfectplay", "Ratio")
    heaps = (39, 38, 36)
    ours = [PERFECTPLAY, "solve", RULES / "three_heaps.py", *heaps, "-q"]
    easy, run = side_by_side([[PYTHON, HERE / "rivals" / "easy_ai.py", *heaps], ours], rounds=3)
    row(
        f"three heaps {heaps}",
        f"{easy.seconds:.2f} s",
        f"{run.seconds:.2f} s",
        verdict(run.seconds / easy.seconds, None),
    )
