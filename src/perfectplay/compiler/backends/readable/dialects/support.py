"""Python's operations, for a language that lacks them. Each is translated for the types that a program needs.

Whatever is divided here is not negative, and whatever is sliced here is sliced within its length, so that the
language's own operations will do. A set that nothing changes is a sorted list.
"""

from collections.abc import Sequence
from typing import Any

Items = Sequence[Any]


def floor_div(a: int, b: int) -> int:
    """Divides and rounds down, also where the quotient is negative."""
    if b < 0:
        a, b = -a, -b
    return a // b if a >= 0 else -1 - (-1 - a) // b


def mod(a: int, b: int) -> int:
    """Gives the remainder, with the sign of b."""
    if b < 0:
        return -mod(-a, -b)
    return a % b if a >= 0 else b - 1 - (-1 - a) % b


def smaller(a: Any, b: Any) -> Any:
    return b if b < a else a


def larger(a: Any, b: Any) -> Any:
    return b if b > a else a


def absolute(n: int) -> int:
    return -n if n < 0 else n


def common_divisor(a: int, b: int) -> int:
    a, b = abs(a), abs(b)
    while b != 0:
        a, b = b, a % b
    return a


def integer_root(n: int) -> int:
    root, lower = n, n - n // 2
    while lower < root:
        root = lower
        lower = (root + n // root) // 2
    return root


def power(base: int, exponent: int) -> int:
    if exponent < 0:
        raise ValueError
    if exponent == 0:
        return 1
    half = power(base, exponent // 2)
    return half * half * base if exponent % 2 == 1 else half * half


def power_modulo(base: int, exponent: int, modulus: int) -> int:
    if exponent < 0:
        raise ValueError
    if exponent == 0:
        return mod(1, modulus)
    half = power_modulo(base, exponent // 2, modulus)
    square = mod(half * half, modulus)
    return mod(square * mod(base, modulus), modulus) if exponent % 2 == 1 else square


def halved(n: int, times: int) -> int:
    while times > 0 and n != 0 and n != -1:
        n = floor_div(n, 2)
        times -= 1
    return n


def bit_length(n: int) -> int:
    n, length = abs(n), 0
    while n != 0:
        n //= 2
        length += 1
    return length


def bit_count(n: int) -> int:
    n, count = abs(n), 0
    while n != 0:
        count += n % 2
        n //= 2
    return count


def parse_integer(text: str, base: int) -> int:
    n = 0
    for at in range(1 if text[0] == "-" or text[0] == "+" else 0, len(text)):
        code = ord(text[at])
        digit = code - ord("0") if text[at] <= "9" else code % 32 + 9
        if digit < 0 or digit >= base:
            raise ValueError
        n = n * base + digit
    return -n if text[0] == "-" else n


def from_start(index: int, length: int) -> int:
    """A negative index counts from the end."""
    return index + length if index < 0 else index


def item_at(items: Items, index: int) -> Any:
    return items[from_start(index, len(items))]


def clipped(end: int, length: int, least: int) -> int:
    """Gives one end of a slice, as an index from least to least + length."""
    return max(least, min(from_start(end, length), least + length))


def part_of(items: Items, low: int, high: int) -> Items:
    low = clipped(low, len(items), 0)
    return items[low : max(low, clipped(high, len(items), 0))]


def stepped_part(items: Items, low: int, high: int, step: int) -> Items:
    least = -1 if step < 0 else 0
    return [items[at] for at in range(clipped(low, len(items), least), clipped(high, len(items), least), step)]


def stepped_text(text: str, low: int, high: int, step: int) -> str:
    return "".join(stepped_part(text, low, high, step))


def replace_part(items: list[Any], low: int, high: int, others: Items) -> None:
    low = clipped(low, len(items), 0)
    rest = part_of(tuple(items), max(low, clipped(high, len(items), 0)), len(items)) if low < len(items) else ()
    while len(items) > low:
        items.pop()
    for item in others:
        items.append(item)
    for item in rest:
        items.append(item)


def concatenated(first: Items, second: Items) -> Items:
    items = list(first)
    for item in second:
        items.append(item)
    return items


def repeated(items: Items, times: int) -> Items:
    return [item for _ in range(times if items else 0) for item in items]


def repeated_text(text: str, times: int) -> str:
    return "".join([text for _ in range(times if text else 0)])


def table_of(row: Items, count: int) -> Items:
    return [list(row) for _ in range(count)]


def count_of(items: Items, wanted: Any) -> int:
    count = 0
    for item in items:
        if item == wanted:
            count += 1
    return count


def index_of(items: Items, wanted: Any) -> int:
    for at in range(len(items)):
        if items[at] == wanted:
            return at
    return -1


def are_equal(first: Items, second: Items) -> bool:
    if len(first) != len(second):
        return False
    for at in range(len(first)):  # noqa: SIM110
        if first[at] != second[at]:
            return False
    return True


def is_less(first: Items, second: Items) -> bool:
    for at in range(min(len(first), len(second))):
        if first[at] != second[at]:
            return bool(first[at] < second[at])
    return len(first) < len(second)


def sorted_by(items: Items, keys: Items, is_falling: bool) -> Items:
    """Sorts by merging, so that items with equal keys keep their order."""
    order, width = [at for at in range(len(items))], 1  # noqa: C416
    while width < len(items):
        merged = []
        for low in range(0, len(items), 2 * width):
            middle, high = min(low + width, len(items)), min(low + 2 * width, len(items))
            left, right = low, middle
            while left < middle or right < high:
                takes_right = left == middle
                if left < middle and right < high:
                    first, second = keys[order[left]], keys[order[right]]
                    takes_right = first < second if is_falling else second < first
                merged.append(order[right if takes_right else left])
                if takes_right:
                    right += 1
                else:
                    left += 1
        order = merged
        width *= 2
    return [items[at] for at in order]


def in_order(items: Items, is_falling: bool) -> Items:
    return sorted_by(items, items, is_falling)


def as_set(items: Items) -> Items:
    """Gives the items in order, each once."""
    rising = sorted(items)
    return [rising[at] for at in range(len(rising)) if at == 0 or rising[at] != rising[at - 1]]


def is_in_set(members: Items, wanted: Any) -> bool:
    low, high = 0, len(members)
    while low < high:
        middle = (low + high) // 2
        if members[middle] < wanted:
            low = middle + 1
        else:
            high = middle
    return low < len(members) and members[low] == wanted


def set_union(first: Items, second: Items) -> Items:
    return as_set(tuple(concatenated(first, second)))


def set_intersection(first: Items, second: Items) -> Items:
    return [member for member in first if is_in_set(second, member)]


def set_difference(first: Items, second: Items) -> Items:
    return [member for member in first if not is_in_set(second, member)]


def in_only_one(first: Items, second: Items) -> Items:
    return set_union(tuple(set_difference(first, second)), tuple(set_difference(second, first)))


def is_subset(part: Items, whole: Items) -> bool:
    return len(set_difference(part, whole)) == 0


def dict_of(pairs: Items) -> dict[Any, Any]:
    return {pair[0]: pair[1] for pair in pairs}
