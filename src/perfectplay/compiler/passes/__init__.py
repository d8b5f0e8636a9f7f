"""Transformations of the typed program, one in each module."""
