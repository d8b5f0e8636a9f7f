"""Why native search hands a position back to Python."""


class Fault(Exception):
    """Its text follows the words "native search"."""


class Outgrown(Fault):
    """A state is not of the type that the rules were compiled for."""


class Unsound(Fault):
    """The compiled rules have differed from the Python ones."""
