"""Building SVG. All text goes through ElementTree, so it stays text."""

from xml.etree.ElementTree import Element, SubElement, tostring

from perfectplay.model.move import Answer

INK, QUIET, EDGE, PAPER, WASH, ACCENT, TILE = "#1c2230", "#5b6373", "#8b909c", "#fff", "#f4f3ee", "#2456c4", "#f6e7c1"
"""The colours for places without a style sheet. The page has its own, by class."""
OUTCOMES = {"P1": ("#cdeac0", INK), "draw": ("#f0b848", INK), "P2": ("#6b2d5c", PAPER)}
"""The fill and the ink for each result. They differ in lightness, so that they read without colour too."""
LETTER_WIDTH = 0.62
"""The width of a letter, as a share of the font's size."""


def winner_of(answer: Answer) -> str | None:
    """Returns the player whom an answer favours, "draw", or None if it names no result."""
    if isinstance(answer, int | float):
        return "P1" if answer > 0 else "P2" if answer < 0 else "draw"
    return answer if isinstance(answer, str) and answer in OUTCOMES else None


def element(parent: Element, tag: str, kind: str = "", **attributes: object) -> Element:
    """Adds an element whose class is `kind`."""
    named = {name.replace("_", "-"): _written(value) for name, value in attributes.items()}
    return SubElement(parent, tag, named | ({"class": kind} if kind else {}))


def text(parent: Element, content: str, x: float, y: float, size: float, kind: str = "ink", **more: object) -> Element:
    """Adds a text that is centred on the point, unless `more` says otherwise."""
    colour = {"quiet": QUIET, "on-token": PAPER}.get(kind, INK)
    attributes = {"text_anchor": "middle", "dominant_baseline": "central", "fill": colour} | more
    written = element(parent, "text", kind, x=x, y=y, font_size=size, **attributes)
    written.text = _written(content)
    return written


def text_width(content: str, size: float) -> float:
    return len(content) * size * LETTER_WIDTH


def picture(content: Element, width: float, height: float, label: str) -> str:
    sizes = {"width": _written(width), "height": _written(height), "viewBox": f"0 0 {width:.0f} {height:.0f}"}
    root = Element("svg", sizes, xmlns="http://www.w3.org/2000/svg", role="group")
    root.attrib |= {"aria-label": _written(label), "font-family": "system-ui, sans-serif"}
    element(root, "rect", "paper", width=width, height=height, fill=PAPER)
    root.append(content)
    return tostring(root, encoding="unicode")


def _written(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.1f}".removesuffix(".0")
    return "".join(letter if letter.isprintable() else "\N{REPLACEMENT CHARACTER}" for letter in str(value))
