"""Readable C++, in which lists are values."""
