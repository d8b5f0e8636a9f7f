import shlex
import sys

import pytest

RIGHT = """
import sys
def answer(n, v):
    return "First" if all(x <= i + 1 for i, x in enumerate(sorted(v))) and (n * (n + 1) // 2 - sum(v)) % 2 else "second"
for case in range(int(input())):
    n, v = int(input()), list(map(int, input().split()))
    FAULT
    print(answer(n, v))
"""


@pytest.fixture
def program(file):
    return lambda fault, name="program.py": shlex.join(
        [sys.executable, "-S", str(file(RIGHT.replace("FAULT", fault), name))]
    )
