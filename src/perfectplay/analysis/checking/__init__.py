"""The parts of check: the truth by search, the claims that are held to it, and the hunt for a difference."""
