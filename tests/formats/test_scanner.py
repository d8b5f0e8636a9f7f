import time

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from perfectplay.formats import reader, scanner

TOKENS = st.text("0123456789", min_size=1, max_size=11) | st.sampled_from(["2147483647", "2147483648", "-1", "1:", "/"])


@pytest.fixture
def ready(compiler):
    made = scanner.Scanner()
    while made.numbers(b"1") is None:
        time.sleep(0.01)
    return made


def test_numbers_equal_int_or_are_declined(ready):
    @given(st.lists(st.tuples(TOKENS, st.sampled_from([" ", "\n", "  \n"])), max_size=6), st.booleans())
    def agrees(pairs, ends_bare):
        text = "".join(token + gap for token, gap in pairs)
        numbers = ready.numbers((text.rstrip() if ends_bare else text).encode())
        if all(token.isdigit() and int(token) < 2**31 for token, _ in pairs):
            assert numbers.tolist() == [int(token) for token, _ in pairs]
        else:
            assert numbers is None

    agrees()


@pytest.mark.parametrize(("end", "bounds"), [(0, [0]), (3, [0]), (4, [0, 4]), (5, [0, 4]), (6, [0, 4, 6])])
def test_only_whole_cases_are_bounded(ready, end, bounds):
    assert ready.case_bounds(np.array([9, 2, 7, 7, 9, 0][:end], np.int32), 1, 2).tolist() == bounds


@pytest.mark.parametrize("last", ["1\n1\n", "2\n1 x\n", "3\n1 2\n", "1\n99999999999\n"])
def test_a_file_gives_the_same_with_it_and_without(cli, file, ready, monkeypatch, last):
    path = file("100001\n" + "3\n1 1 2\n5\n1 1 1 1 1\n" * 50_000 + last, "cases.txt")
    without = cli("batch permutation --contest", path)
    monkeypatch.setattr(reader, "SCANNED_BYTES", 0)
    assert cli("batch permutation --contest", path) == without
    assert without.out.count("\n") >= 100_000
