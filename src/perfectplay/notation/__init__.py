"""Reading and writing positions, lists and layouts."""
