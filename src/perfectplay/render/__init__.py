"""Results as text, data and pictures."""
