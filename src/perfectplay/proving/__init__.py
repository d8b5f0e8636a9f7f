"""Proofs: the typed program as terms of SMT, and an induction over play."""
