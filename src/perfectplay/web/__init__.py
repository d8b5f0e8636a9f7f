"""The local page: a server, the workers that answer its API, and the static files."""
