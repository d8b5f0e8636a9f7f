"""What describe returns."""

from dataclasses import dataclass


@dataclass(frozen=True)
class GameInfo:
    name: str
    summary: str
    rules: str
    inputs: dict[str, str]
    """Each name, with its kind in words."""
    parameters: dict[str, str]
    layout: str | None
    example: str | None
    has_formula: bool
