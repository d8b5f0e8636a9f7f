"""Writing a problem package: tests, a statement, a validator and solutions."""
