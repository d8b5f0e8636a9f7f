"""Whether `check` or `export` ever vouches for a formula in a game that has one rare change from a known one."""

import runpy
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.measure import HERE, heading, row

GAMES = 300
EXPORT_SECONDS = 10
deceptive_game = runpy.run_path(str(HERE.parent / "tests" / "generated" / "deceptive.py"))["deceptive_game"]


def checked(path, game):
    from perfectplay import check

    verdict = check(path, game.formula, options={"seconds": 2}).verdict
    return "FALSE" if verdict == "agrees" else verdict


def exported(path, game):
    """A program that fits may have found the true rule, so it is tried on the witness."""
    from perfectplay import export

    result = export(path, options={"language": "python", "seconds": EXPORT_SECONDS, "note": lambda _: None})
    if not result:
        return result.verdict
    program = path.with_name("program.py")
    program.write_text(result.python)
    said = subprocess.run([sys.executable, program], input=game.witness, capture_output=True, text=True).stdout
    return "fits, rightly" if said.split() == ["P1"] else "FALSE"


def main(seeds=range(GAMES), commands=(checked, exported)):
    heading("Deceptive games", "Command", "Verdicts", "Seeds of false ones")
    for command in commands:
        totals, false = Counter(), []
        for seed in seeds:
            with TemporaryDirectory() as folder:
                path, game = Path(folder, "game.py"), deceptive_game(seed)
                path.write_text(game.source)
                totals[verdict := command(path, game)] += 1
                false += [seed] if verdict == "FALSE" else []
        row(command.__name__, ", ".join(f"{count} {verdict}" for verdict, count in totals.most_common()), str(false))


if __name__ == "__main__":
    main()
