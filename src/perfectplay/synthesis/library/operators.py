"""Operations that are written in place, never called."""

from perfectplay.synthesis.library import Numbers


def add(a: int, b: int) -> int:
    return a + b


def subtract(a: int, b: int) -> int:
    return a - b


def multiply(a: int, b: int) -> int:
    return a * b


def divide(a: int, b: int) -> int:
    return a // b


def modulo(a: int, b: int) -> int:
    return a % b


def negate(a: int) -> int:
    return -a


def distance(a: int, b: int) -> int:
    return abs(a - b)


def excess(a: int, b: int) -> int:
    return max(a - b, 0)


def smaller(a: int, b: int) -> int:
    return min(a, b)


def larger(a: int, b: int) -> int:
    return max(a, b)


def bit_xor(a: int, b: int) -> int:
    return a ^ b


def bit_and(a: int, b: int) -> int:
    return a & b


def equal(a: int, b: int) -> bool:
    return a == b


def above(a: int, b: int) -> bool:
    return a > b


def below(a: int, b: int) -> bool:
    return a < b


def is_even(a: int) -> bool:
    return a % 2 == 0


def is_multiple(a: int, b: int) -> bool:
    return a % b == 0


def among(a: int, values: Numbers) -> bool:
    return a in values


def has_rest_by_3(a: int, rest: int) -> bool:
    return a % 3 == rest


def has_rest_by_4(a: int, rest: int) -> bool:
    return a % 4 == rest


def among_by_4(a: int, rests: Numbers) -> bool:
    return a % 4 in rests


def among_by_5(a: int, rests: Numbers) -> bool:
    return a % 5 in rests


def among_by_6(a: int, rests: Numbers) -> bool:
    return a % 6 in rests


def both(a: bool, b: bool) -> bool:
    return a and b


def either(a: bool, b: bool) -> bool:
    return a or b


def differ(a: bool, b: bool) -> bool:
    return a != b


def one_if(a: bool) -> int:
    return int(a)


def length(items: Numbers) -> int:
    return len(items)


def look_up(table: Numbers, place: int) -> int:
    return table[place]
