"""The range of the cases that were tried."""

from collections.abc import Iterable

from perfectplay.model.coverage import Contents, Extent
from perfectplay.model.rules import Argument, Case


class Extents:
    def __init__(self, arguments: Iterable[Argument]) -> None:
        self._contents = [(argument, Contents()) for argument in arguments]

    def add(self, case: Case) -> None:
        for argument, contents in self._contents:
            value = case[argument.name]
            argument.shape_of(value).collect(value, contents)

    @property
    def by_name(self) -> dict[str, Extent]:
        """The extent of each argument that held a number or a length."""
        extents = {argument.name: Extent.of(contents) for argument, contents in self._contents}
        return {name: extent for name, extent in extents.items() if extent.numbers or extent.lengths}
