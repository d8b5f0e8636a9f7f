"""How an attempt at a proof ends without one."""


class Unproved(Exception):
    """A proof has failed, for the reason in the message. `position` describes where a step fails."""

    def __init__(self, why: str, position: str | None = None) -> None:
        super().__init__(why)
        self.position = position
