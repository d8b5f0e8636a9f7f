import re
import signal
import subprocess
import sys

import pytest

MARKUP = '''
"""Take one or two. <img src=x onerror="document.title='owned'">"""
from perfectplay import Move
print("a rules file may print")
def moves(n: int):
    for take in (1, 2):
        if take <= n:
            yield Move(n - take, name=f"<b>take {take}</b><script>alert(1)</script>")
'''
ENDLESS = "def moves(n: int):\n    yield n + 1 if n < 10**6 else 2**n**2\n"


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The address of a real `perfectplay serve`."""
    folder = tmp_path_factory.mktemp("rules")
    (folder / "markup.py").write_text(MARKUP)
    (folder / "endless.py").write_text(ENDLESS)
    command = [sys.executable, "-m", "perfectplay", "serve", "markup.py", "endless.py", "--port", "0", "--seconds", "3"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as child:
        try:
            yield next(found[0] for line in child.stdout if (found := re.search(r"http://\S+", line)))
        finally:
            child.send_signal(signal.SIGTERM)
            assert child.wait(20) == 0
