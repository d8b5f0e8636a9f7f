import platform
import subprocess
import sys
from importlib import import_module

from bench.measure import HERE

SUITES = ("judge", "search", "guess", "compiled")

wanted = sys.argv[1:] or SUITES
if unknown := set(wanted) - set(SUITES):
    sys.exit(f"no suite {', '.join(unknown)}: choose from {', '.join(SUITES)}")
# An installed package is compiled to bytecode; an editable one may not be.
subprocess.run([sys.executable, "-m", "compileall", "-q", HERE.parent / "src"], check=True)
print(f"Python {platform.python_version()} on {platform.machine()}")
for name in wanted:
    import_module(f"bench.{name}").main()
