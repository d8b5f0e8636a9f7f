"""Codeforces 1104B: delete two equal adjacent letters."""


def moves(s: str):
    for i in range(len(s) - 1):
        if s[i] == s[i + 1]:
            yield s[:i] + s[i + 2 :]


def formula(s):
    left = []
    for letter in s:
        if left and left[-1] == letter:
            left.pop()
        else:
            left.append(letter)
    return (len(s) - len(left)) // 2 % 2
