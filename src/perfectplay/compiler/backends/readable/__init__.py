"""Typed programs as people write them: in Python, in standard C++ and in words."""
