"""Reading and rewriting the syntax trees of the user's Python, before any type is known."""
