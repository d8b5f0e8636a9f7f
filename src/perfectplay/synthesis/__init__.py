"""Formulas from answers: a grammar, the evidence, the fit, and the trial that a fit must pass."""
