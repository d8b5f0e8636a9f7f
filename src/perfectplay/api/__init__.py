"""One module a public function. Each only puts the parts together, and prints nothing."""
