"""Truth values."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from perfectplay.model.coverage import Contents
from perfectplay.model.domain import Domain, Scale, Span
from perfectplay.model.shape import Shape, ShapeOf
from perfectplay.shapes.brackets import read_one

_WORDS = {"true": True, "1": True, "false": False, "0": False}


class Boolean(Shape):
    noun = "true or false"
    plain_type = bool
    plural_noun = "truth values"
    examples = (bool,)
    token = "truth"
    grammar_type = "i"

    @classmethod
    def for_annotation(cls, annotation: object, shape_of: ShapeOf) -> Shape | None:
        return cls() if annotation is bool else None

    def conform(self, value: Any, name: str, index: int | None = None) -> Any:
        if hasattr(value, "tolist"):
            value = value.tolist()
        if value not in (0, 1):
            raise self.misfit(value, name, index)
        return bool(value)

    def read_token(self, token: str, name: str) -> Any:
        return _WORDS.get(token.lower(), token)

    def read(self, tokens: Sequence[str], name: str) -> Any:
        return read_one(" ".join(tokens), self, name)

    def write(self, value: Any) -> str:
        return "true" if value else "false"

    def write_cell(self, value: Any) -> str:
        return str(value)

    def lines(self, value: Any) -> list[list[str]]:
        return [["1" if value else "0"]]

    def size(self, value: Any) -> int:
        return int(value)

    def sizes(self, domain: Domain) -> Span:
        return Span(0, 1)

    def of_size(self, size: int, domain: Domain) -> Iterator[Any]:
        if size <= 1:
            yield bool(size)

    def random(self, rng: Random, scale: Scale, domain: Domain) -> Any:
        return rng.random() < 0.5

    def near(self, value: Any, rng: Random, domain: Domain) -> Any:
        return not value

    def smaller(self, value: Any, domain: Domain) -> Iterator[Any]:
        if value:
            yield False

    def collect(self, value: Any, contents: Contents) -> None:
        contents.numbers.add(int(value))
