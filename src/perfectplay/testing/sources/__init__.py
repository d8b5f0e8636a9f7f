"""Running source files in six languages, as whole programs or through one of their functions."""
