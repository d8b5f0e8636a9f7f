"""Search itself as the program: the rules, with a table of what has been solved."""
