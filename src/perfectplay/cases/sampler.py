"""Inputs of many shapes. A false formula usually survives on the typical ones, and dies on the odd."""

from random import Random
from string import ascii_lowercase
from typing import Any

from perfectplay.cases.source import Cases, random_value
from perfectplay.model.kinds import Kind
from perfectplay.model.rules import Case

LARGEST = 10**6
LONGEST = 60


class Style:
    """One way to draw an input. Its `size` creeps up while search finishes, and falls back when it does not."""

    def __init__(self, length: int | None = None, top: int | None = None, stretched: str | None = None) -> None:
        self.length, self.top, self.stretched = length, top, stretched
        self.size = 3.0
        self.largest = LONGEST if top else LARGEST

    def adapt(self, finished: bool, new: bool = True) -> None:
        self.size = min(self.largest, self.size * (1.06 if new else 1.15)) if finished else max(2.0, self.size * 0.7)


class Variety:
    def __init__(self, cases: Cases, rng: Random) -> None:
        self.cases, self.rng = cases, rng
        kinds = {argument.kind.name for argument in cases.free}
        alphabet = cases.rules.alphabet
        # "abc" usually stands for any letters, so a formula must hold for more of them too.
        self.wider = ascii_lowercase if len(alphabet) > 2 and ascii_lowercase.startswith(alphabet) else alphabet
        self.styles = [Style()]
        if "list" in kinds:
            self.styles += [Style(length=length) for length in (1, 2, 3, 4, 5, 6)]
            self.styles += [Style(top=top) for top in (1, 2, 3, 4, 6, 12, 40, 1000)]
        elif "str" in kinds:
            self.styles = [Style(top=top) for top in (1, 2, 3, 4, 6, 12)]
        elif len(cases.free) > 1:
            self.styles += [Style(), *(Style(stretched=argument.name) for argument in cases.free)]
        self.own = Style(top=1)
        """Draws by the game's own means."""
        if not cases.derived or cases.rules.expert:
            self.styles.append(self.own)

    def fresh(self, style: Style) -> Case | None:
        rng = self.rng
        size = max(1, round(style.size * rng.uniform(0.5, 1)))
        if style is self.own:
            return self.cases.random(rng, size)
        length = style.length or (size if style.top else rng.randint(1, max(1, round(size**0.5))))
        top = style.top or (size if style.length else max(2, 2 * size // length))
        values: Case = {}
        for argument in self.cases.free:
            if argument.kind.item:
                values[argument.name] = self._list(argument.kind.length or length, top)
            elif argument.kind.name == "str":
                values[argument.name] = self._text(size, top)
            elif style.stretched not in (None, argument.name):
                values[argument.name] = rng.randint(0, rng.choice((3, 8, 20)))
            elif style.length or style.top:
                values[argument.name] = rng.randint(0, rng.choice((3, length + 1, min(top, 30) + 1)))
            elif values and rng.random() < 0.2:
                near = rng.choice([value for value in values.values() if isinstance(value, int)] or [size])
                values[argument.name] = max(0, near * rng.choice((1, 1, 2)) + rng.randint(-2, 2))
            else:
                values[argument.name] = size if rng.random() < 0.5 else rng.randint(0, size)
        return self.cases.rules.complete(values | self.cases.given)

    def near(self, case: Case) -> Case:
        """A small change or two, mostly upwards."""
        case = dict(case)
        for _ in range(self.rng.choice((1, 1, 2, 3))):
            argument = self.rng.choice(self.cases.free)
            case[argument.name] = self._changed(case[argument.name], argument.kind)
        return case

    def _list(self, length: int, top: int) -> tuple[int, ...]:
        rng = self.rng
        least, shape = int(rng.random() < 0.8), rng.random()
        items = [rng.randint(least, top) for _ in range(length)]
        if shape < 0.12:
            items = rng.choices(items[: rng.randint(1, 3)], k=length)
        elif shape < 0.2:
            items = (items[: (length + 1) // 2] * 2)[:length]
        elif shape < 0.3:
            items = [item if rng.random() < 0.3 else least for item in items]
        elif shape < 0.45:  # Distinct, or nearly.
            items = rng.sample(range(least, least + max(top, length + rng.randint(0, 2))), length)
            if rng.random() < 0.4:
                items[0] = rng.choice(items)
        elif shape < 0.52:
            factor = rng.choice((2, 2, 3))
            items = [factor * -(-item // factor) for item in items]
        return tuple(sorted(items) if rng.random() < 0.2 else items)

    def _text(self, length: int, kinds: int) -> str:
        alphabet = self.wider if self.rng.random() < 0.3 else self.cases.rules.alphabet
        if self.rng.random() < 0.7:
            alphabet = "".join(self.rng.sample(alphabet, min(len(alphabet), kinds + 1)))
        return str(random_value(Kind("str"), self.rng, length, alphabet))

    def _changed(self, value: Any, kind: Kind) -> Any:
        rng = self.rng
        if isinstance(value, bool):
            return not value
        if isinstance(value, int):
            step = rng.choice((-2, -1, 1, 1, 2, 2, 3, 4, rng.randint(1, 12), min(value, 50), -(value // 2)))
            return max(0, value + step)
        items = list(value)
        at = rng.randrange(len(items) or 1)
        pool = self.cases.rules.alphabet if isinstance(value, str) else range(max(items, default=0) + 3)
        new = rng.choice(items if items and rng.random() < 0.5 else pool)
        how = 0 if kind.length else rng.randrange(8) if items else 2
        if how < 2:
            items[at] = new if isinstance(value, str) else self._changed(items[at], Kind("int"))
        elif how < 5:
            for _ in range(how // 2):
                items.insert(rng.randint(0, len(items)), new)
        elif how == 5:
            items = [new, *items, new]
        elif how == 6:
            items.insert(rng.randint(0, len(items)), items.pop(at))
        elif isinstance(value, str):
            items[at] = items[-1 - at] = new
        else:
            items = [item + 1 for item in items]
        return "".join(items) if isinstance(value, str) else tuple(items)
