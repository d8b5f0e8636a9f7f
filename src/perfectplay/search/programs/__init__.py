"""A search as one typed program: the solvers, written once in Python, with a game's rules inlined."""
