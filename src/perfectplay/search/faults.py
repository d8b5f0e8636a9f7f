"""Why native search hands a position back to Python."""


class NativeFault(Exception):
    """Native search cannot go on. The message is written to follow the words "native search"."""


class StateTypeMismatch(NativeFault):
    """A state is not of the type that the rules were compiled for."""


class Miscompiled(NativeFault):
    """The compiled rules have differed from the Python ones."""
