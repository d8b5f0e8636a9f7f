"""From the rules to a program that the judge accepts."""
