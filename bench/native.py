"""Native search beside functools.cache, memoised C++, the plain engine and OpenSpiel. No flag asks for it."""

import json
import subprocess

from bench.measure import HERE, PERFECTPLAY, PYTHON, WORK, compiled, forget, heading, once, row, side_by_side, verdict

RULES, RIVALS, EXAMPLES = HERE.parent / "problems", HERE / "rivals", HERE.parent / "examples"


def numbers(count):
    return "row=" + ",".join(str(i * i % 1009) for i in range(count))


POSITIONS = (
    # What it is, its rules, its inputs, and inputs with about a tenth of the positions.
    ("a tuple of eight heaps of 7", "neighbour_heaps", [7] * 8, [7] * 6 + [6]),
    ("a string of 34 letters", "flip_pairs", ["x" * 34], ["x" * 29]),
    ("a frozenset of 5 × 6 cells", "cram", [5, 6], [5, 5]),
    ("a scored interval of 4,000 numbers", "either_end", [numbers(4000)], [numbers(1265)]),
)


def ours(command, name, *words):
    return [PERFECTPLAY, command, RULES / f"{name}.py", *words, "--seconds", 600]


def shown(run):
    return f"{run.seconds:.1f} s, {run.megabytes:.0f} MB"


def beside_python():
    heading("One solve, empty cache", "Position", "`functools.cache`", "perfectplay", "Time", "Memory")
    for work, name, inputs, _ in POSITIONS:
        commands = [[PYTHON, RIVALS / "cached_solve.py", name, *inputs], ours("solve", name, *inputs, "-q")]
        cached, run = side_by_side(commands, rounds=1, before=forget)
        time, memory = verdict(run.seconds / cached.seconds, 0.1), verdict(run.megabytes / cached.megabytes, 0.25)
        row(work, shown(cached), shown(run), time, memory)


def beside_cpp(memoised):
    heading("One solve, warm cache", "Position", "C++", "perfectplay", "Time")
    for work, name, inputs, _ in POSITIONS:
        command = ours("solve", name, *inputs, "-q")
        once(command)
        cpp, run = side_by_side([[memoised, name, *inputs], command], rounds=3)
        row(work, shown(cpp), shown(run), verdict(run.seconds / cpp.seconds, 0.5))


def positions(command):
    once([*command, "--json"])
    return json.loads((WORK / "output").read_text())["positions"]


def growth():
    """The cache is warm, as compiling would flatter the ratios. The targets grow with the step that was taken."""
    heading("About ten times the positions", "Position", "Positions", "Time", "Memory")
    for work, name, inputs, fewer in POSITIONS:
        commands = [ours("solve", name, *words, "--compile") for words in (fewer, inputs)]
        few, many = map(positions, commands)
        small, large = side_by_side(commands, rounds=3, same_output=False)
        step = many / few
        time = verdict(large.seconds / small.seconds, round(1.5 * step, 1))
        row(work, f"{step:.1f}×", time, verdict(large.megabytes / small.megabytes, round(1.2 * step, 1)))


def subtasks():
    heading("Larger subtasks, empty cache", "Problem", "`--no-compile`", "perfectplay", "Time")
    for name in ("bacterial_tactics", "painters_duel"):
        path = WORK / f"{name}.in"
        subprocess.run([PYTHON, HERE / "subtasks.py", name, path], check=True)
        command = [PERFECTPLAY, "batch", EXAMPLES / f"{name}.py", "--contest", "--seconds", 600]
        plain, run = side_by_side([[*command, "--no-compile"], command], path, rounds=3, before=forget)
        row(f"`{name}`", shown(plain), shown(run), verdict(run.seconds / plain.seconds, 0.1))


def integers(memoised):
    heading("Games of integers, empty cache", "Work", "Beside", "perfectplay", "Ratio")

    def compare(work, rival, rival_command, command, target, rounds=1):
        other, run = side_by_side([rival_command, command], rounds=rounds, before=forget)
        row(work, f"{rival}: {shown(other)}", shown(run), verdict(run.seconds / other.seconds, target))

    table = ours("table", "three_heaps", *["0..149"] * 3, "--count", "--csv")
    compare("three heaps, 150³", "C++", [memoised, "three_heaps", 150], table, 0.6, rounds=3)
    small, large = (ours("solve", "connect_four", "columns=5", f"rows={rows}", "-q") for rows in (4, 5))
    compare("Connect Four 5×4", "C++", [memoised, "connect_four", 5, 4], small, 1, rounds=3)
    compare("Connect Four 5×5", "C++", [memoised, "connect_four", 5, 5], large, 1)
    chase = ours("solve", "chase", 1, "n=5000000", "-q")
    compare("cycles, 5,000,000 positions", "`--no-compile`", [*chase, "--no-compile"], chase, 0.1)
    [run] = side_by_side([ours("table", "two_heaps", "0..9999", "0..9999", "--count")], rounds=1, before=forget)
    row("two heaps, 10,000²", "", shown(run), verdict(run.megabytes, 2048, "MB"))
    if subprocess.run([PYTHON, "-c", "import pyspiel"], capture_output=True).returncode == 0:
        compare("Connect Four 5×4", "OpenSpiel", [PYTHON, RIVALS / "spiel.py", 5, 4], small, None)


def main():
    memoised = compiled("memoised")
    beside_python()
    beside_cpp(memoised)
    growth()
    subtasks()
    integers(memoised)
