"""The tests that find what the ordinary tests did not reach."""
