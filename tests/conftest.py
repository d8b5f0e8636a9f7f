import io
import os
import shutil
import sys
import textwrap
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from perfectplay.cli.main import run
from perfectplay.compiler.backends.native.toolchain import find_compiler

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PERFECTPLAY_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("PERFECTPLAY_CXX", "")  # Else a slow moment would decide which engine a test runs on.
        yield


@pytest.fixture
def compiler(monkeypatch):
    """Lets search go native."""
    monkeypatch.delenv("PERFECTPLAY_CXX")
    if not find_compiler():
        pytest.skip("native search needs a C++ compiler")


@pytest.fixture
def native(compiler):
    """Options for a search that is native throughout: the test fails if any is handed back to Python."""
    notes = []
    yield {"compile": True, "search": True, "note": notes.append}
    assert not [note for note in notes if "in Python" in note]


@pytest.fixture
def compiled_reader(compiler, monkeypatch):
    """Makes `batch` compile its reader for the smallest file, and leave no case to Python without need."""
    for name, value in {"schedule.LARGE_BYTES": -1, "schedule.SLOW_SECONDS": 0, "batch.CHECKED_CASES": 0}.items():
        monkeypatch.setattr(f"perfectplay.solving.compiled.{name}", value)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = os.environ.get("PERFECTPLAY_BROWSER") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("the page's tests need chromium on PATH, or PERFECTPLAY_BROWSER")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run a command in this process. Each string is split into words; a list is passed as it is."""

    def command(*arguments, stdin=b""):
        words = [word for part in arguments for word in (part if isinstance(part, list) else str(part).split())]
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        status = run(list(map(str, words)))
        return Ran(status, *capsys.readouterr())

    return command


@pytest.fixture
def file(tmp_path):
    """Write a file, and return its path."""

    def write(content, name="game.py"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode())
        return path

    return write


def pytest_sessionfinish(session):
    """In CI a skipped test is a failure: it would hide a missing browser or compiler."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("PERFECTPLAY_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
