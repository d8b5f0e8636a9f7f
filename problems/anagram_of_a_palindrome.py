"""Codeforces 276B: remove any letter; who can rearrange the string into a palindrome before moving wins."""

from collections import Counter


def odd_letters(s):
    return sum(count % 2 for count in Counter(s).values())


def outcome(s):
    return "win" if odd_letters(s) < 2 else None


def moves(s: str):
    for letter in sorted(set(s)):
        yield "".join(sorted(s.replace(letter, "", 1)))


def formula(s):
    odd = odd_letters(s)
    return odd == 0 or odd % 2 == 1
