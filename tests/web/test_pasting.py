"""A pasted text is solved as what it says, or refused. It is never taken for another input."""

import re

import pytest
from browsing import CLIPBOARD, field, paste, settle
from playwright.sync_api import expect

from perfectplay import InputError
from perfectplay.api.find import find_rules
from perfectplay.web.paste import read_pasted


@pytest.fixture
def page(visit, server):
    return visit(server, permissions=CLIPBOARD)


@pytest.mark.parametrize(
    ("game", "name", "text", "case", "later"),
    [
        ("wythoff", "a", "8 13", {"a": 8, "b": 13}, 0),
        ("wythoff", "b", "8 13\n1 2\n5 5\n", {"a": 8, "b": 13}, 2),
        ("wythoff", "a", "2\n8 13\n3 5", {"a": 8, "b": 13}, 1),
        ("reduction", "a", "1\n4 2 3\n1 4 5 2", {"a": 2, "b": 3, "values": (1, 4, 5, 2)}, 0),
        ("wythoff", "a", "8 13\r\n1 2", {"a": 8, "b": 13}, 1),
        ("wythoff", "a", "a = 8, b = 13", {"a": 8, "b": 13}, 0),
        ("subtraction", "n", "Input: n = 4\nOutput: false\n\nInput: n = 1\nOutput: true", {"n": 4}, 1),
        ("permutation", "values", "3\n1 2 3", {"values": (1, 2, 3)}, 0),
        ("permutation", "values", "2\n1\n1\n2\n2 2", {"values": (1,)}, 1),
        ("permutation", "values", "Input:\n1\n3\n1 2 3\nOutput:\nSecond", {"values": (1, 2, 3)}, 0),
        ("permutation", "values", "Example\r\nInputCopy\r\n1\r\n2\r\n1 1\r\nOutputCopy\r\n1", {"values": (1, 1)}, 0),
        ("permutation", "values", "Example 1:\n\nInput: 1 1 1\nOutput: P1", {"values": (1, 1, 1)}, 0),
        ("palindrome", "letters", "Input\naab", {"letters": "aab"}, 0),
        ("palindrome", "letters", "Sample Input 1\n2\naab\nabc\nSample Output 1\nP1\nP2", {"letters": "aab"}, 1),
        ("palindrome", "letters", "2\ninput\naab", {"letters": "input"}, 1),
    ],
)
def test_the_first_case_is_read(game, name, text, case, later):
    assert read_pasted(find_rules(game), text, name) == (case, later)


@pytest.mark.parametrize(
    ("game", "name", "text"),
    [
        ("nim", "heaps", "2 5 7"),
        ("wythoff", "a", " 8\n"),
        ("nim", "heaps", "[1, 2,\n 3, 4]"),
        ("subtraction", "take", "1\n3\n4"),
        ("nim", "heaps", "5\n6\n7"),
    ],
)
def test_a_value_stays_in_its_field(game, name, text):
    assert read_pasted(find_rules(game), text, name) is None


@pytest.mark.parametrize(
    ("game", "name", "text", "why"),
    [
        ("permutation", "values", "1\n3\n1 2 4", "outside 1..3"),
        ("permutation", "values", "3\n1 2 4", "outside 1..3"),
        ("reduction", "values", "3 2 2\n1 x 4", "'x'"),
        ("wythoff", "a", "8 -13", "-13"),
        ("wythoff", "a", "2\n8 13\n3 5\n7", "layout"),
        ("nim", "heaps", "1\n2\n3\n4", "in a column"),
        ("nim", "heaps", "3\n2\n1 2\n1\n5", "T is 3"),
        ("subtraction", "n", "1 000", "layout"),
        ("palindrome", "letters", "aab\nabc", "the number of cases"),
    ],
)
def test_a_refusal_names_its_cause(game, name, text, why):
    with pytest.raises(InputError, match=re.escape(why)):
        read_pasted(find_rules(game), text, name)


@pytest.mark.slow
def test_a_refused_input_enters_no_field(page):
    page.goto("#game=permutation&in.values=1+1")
    settle(page)
    paste(page, "values", "1\n3\n1 2 4")
    expect(field(page, "values")).to_have_accessible_description(
        re.compile(r"Nothing was pasted: .*4.* outside 1\.\.3")
    )
    expect(field(page, "values")).to_have_value("1 1")


@pytest.mark.slow
def test_one_line_or_several_cases_fill_every_field(page):
    page.goto("#game=wythoff&in.a=1&in.b=1")
    settle(page)
    paste(page, "a", "8 13")
    expect(field(page, "b")).to_have_value("13")
    expect(page.locator("#answer")).to_contain_text("P2 wins")
    settle(page)
    paste(page, "a", "4 9\n8 13\n")
    expect(field(page, "b")).to_have_value("9")
    expect(page.locator("#fields")).to_contain_text("the first of 2 cases")


@pytest.mark.slow
def test_a_parameter_that_is_not_pasted_stays(page):
    page.goto("#game=subtraction&in.n=5&in.take=1+3+4")
    settle(page)
    paste(page, "n", "n = 14")
    expect(field(page, "n")).to_have_value("14")
    expect(field(page, "take")).to_have_value("1 3 4")


@pytest.mark.slow
def test_a_long_input_is_not_given_the_old_answer(page):
    page.goto("#game=nim&in.heaps=1+1")
    settle(page)
    text, too_long = "123456 " * 10_000, re.compile("too long")
    paste(page, "heaps", text)
    expect(field(page, "heaps")).to_have_accessible_description(too_long)
    expect(field(page, "heaps")).to_have_value("1 1")
    field(page, "heaps").fill(text)
    expect(page.locator("#answer")).to_be_hidden()
    expect(field(page, "heaps")).to_have_accessible_description(too_long)
