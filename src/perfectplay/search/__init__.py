"""Exact solvers. They know the rules alone, never a formula."""
