"""Answers and advice, by a game's formula or by search."""
