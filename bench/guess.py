"""The score of `guess`. A formula is right if it equals the known one on inputs far larger than search can finish."""

import sys
import time
from random import Random

from bench.measure import HERE, heading, row

EXAMPLES = HERE.parent / "examples"


def groups():
    """All of these games have had a say in the method, so theirs is a training score.

    Their rules and known formulas are model-written.
    """
    names = ("subtraction", "wythoff", "kayles", "permutation", "palindrome", "reduction", "nim")
    built_in = [(name, name, name == "kayles") for name in names]
    yield "Examples and built-in games", files(EXAMPLES) + built_in
    yield "Training set", files(HERE / "training")


def files(folder):
    return [(path.stem, path, False) for path in sorted(folder.glob("*.py"))]


def large_cases(rules, truth):
    """Seeded inputs of every style and scale, and walks among those with the rarest answer."""
    from perfectplay.cases.sampler import Sampler
    from perfectplay.cases.source import Cases

    rng, cases = Random(99), Cases(rules, {})
    sampler = Sampler(cases, rng)
    numbers_only = all(argument.shape.is_number for argument in cases.free)
    families = {}
    small = cases.in_order()
    for turn in range(12_000):
        if turn < 2000:
            case = next(small, (0, None))[1]
        elif turn % 2:
            series = rng.choice(sampler.series)
            if numbers_only:
                series.size = 10 ** rng.uniform(1, 10)
            else:
                series.size = rng.choice((50, 10**4, 10**9) if series.style.length else (8, 30, 300))
            case = sampler.draw(series)
        else:
            case = sampler.near(rng.choice(rng.choice(list(families.values()))[-30:]))
        if case and cases.valid(case):
            answer = truth(case)
            families.setdefault(answer if isinstance(answer, str) else 0, []).append(case)
            yield case, answer


def judged(rules, python, grundy):
    from perfectplay import solve
    from perfectplay.api.find import find_rules
    from perfectplay.model.game import Game

    if "formula" not in rules.hooks:
        return "FALSE"  # None is known, so whatever is offered counts as false.
    scope = {}
    exec(python, scope)

    def truth(case):
        return solve(rules, **case, options={"grundy": True}).grundy if grundy else Game(rules, case).formula(case)

    for case, answer in large_cases(find_rules(rules), truth):
        game = Game(rules, case)
        got = scope["formula"](*game.inputs(case), **game.parameters)
        if (got if grundy else game.claimed(got)) != answer:
            return f"FALSE on {str(case)[:60]}"
    return "right"


def main(only=()):
    from perfectplay import guess
    from perfectplay.api.find import find_rules

    for title, games in groups():
        games = [game for game in games if not only or game[0] in only or title.split()[0] in only]
        if not games:
            continue
        heading(f"guess: {title}", "Game", "Result", "Time", "Rule")
        results = []
        for name, game, grundy in games:
            rules, began = find_rules(game), time.perf_counter()
            found = guess(rules, options={"grundy": grundy})
            seconds = time.perf_counter() - began
            missed = "missed" if "formula" in rules.hooks and "Not supported" not in found.words else "none, rightly"
            results.append(judged(rules, found.python, grundy) if found else missed)
            row(name, results[-1], f"{seconds:.0f} s", found.words.replace("|", "\\|")[:260])
        right, false = results.count("right"), sum(result.startswith("FALSE") for result in results)
        print(f"\n{right} right, {results.count('missed')} missed, {false} false, of {len(results)}")


if __name__ == "__main__":
    main(sys.argv[1:])
