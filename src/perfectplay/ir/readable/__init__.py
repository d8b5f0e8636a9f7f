"""Typed programs that people will read: tidying them, putting them together, and bounding their numbers."""
