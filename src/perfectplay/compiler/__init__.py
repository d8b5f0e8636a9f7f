"""The compiler, from the user's Python to a typed program and on to C++, Python and prose."""
