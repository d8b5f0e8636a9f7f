"""The typed program, written out in another language, and compiled."""
