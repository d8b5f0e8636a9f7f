"""The one source of cases for check, guess and tests: all small ones in order, random ones, and their neighbours."""
