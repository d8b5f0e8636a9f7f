"""Testing claims against the rules: generators of cases, one fuzzer, coverage, and running programs."""
