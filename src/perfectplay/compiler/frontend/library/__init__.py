"""Python's own functions, written in the Python that translates. They are translated with the rules, never called.

A test on an argument's type, such as `key is None`, is settled during translation, and costs nothing.
"""
