"""Turning the rules into a program that the judge accepts, or into a problem package."""
