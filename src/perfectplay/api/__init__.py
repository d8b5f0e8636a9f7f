"""The public functions, one in each module. Each only puts the parts together, and prints nothing."""
