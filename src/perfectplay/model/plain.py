"""Results and states as JSON data."""

import dataclasses
from collections.abc import Mapping
from typing import Any


def plain(value: Any) -> Any:
    if value is None or isinstance(value, str | int | float):
        return value
    if dataclasses.is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return [plain(item) for item in sorted(value, key=lambda item: (len(repr(item)), repr(item)))]
    if isinstance(value, tuple | list):
        return list(value) if set(map(type, value)) <= {int, str} else [plain(item) for item in value]
    return repr(value)
