"""Scores the problems that have any of the given tags, and shows what was won or lost against the recorded results."""

import argparse
import sys
import textwrap
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module

from bench import corpus
from bench.measure import heading, row

REMARK_WIDTH = 160


def scorer(problem):
    """Returns the module that scores a problem. Its `RESULTS` run from the worst to the best."""
    return import_module(f"bench.scoring.{problem.command}")


def timed_score(problem):
    began = time.perf_counter()
    return scorer(problem).score(problem), time.perf_counter() - began


def change(problem, result):
    """Returns "won" or "lost", or an empty text if the result is the recorded one or none is recorded."""
    if problem.result in ("", result):
        return ""
    ranking = scorer(problem).RESULTS
    return "won" if result in ranking and ranking.index(result) > ranking.index(problem.result) else "lost"


def record(problem, score):
    scored = problem._replace(result=score.result, method=score.method)
    corpus.write([scored if known == problem else known for known in corpus.read()])


def score_all(problems, jobs=1, should_record=False):
    """Prints a row for each problem and then the totals. Returns whether nothing was wrong or lost."""
    heading("Scores", "Problem", "Command", "Result", "Change", "Time", "Method", "Remark")
    totals, changed = {}, {"won": [], "lost": []}
    # Each problem gets a new process, so that none inherits the memory or the caches of another.
    with ProcessPoolExecutor(jobs, max_tasks_per_child=1) as pool:
        for problem, (score, seconds) in zip(problems, pool.map(timed_score, problems), strict=True):
            totals.setdefault(problem.command, Counter())[score.result] += 1
            if difference := change(problem, score.result):
                changed[difference].append(problem.name)
                difference += f", was {problem.result}"
            remark = textwrap.shorten(score.remark, REMARK_WIDTH).replace("|", "\\|")
            row(problem.name, problem.command, score.result, difference, f"{seconds:.1f} s", score.method, remark)
            if should_record:
                record(problem, score)
    print()
    for command, counts in totals.items():
        print(f"{command}, of {counts.total()}:", ", ".join(f"{count} {name}" for name, count in counts.most_common()))
    for difference, names in changed.items():
        print(f"{difference.capitalize()}: {' '.join(names) or 'none'}")
    return not changed["lost"] and not any(counts["wrong"] for counts in totals.values())


def main():
    parser = argparse.ArgumentParser(prog="python -m bench.score", description=__doc__)
    parser.add_argument("tags", nargs="+", help="a tag, a command or a problem's name; a+b asks for both a and b")
    parser.add_argument("--record", action="store_true", help="write the results to problems/index.csv")
    parser.add_argument("--jobs", type=int, default=1, help="how many problems to score at once")
    options = parser.parse_args()
    try:
        problems = corpus.select(*options.tags)
    except LookupError as error:
        parser.error(str(error))
    sys.exit(0 if score_all(problems, options.jobs, options.record) else 1)


if __name__ == "__main__":
    main()
