"""The README's and the docs' examples are run: `console` blocks in a shell, `pycon` blocks as doctests.

A `python` block that starts with `# name.py` is saved under that name first. In output, `...` stands for anything.
"""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "problems" / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SLOW = ("checking.md", "guess.md", "packages.md", "tutorial.md")
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def as_case(page):
    return pytest.param(page, id=str(page.relative_to(ROOT)), marks=[pytest.mark.slow] if page.name in SLOW else [])


@pytest.mark.parametrize("page", list(map(as_case, PAGES)))
def test_page(page, tmp_path, monkeypatch, compiler):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    text = page.read_text()
    for target in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / target).exists(), target
    for language, block in re.findall(r"```(\w+)\n(.*?)```", text, re.DOTALL):
        if named := re.match(r"(?:#|//) (\S+\.\w+)\n", block):
            Path(named[1]).write_text(block)
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(block, {}, page.name, None, 0)
            assert doctest.DocTestRunner(optionflags=FLAGS).run(example).failed == 0
        elif language == "console":
            for command, wanted in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
                ran = subprocess.run(command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
                assert doctest.OutputChecker().check_output(wanted, ran.stdout, FLAGS), f"$ {command}\n{ran.stdout}"
