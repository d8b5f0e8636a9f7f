"""The typed program as C++ for native search, and the building of that into a library."""
