"""Terms over the whole numbers, with Python's meaning, and a solver for them."""
