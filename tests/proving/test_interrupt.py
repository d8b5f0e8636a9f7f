"""Ctrl-C while Z3 is at work."""

import signal
import subprocess
import sys
import time

import pytest

HARD = """
def moves(a: int, b: int, c: int): return [(0, 0, 0)] * (a > 0 and b > 0 and a**3 + b**3 == c**3)
def formula(a, b, c): return False
"""


@pytest.mark.slow
def test_it_ends_the_command_at_once(file):
    words = [sys.executable, "-m", "perfectplay", "prove", file(HARD), "--seconds", "60"]
    # A test run in the background ignores the signal, and its children would too.
    with subprocess.Popen(words, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as command:
        time.sleep(5)
        command.send_signal(signal.SIGINT)
        assert command.wait(10) == 130
