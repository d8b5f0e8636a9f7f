"""Claims held to the rules: formulas, programs, samples and shortcuts."""
