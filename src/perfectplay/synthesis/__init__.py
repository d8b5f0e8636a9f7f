"""Finding formulas from solved inputs: a grammar, the evidence, the fit, and the tests that a fit must pass."""
