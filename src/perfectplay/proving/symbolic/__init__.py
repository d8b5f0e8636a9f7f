"""Running the typed program on terms in place of numbers, down all its paths at once."""
