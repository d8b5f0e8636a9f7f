import os
import platform
import subprocess
import sys

from bench.measure import CACHE, HERE

SUITES = ("judge", "search", "check", "deceptions", "native", "tables")

wanted = sys.argv[1:] or SUITES
if unknown := set(wanted) - set(SUITES):
    sys.exit(f"no suite {', '.join(unknown)}: choose from {', '.join(SUITES)}")
os.environ["PERFECTPLAY_CACHE"] = str(CACHE)
# An installed package is compiled to bytecode; an editable one may not be.
subprocess.run([sys.executable, "-m", "compileall", "-q", HERE.parent / "src"], check=True)
print(f"Python {platform.python_version()} on {platform.machine()}", flush=True)
for name in wanted:
    # A process each: a child's peak memory starts at its parent's, so none may inherit another's.
    subprocess.run([sys.executable, "-c", f"from bench.{name} import main; main()"], check=True)
