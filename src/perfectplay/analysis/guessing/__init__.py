"""The parts of guess: a grammar of formulas, the data, the fit, and the test that a fit must pass."""
