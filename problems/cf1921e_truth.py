"""The parity of the gap names the attacker, who wins if the columns he can reach cover those of the other."""

SOURCE = "Codeforces 1921E, Eat the Chip"
KIND = "closed"
SECONDS = 1
SAMPLES = [
    ("4\n6 5 2 2 5 3\n4 1 2 1 4 1\n1 4 1 3 1 1\n5 5 1 4 5 2\n", "Alice\nBob\nDraw\nDraw\n"),
]


def answer(h, w, xa, ya, xb, yb):
    gap = xb - xa
    if gap <= 0:
        return "draw"
    alice, bob = ((max(1, y - k), min(w, y + k)) for y, k in ((ya, (gap + 1) // 2), (yb, gap // 2)))
    who, hunter, prey = ("P1", alice, bob) if gap % 2 else ("P2", bob, alice)
    return who if hunter[0] <= prey[0] and prey[1] <= hunter[1] else "draw"


def make(r, size):
    while True:
        h = r.randint(*{"small": (1, 11), "medium": (12, 300), "full": (10**6 - 1, 10**6)}[size])
        w = r.randint(1, r.choice({"small": (4, 8), "medium": (20, 300), "full": (10**5, 10**6, 10**9)}[size]))
        xa, xb = sorted((r.randint(1, h), r.randint(1, h)), reverse=r.random() < 0.1)
        ya = r.randint(1, w)
        yb = r.choice((r.randint(1, w), min(w, max(1, ya + r.randint(-2, 2)))))
        if (xa, ya) != (xb, yb):
            return {"h": h, "w": w, "xa": xa, "ya": ya, "xb": xb, "yb": yb}


def write(h, w, xa, ya, xb, yb):
    return f"{h} {w} {xa} {ya} {xb} {yb}\n"
