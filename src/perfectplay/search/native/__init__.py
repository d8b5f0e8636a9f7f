"""Search as machine code: the C++ in `core/`, compiled together with a game's rules."""
