"""The compiled engine: the rules are translated for Numba, and searched by kernels that know no game."""
