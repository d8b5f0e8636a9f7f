"""One module for each command that a problem of the corpus can be scored by."""
