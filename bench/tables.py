"""Exported searches beside the tables that a contestant would write, and their lengths over the whole corpus."""

import statistics
import subprocess
from concurrent.futures import ProcessPoolExecutor

from bench import corpus
from bench.measure import HERE, WORK, heading, row, verdict

RATIO = 1.5
MEDIAN_BYTES, USUAL_BYTES, MOST_BYTES = 3000, 8000, 50_000
ROUNDS = 7
FOLDER = WORK / "tables"


def write_search(problem):
    """Writes a problem's quickest search, whether or not `export` would choose it, and returns its length."""
    from perfectplay.api.find import find_rules
    from perfectplay.exporting.from_search import search_programs
    from perfectplay.exporting.problem import problem_of
    from perfectplay.model.budget import Budget
    from perfectplay.synthesis.formula_search import FormulaSearch
    from perfectplay.testing.brute_force import BruteForce

    posed = problem_of(find_rules(problem.game))
    brute_force = BruteForce(posed.rules, Budget(), compiled=False)
    FormulaSearch(posed.cases, brute_force, 0, 2, float("inf")).gather()
    program = next(search_programs(posed, brute_force.answers.has_met_a_cycle))
    source = program.sources.texts.get("cpp")
    (FOLDER / f"{problem.name}.cpp").write_text(source or "")
    return source and len(source.encode())


def write_input(problem):
    from bench.scoring.export import Judge

    (FOLDER / f"{problem.name}.in").write_text(max((given for given, _ in Judge(problem).files("full")), key=len))


def measured(sources, stdin):
    """The least time and the peak memory of each program. They are too small to start from this process."""
    launcher, runs = FOLDER / "launcher", []
    programs = [FOLDER / f"program{number}" for number in range(len(sources))]
    for source, program in zip(sources, programs, strict=True):
        subprocess.run(["g++", "-O2", "-std=c++17", source, "-o", program], check=True)
    for _ in range(ROUNDS):
        for program in programs:
            with open(stdin) as given:
                runs.append(subprocess.run([launcher, program], stdin=given, capture_output=True, check=True))
    if len({tuple(run.stdout.split()) for run in runs}) > 1:
        raise SystemExit(f"the answers differ on {stdin}")
    figures = [list(map(float, run.stderr.split())) for run in runs]
    columns = (list(zip(*figures[at :: len(programs)], strict=True)) for at in range(len(programs)))
    return [(min(seconds), max(kilobytes) / 1024) for seconds, kilobytes in columns]


def main():
    FOLDER.mkdir(parents=True, exist_ok=True)
    subprocess.run(["g++", "-O2", HERE / "launcher.cpp", "-o", FOLDER / "launcher"], check=True)
    rivals = {path.stem: path for path in sorted((HERE / "rivals" / "tables").glob("*.cpp"))}
    problems = [one for one in corpus.read() if one.command == "export"]
    with ProcessPoolExecutor() as pool:
        list(pool.map(write_input, [one for one in problems if one.name in rivals]))
        lengths = sorted(filter(None, pool.map(write_search, problems)))
    heading("Exported tables", "Problem", "Kind", "Contestant's C++", "Time", "Memory")
    for name, rival in rivals.items():
        (seconds, memory), ours = measured([rival, FOLDER / f"{name}.cpp"], FOLDER / f"{name}.in")
        kind = rival.read_text().partition("\n")[0].strip("/ .")
        ratios = verdict(ours[0] / seconds, RATIO), verdict(ours[1] / memory, RATIO)
        row(f"`{name}`", kind, f"{1000 * seconds:.0f} ms, {memory:.0f} MB", *ratios)
    heading(f"The length of {len(lengths)} searches", "Median", "Nine in ten", "Longest")
    figures = statistics.median(lengths), lengths[len(lengths) * 9 // 10], lengths[-1]
    targets = MEDIAN_BYTES, USUAL_BYTES, MOST_BYTES
    row(*(verdict(figure, target, "bytes") for figure, target in zip(figures, targets, strict=True)))
