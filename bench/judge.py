"""Judge files: `batch` beside what a contestant would write. The cache is warm, but for one column."""

import subprocess

from bench.measure import HERE, PERFECTPLAY, PYTHON, WORK, compiled, forget, heading, once, row, side_by_side, verdict


def data(game, cases, size):
    path = WORK / f"{game}-{cases}-{size}.in"
    if not path.exists():
        subprocess.run([PYTHON, HERE / "judge_files.py", game, str(cases), str(size), path], check=True)
    return path


def main():
    contestant = compiled("contestant")
    heading("Judge files", "Work", "C++", "perfectplay", "Ratio", "Empty cache", "Plain Python", "Memory")
    for game in ("permutation", "palindrome", "reduction"):
        ours = [PERFECTPLAY, "batch", game, "--contest"]
        for work, cases, size, target in (("one of 10,000,000", 1, 10**7, 0.35), ("1,000,000 of 10", 10**6, 10, 0.5)):
            path = data(game, cases, size)
            forget()
            cold = once(ours, path)
            cpp, run = side_by_side([[contestant, game], ours], path)
            plain = once([PYTHON, HERE / "rivals" / "contestant.py", game], path)
            assert plain.digest == run.digest
            row(
                f"`{game}`, {work}",
                f"{cpp.seconds:.2f} s",
                f"{run.seconds:.2f} s",
                verdict(run.seconds / cpp.seconds, target),
                verdict(cold.seconds / cpp.seconds, None),
                verdict(plain.seconds / cpp.seconds, None),
                verdict(run.megabytes, 400, "MB"),
            )
    ours = [PERFECTPLAY, "batch", "permutation", "--contest"]
    path = data("permutation", 10**7, 10)
    once(ours, data("permutation", 10**6, 10))
    cpp, run = side_by_side([[contestant, "permutation"], ours], path, rounds=1)
    ratio, memory = verdict(run.seconds / cpp.seconds, None), verdict(run.megabytes, 400, "MB")
    row("`permutation`, 10,000,000 of 10", f"{cpp.seconds:.2f} s", f"{run.seconds:.2f} s", ratio, "", "", memory)

    heading("Start-up", "Work", "`import numpy`", "perfectplay", "Ratio")
    small = [PERFECTPLAY, "solve", "permutation", *"11111"]
    numpy, run = side_by_side([[PYTHON, "-c", "import numpy"], small], rounds=21, same_output=False)
    ratio = verdict(run.seconds / numpy.seconds, 1.5)
    row("one small `solve`", f"{numpy.seconds * 1000:.0f} ms", f"{run.seconds * 1000:.0f} ms", ratio)
