"""The ways to split an input into smaller ones, each with the loop that computes a recurrence over it."""
