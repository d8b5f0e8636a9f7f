from hypothesis import given
from hypothesis import strategies as st

from perfectplay.formats import digits

numbers = st.integers(1, 18).flatmap(lambda width: st.text("0123456789", min_size=width, max_size=width))


@given(st.lists(st.tuples(numbers, st.sampled_from([" ", "\n", "  ", " \n\n"])), max_size=12))
def test_parse_equals_int(pairs):
    text = "".join(number + gap for number, gap in pairs)
    values, marks = digits.parse(text.encode(), count_lines=True)
    assert values.tolist() == [int(number) for number, _ in pairs]
    assert marks.tolist() == [len(text[:at].split()) for at, mark in enumerate(text) if mark == "\n"]


def test_parse_across_pieces():
    wanted = [*range(150_000), 10**17]
    assert digits.parse(" ".join(map(str, wanted)).encode())[0].tolist() == wanted


def test_parse_declines_anything_else():
    for text in (b"1 -2", b"1.5", b"1\0", b"1" * 19, b"1" * 40, b"1:2", b"1/2"):
        assert digits.parse(text) is None
