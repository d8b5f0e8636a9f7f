"""Cases that are searched on several cores get the answers, and the errors, that they would get on one."""

import pytest

from perfectplay import check, guess
from perfectplay.search.native import threads
from perfectplay.solving import workers

TWO_HEAPS = """
    def moves(a: int, b: int, *, k: int):
        for taken in range(1, k + 1):
            if taken <= a: yield a - taken, b
            if taken <= b: yield a, b - taken
"""
CYCLIC = TWO_HEAPS + "        if k > 9 and a % 3 == 1 and b: yield b, a\n"
FAULTY = TWO_HEAPS + "        assert k != 20\n"
HUGE = TWO_HEAPS + "        if k == 20 and a * 2**62 < 0: yield 0, 0\n"
CASES = "".join(f"{30 + k % 7} {41 - k % 5} k={k}\n" for k in range(1, 31))


@pytest.fixture
def jobs_done(monkeypatch, compiler):
    done, run = [], threads.run_in_threads

    def watched(workers, *more):
        run(workers, *more)
        done.extend(job for worker in workers for job in worker)

    monkeypatch.setattr(threads, "run_in_threads", watched)
    monkeypatch.setattr(workers, "core_count", lambda: 3)
    monkeypatch.setattr(workers, "COSTLY_POSITIONS", 1)
    return done


@pytest.mark.parametrize("source", [TWO_HEAPS, CYCLIC, FAULTY, HUGE], ids=["plain", "cyclic", "faulty", "huge"])
@pytest.mark.parametrize("layout", [[], ["--layout", "T a b k"]], ids=["lines", "layout"])
def test_batch(cli, file, jobs_done, source, layout):
    given = "30\n" + CASES.replace("k=", "") if layout else CASES
    plain, native = (cli("batch", file(source), flag, layout, stdin=given) for flag in ("--no-compile", "--compile"))
    assert (native.status, native.out) == (plain.status, plain.out)
    assert native.err.endswith(plain.err)
    assert plain.out.count("\n") == (19 if source == FAULTY else 30)
    assert len(jobs_done) > 20


def test_a_limit_names_its_case(cli, file, jobs_done):
    cli("batch --compile", file(TWO_HEAPS), stdin=CASES)  # The limit is not to depend on what is compiled already.
    status, out, err = cli(
        "batch --compile --seconds 0.3", file(TWO_HEAPS), stdin=CASES + "9999 9999 k=5000\n1 1 k=1\n"
    )
    assert (status, out.count("\n"), bool(jobs_done)) == (3, 30, True)
    assert "line 31" in err and "limit of 0.3 s" in err


def test_check(file, jobs_done, native):
    rules, options = file(TWO_HEAPS), native | {"max_cases": 3000}
    assert check(rules, "a % (k + 1) != b % (k + 1)", options=options)
    assert jobs_done
    wrong = check(rules, "a % (k + 1) != b % (k + 1) or a > 40", options=options)
    assert wrong.counterexample.inputs["a"] == 41


@pytest.mark.slow
def test_guess(file, jobs_done, native):
    rules = file(TWO_HEAPS)
    found = guess(rules, options=native | {"seconds": 20})
    assert jobs_done
    assert found.python and "k + 1" in found.python
