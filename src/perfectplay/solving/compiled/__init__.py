"""Native code for a whole file of cases: a reader, with the formula or a table."""
