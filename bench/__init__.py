"""Side-by-side measurements of whole processes: `make bench`, or `make bench ONLY=judge`."""
