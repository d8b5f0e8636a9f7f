"""Stands in for MinGW's g++ under Wine, by handing its arguments to the cross compiler outside."""

import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def outside(word):
    """The word with any Windows path in it as a path of the host."""
    drives = {"c": os.environ["WINEPREFIX"] + "/drive_c", "z": ""}
    return re.sub(
        r"([CcZz]):[\\/](.*)", lambda found: f"{drives[found[1].lower()]}/{found[2]}".replace("\\", "/"), word
    )


with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    command = shlex.join(["x86_64-w64-mingw32-g++-posix", *map(outside, sys.argv[1:])])
    log, status = (shlex.quote(outside(str(folder / file))) for file in ("log", "status"))
    script = f"cd {shlex.quote(outside(os.getcwd()))}; TMPDIR=/tmp PATH=/usr/bin:/bin {command} >{log} 2>&1; "
    (folder / "run").write_text(f"{script}echo $? >{status}.new; mv {status}.new {status}\n", newline="\n")
    # Wine starts a program of the host, but cannot wait for it.
    subprocess.run(["start", "/unix", "/bin/sh", outside(str(folder / "run"))], check=False)
    while not (folder / "status").exists():
        time.sleep(0.05)
    print((folder / "log").read_text(errors="replace"), file=sys.stderr)
    sys.exit(int((folder / "status").read_text()))
