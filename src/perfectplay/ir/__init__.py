"""The only code that reads a syntax tree."""
