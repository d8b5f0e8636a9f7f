"""--compile beside memoised C++, the plain engine and OpenSpiel. Each run compiles its rules anew."""

import os
import shutil
import subprocess

from bench.measure import HERE, PERFECTPLAY, PYTHON, WORK, compiled, heading, once, row, side_by_side, verdict

RULES, CACHE = HERE / "rules", WORK / "cache"


def ours(*words):
    return [PERFECTPLAY, words[0], RULES / f"{words[1]}.py", *words[2:], "--compile", "--seconds", 600]


def forget():
    shutil.rmtree(CACHE, ignore_errors=True)


def shown(run):
    return f"{run.seconds:.1f} s, {run.megabytes:.0f} MB"


def main():
    os.environ["PERFECTPLAY_CACHE"] = str(CACHE)
    memoised = compiled("memoised")
    tiny = ours("table", "three_heaps", *["0..1"] * 3, "--count")
    # An installation compiles the kernels once for each number of fields.
    for command in (tiny, ours("solve", "two_heaps", 1, 1), ours("solve", "chase", 1, "n=500")):
        once(command)
    [fixed] = side_by_side([tiny], rounds=3, before=forget)

    heading("--compile", "Work", "Beside", "perfectplay", "Ratio")
    row("a table of 8 cells: the fixed cost", "", shown(fixed), "")
    table = ours("table", "three_heaps", *["0..149"] * 3, "--count", "--csv")
    cpp, run = side_by_side([[memoised, "heaps", 150], table], rounds=3, before=forget)
    memory = verdict((run.megabytes - fixed.megabytes) / cpp.megabytes, 1)
    row(
        "three heaps, 150³",
        f"C++ {shown(cpp)}",
        shown(run),
        f"{verdict(run.seconds / cpp.seconds, 0.6)}; memory {memory}",
    )
    for columns, rows, rounds, before in ((5, 4, 3, forget), (5, 4, 3, None), (5, 5, 1, forget)):
        game = ours("solve", "connect_four", f"columns={columns}", f"rows={rows}", "-q")
        cpp, run = side_by_side([[memoised, "connect", columns, rows], game], rounds=rounds, before=before)
        work = f"Connect Four {columns}×{rows}" + ", rules cached" * (not before)
        row(work, f"C++ {shown(cpp)}", shown(run), verdict(run.seconds / cpp.seconds, 1 if before else None))
    chase = ours("solve", "chase", 1, "n=5000000", "-q")
    plain, run = side_by_side([[word for word in chase if word != "--compile"], chase], rounds=1, before=forget)
    row("cycles, 5,000,000 positions", f"plain {shown(plain)}", shown(run), verdict(run.seconds / plain.seconds, 0.1))
    [run] = side_by_side([ours("table", "two_heaps", "0..9999", "0..9999", "--count")], rounds=1, before=forget)
    speed = f"{100 / run.seconds:.1f} million positions a second; {verdict(run.megabytes, 2048, 'MB')}"
    row("two heaps, 10,000²", "", shown(run), speed)
    if subprocess.run([PYTHON, "-c", "import pyspiel"], capture_output=True).returncode == 0:
        game = ours("solve", "connect_four", "columns=5", "rows=4", "-q")
        spiel, run = side_by_side([[PYTHON, HERE / "rivals" / "spiel.py", 5, 4], game], rounds=1, before=forget)
        row("Connect Four 5×4", f"OpenSpiel {shown(spiel)}", shown(run), verdict(run.seconds / spiel.seconds, None))
