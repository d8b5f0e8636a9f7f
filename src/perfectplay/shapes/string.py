"""Strings, which are read exactly as they are typed."""

import json
from collections.abc import Callable, Iterator
from itertools import product
from random import Random
from typing import Any

from perfectplay.model.coverage import Contents
from perfectplay.model.domain import Domain, Scale, Span, Style
from perfectplay.model.shape import Folded, Shape, ShapeOf, unmarked
from perfectplay.shapes.brackets import unquoted
from perfectplay.shapes.sequences import rearrange, shortened, stretched, tiled


class String(Shape):
    noun = "a string"
    plain_type = str
    plural_noun = "strings"
    examples = (str,)
    depth = 1
    grammar_type = "s"
    styles = tuple(Style(top=top) for top in (1, 2, 3, 4, 6, 12))
    spare_dimensions = 1

    @classmethod
    def for_annotation(cls, annotation: object, shape_of: ShapeOf) -> Shape | None:
        return cls() if annotation is str else None

    def fold(self, number: Folded, text: Folded, list_of: Callable[[Folded], Folded]) -> Folded:
        return text

    def limit_key(self, name: str) -> str:
        return f"len({name})"

    def letters(self, domain: Domain) -> str:
        return domain.letters

    def conform(self, value: Any, name: str, index: int | None = None) -> Any:
        if not isinstance(value, str):
            raise self.misfit(value, name, index)
        return str(value)

    def read_token(self, token: str, name: str) -> Any:
        return token

    def read_cell(self, cell: str, name: str) -> Any:
        return unmarked(cell)

    def read_inside(self, token: str, name: str) -> Any:
        inside = unquoted(token)
        return token if inside is None else inside

    def split(self, text: str) -> list[str]:
        return [text.strip()]

    def fills(self, token: str, length: int) -> bool:
        return True

    def write_inside(self, value: Any) -> str:
        return json.dumps(value, ensure_ascii=False)

    def shares_line(self, value: Any) -> bool:
        return False

    def size(self, value: Any) -> int:
        return len(value)

    def within(self, value: Any, domain: Domain) -> bool:
        return domain.length.holds(len(value))

    def sizes(self, domain: Domain) -> Span:
        return Span(min(map(len, domain.words)), max(map(len, domain.words))) if domain.words else domain.length

    def of_size(self, size: int, domain: Domain) -> Iterator[Any]:
        if domain.words:
            yield from (word for word in domain.words if len(word) == size)
        elif domain.length.holds(size):
            yield from map("".join, product(domain.letters, repeat=size))

    def random(self, rng: Random, scale: Scale, domain: Domain) -> Any:
        if domain.words:
            return rng.choice(domain.words)
        letters = domain.letters
        if rng.random() < 0.3:
            letters += domain.more_letters
        if domain.usual_letters and rng.random() < 0.9:
            letters = domain.usual_letters
        is_mirrored = rng.random() < 0.25
        if rng.random() < 0.7:
            letters = "".join(rng.sample(letters, min(len(letters), scale.top + 1)))
        weights = [rng.random() ** 2 + 0.01 for _ in letters]  # Uneven, so that some letters are rare.
        length = domain.length.clamp(rng.randint(scale.size // 2, scale.size))
        text = "".join(rng.choices(letters, weights, k=length))
        if is_mirrored:
            text = text[: (length + 1) // 2] + text[: length // 2][::-1]
        for single in domain.single_letters if text else ():
            at = rng.randrange(length)
            text = text.replace(single, rng.choice(letters.replace(single, "") or single))
            text = text[:at] + single + text[at + 1 :]
        return text

    def near(self, value: Any, rng: Random, domain: Domain) -> Any:
        if domain.words:
            return rng.choice(domain.words)
        letters = list(value)
        new = rng.choice(value if value and rng.random() < 0.5 else domain.usual_letters or domain.letters)
        [how] = rng.choices(("change", "change mirrored", "rearrange"), weights=(2, 1, 5))
        if how == "rearrange" or not letters:
            rearrange(letters, new, rng, domain.length.high)
        else:
            at = rng.randrange(len(letters))
            letters[at] = new
            if how == "change mirrored":
                letters[-1 - at] = new
        return "".join(letters)

    def special_values(self, value: Any, rng: Random, domain: Domain) -> Iterator[Any]:
        letters = domain.usual_letters or domain.letters
        for period in (letters[0], letters[-1], letters[:2], letters):
            yield tiled(period, len(value))

    def smaller(self, value: Any, domain: Domain) -> Iterator[Any]:
        yield from shortened(value, domain.length.low)
        for at, letter in enumerate(value):
            earlier_letters = domain.letters.partition(letter)[0]
            for earlier in earlier_letters:
                yield value[:at] + earlier + value[at + 1 :]

    def larger(self, value: Any, step: int, most: int, rng: Random, domain: Domain) -> Iterator[Any]:
        if len(value) + step <= min(most, domain.length.high):
            yield value + "".join(rng.choices(domain.letters, k=step))

    def random_length(self, rng: Random, scale: Scale, domain: Domain, depth: int) -> int:
        return rng.randint(scale.size // 2, scale.size)

    def dropped(self, value: Any, at: int, depth: int) -> Iterator[Any]:
        if at < len(value):
            yield value[:at] + value[at + 1 :]

    def extended(self, value: Any, depth: int, rng: Random, domain: Domain) -> Any:
        return value + rng.choice(domain.usual_letters or domain.letters)

    def collect(self, value: Any, contents: Contents) -> None:
        contents.lengths.add(len(value))
        contents.letters.update(value)

    def with_length(self, value: Any, length: int) -> Iterator[Any]:
        return stretched(value, length)

    def with_text(self, value: Any, text: str) -> Iterator[Any]:
        yield from (text + value, value + text, text + value + text)
