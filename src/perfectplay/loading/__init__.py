"""Turning a rules file into Rules."""
