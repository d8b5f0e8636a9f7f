"""A TRUE Battle (Codeforces 2030C): put 'and' or 'or' in an empty gap between truth values. P1 wins if the full
expression is true; 'and' binds first."""

FORMAT = 2
LAYOUT = "T / n / s[n]"
LIMITS = {"T": (1, 10**4), "n": (2, 2 * 10**5), "sum(n)": (2, 2 * 10**5)}
SAY = ("YES", "NO")
ALPHABET = "01"


def start(s: str):
    return "?".join(s)


def outcome(text):
    if "?" in text:
        return None
    return "P1" if any("0" not in term for term in text.split("|")) else "P2"


def moves(text):
    for i, c in enumerate(text):
        if c == "?":
            for sign in "&|":
                yield text[:i] + sign + text[i + 1 :]
