"""How an attempt at a proof ends without one."""


class Unproved(Exception):
    """Its text says why. `position` is where a step fails, in words."""

    def __init__(self, why: str, position: str | None = None) -> None:
        super().__init__(why)
        self.position = position
