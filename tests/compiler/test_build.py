"""The compile cache, as whole processes use it."""

import shutil
import subprocess
import sys
import time

import psutil
import pytest

from perfectplay.compiler.backends.native.build import Build, BuildError
from perfectplay.compiler.backends.native.toolchain import find_compiler

pytestmark = pytest.mark.usefixtures("compiler")


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PERFECTPLAY_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def started(file, cache):
    rules = file("from helper import MOST\ndef moves(n: int): return range(max(0, n - MOST), n)")
    file("MOST = 2", "helper.py")
    command = [sys.executable, "-m", "perfectplay", "solve", rules, "6", "-q", "--compile"]
    return lambda: subprocess.Popen(command, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def answer(process):
    return process.communicate()[0]


@pytest.mark.slow
def test_it_is_used_mended_and_follows_the_rules(started, cache, file):
    assert answer(started()) == "P2\n"
    [library] = cache.iterdir()
    made = library.stat().st_mtime_ns
    assert (answer(started()), library.stat().st_mtime_ns) == ("P2\n", made)
    library.write_bytes(library.read_bytes()[:5000])
    assert answer(started()) == "P2\n"
    file("MOST = 3 + 0", "helper.py")
    assert answer(started()) == "P1\n"


def test_runs_at_the_same_time(started, cache):
    assert list(map(answer, [started() for _ in range(3)])) == ["P2\n"] * 3
    assert all(path.is_file() for path in cache.iterdir())


def test_a_run_that_is_killed_while_it_compiles(started, cache):
    with started() as process:
        while not (compilers := psutil.Process(process.pid).children(recursive=True)):
            time.sleep(0.005)
        process.kill()
        compilers[0].kill()
    assert answer(started()) == "P2\n"


def test_a_cache_that_is_deleted_while_it_compiles(cache):
    started = Build(find_compiler(), "slow", lambda: "#include <iostream>", included=(), flags=())
    shutil.rmtree(cache)
    with pytest.raises(BuildError, match="deleted"):
        started.library()


def test_a_cache_that_cannot_be_written(started, cache):
    cache.write_text("a file, where a folder should be")
    assert answer(started()) == "P2\n"


def test_a_cache_that_others_can_write_is_not_used(started, cache):
    cache.mkdir()
    cache.chmod(0o777)
    assert answer(started()) == "P2\n" and not list(cache.iterdir())
