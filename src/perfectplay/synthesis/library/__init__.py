"""What formulas are made of. Each function is written once, here: it is run, quoted, and translated to C++.

The first line of a docstring says the result in words. Each takes O(n log n) at most, and gives 0 for what has no
value: the largest of an empty list, or the root of a negative number. They keep to Python 3.8, which judges have.
"""

from collections.abc import Sequence

Numbers = Sequence[int]
Rows = Sequence[Numbers]
Words = Sequence[str]
