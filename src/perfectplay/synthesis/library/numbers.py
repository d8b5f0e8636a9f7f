"""From one number or two."""

from math import gcd, isqrt

from perfectplay.synthesis.library import Numbers


def ceil_div(a: int, b: int) -> int:
    """Ceil({a} / {b})."""
    return -(-a // b)


def greatest_divisor(a: int, b: int) -> int:
    """Gcd({a}, {b})."""
    return gcd(a, b)


def root(n: int) -> int:
    """Floor(sqrt({n}))."""
    return isqrt(max(n, 0))


def golden(n: int) -> int:
    """Floor({n} * phi)."""
    return (n + isqrt(5 * n * n)) // 2 if n > 0 else 0


def bits(n: int) -> int:
    """The number of binary digits of {n}."""
    return n.bit_length()


def twos(n: int) -> int:
    """The number of factors 2 in {n}."""
    return max((n & -n).bit_length() - 1, 0)


def odd_part(n: int) -> int:
    """The odd part of {n}."""
    while n != 0 and n % 2 == 0:
        n //= 2
    return n


def ones(n: int) -> int:
    """The number of binary ones of {n}."""
    rest = abs(n)
    count = 0
    while rest > 0:
        count += rest % 2
        rest //= 2
    return count


def triangle(n: int) -> int:
    """The sum of 1..{n}."""
    return n * (n + 1) // 2


def triangle_root(n: int) -> int:
    """The largest k with 1 + ... + k at most {n}."""
    return (isqrt(8 * max(n, 0) + 1) - 1) // 2


def xor_below(n: int) -> int:
    """The xor of all numbers below {n}."""
    if n <= 0:
        return 0
    last_alone = n - 1 if n % 2 else 0
    return last_alone ^ (n // 2 % 2)


def digits_of(n: int) -> Numbers:
    """The digits of {n}."""
    rest = abs(n)
    backwards = [rest % 10]
    while rest > 9:
        rest //= 10
        backwards.append(rest % 10)
    return backwards[::-1]


def digit_sum(n: int) -> int:
    """The digit sum of {n}."""
    return sum(digits_of(n))


def leading_digit(n: int, base: int) -> int:
    """The leading digit of {n} in base {base}."""
    while n >= base:
        n //= base
    return n


def is_power_of_two(n: int) -> bool:
    """{n} is a power of two."""
    return n > 0 and n & (n - 1) == 0


def is_square(n: int) -> bool:
    """{n} is a square."""
    return root(n) * root(n) == n


def is_fibonacci(n: int) -> bool:
    """{n} is a Fibonacci number."""
    return n >= 0 and (is_square(5 * n * n + 4) or is_square(5 * n * n - 4))


def power_mod(base: int, exponent: int, modulus: int) -> int:
    result = 1
    while exponent > 0:
        if exponent % 2:
            result = result * base % modulus
        base = base * base % modulus
        exponent //= 2
    return result


def passes_miller_rabin(n: int, base: int) -> bool:
    power = power_mod(base, odd_part(n - 1), n)
    if power == 1:
        return True
    for _ in range(twos(n - 1)):
        if power == n - 1:
            return True
        power = power * power % n
    return False


def is_prime(n: int) -> bool:
    """{n} is prime."""
    bases = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37]  # With these, the test is exact below 10^23.
    for base in bases:
        if n < 2 or n % base == 0:
            return n == base
    return n < bases[-1] * bases[-1] or all(passes_miller_rabin(n, base) for base in bases)


def prime_factors(n: int) -> int:
    """The number of prime factors of {n}."""
    count = 0
    divisor = 2
    while divisor * divisor <= n // divisor:  # Past the cube root, at most two are left.
        if n % divisor == 0:
            n //= divisor
            count += 1
        else:
            divisor += 1 + divisor % 2
    if n < 2:
        return count
    return count + (1 if is_prime(n) else 2)
