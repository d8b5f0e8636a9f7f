// Python's arithmetic on 64-bit integers and on floats. No float is ever a NaN.
#pragma once

#include "context.hpp"

namespace pp {

constexpr double EXACT_FLOATS = 9007199254740992.0;  // 2^53
constexpr double PAST_INTEGERS = 9223372036854775808.0;  // 2^63

ALWAYS_INLINE Int add(Int left, Int right) {
    Int sum;
    require(!__builtin_add_overflow(left, right, &sum));
    return sum;
}

ALWAYS_INLINE Int subtract(Int left, Int right) {
    Int difference;
    require(!__builtin_sub_overflow(left, right, &difference));
    return difference;
}

ALWAYS_INLINE Int multiply(Int left, Int right) {
    Int product;
    require(!__builtin_mul_overflow(left, right, &product));
    return product;
}

ALWAYS_INLINE Int negate(Int number) { return subtract(Int(0), number); }
ALWAYS_INLINE Int absolute(Int number) { return number < 0 ? negate(number) : number; }

ALWAYS_INLINE Int floor_divide(Int left, Int right) {
    require(right != 0);
    if (right == -1) return negate(left);
    return left / right - (left % right != 0 && (left < 0) != (right < 0));
}

ALWAYS_INLINE Int modulo(Int left, Int right) {
    require(right != 0);
    if (right == -1) return 0;
    Int rest = left % right;
    return rest != 0 && (rest < 0) != (right < 0) ? rest + right : rest;
}

inline Int power(Int base, Int exponent) {
    require(exponent >= 0);
    Int result = 1;
    for (; exponent > 1; exponent >>= 1) {
        if (exponent & 1) result = multiply(result, base);
        base = multiply(base, base);
    }
    return exponent ? multiply(result, base) : result;
}

inline Int power_modulo(Int base, Int exponent, Int modulus) {
    require(exponent >= 0 && modulus > 0);
    Int result = 1 % modulus;
    for (base = modulo(base, modulus); exponent; exponent >>= 1) {
        if (exponent & 1) result = Int((unsigned __int128)result * base % modulus);
        base = Int((unsigned __int128)base * base % modulus);
    }
    return result;
}

ALWAYS_INLINE Int shift_left(Int number, Int places) {
    require(Bits(places) < 64);
    Int shifted = Int(Bits(number) << places);
    require(shifted >> places == number);
    return shifted;
}

ALWAYS_INLINE Int shift_right(Int number, Int places) {
    require(places >= 0);
    return number >> (places < 63 ? places : 63);
}

ALWAYS_INLINE Int bit_and(Int left, Int right) { return left & right; }
ALWAYS_INLINE Int bit_or(Int left, Int right) { return left | right; }
ALWAYS_INLINE Int bit_xor(Int left, Int right) { return left ^ right; }
ALWAYS_INLINE Int invert(Int number) { return ~number; }
ALWAYS_INLINE Bits magnitude(Int number) { return number < 0 ? -Bits(number) : Bits(number); }
ALWAYS_INLINE int width_of(Bits bits) { return bits ? 64 - __builtin_clzll(bits) : 0; }
ALWAYS_INLINE Int bit_count(Int number) { return __builtin_popcountll(magnitude(number)); }
ALWAYS_INLINE Int bit_length(Int number) { return width_of(magnitude(number)); }

inline Int gcd(Int first, Int second) {
    first = absolute(first), second = absolute(second);
    while (second) {
        Int rest = first % second;
        first = second, second = rest;
    }
    return first;
}

inline Int isqrt(Int number) {
    require(number >= 0);
    Bits root = Bits(__builtin_sqrt(double(number)));
    while (root * root > Bits(number)) root--;
    while ((root + 1) * (root + 1) <= Bits(number)) root++;
    return Int(root);
}

ALWAYS_INLINE double a_number(double result) {
    require(result == result);
    return result;
}

ALWAYS_INLINE double finite_number(double result) {
    require(__builtin_isfinite(result));
    return result;
}

inline double to_float(Int number) { return double(number); }
inline double add(double left, double right) { return a_number(left + right); }
inline double subtract(double left, double right) { return a_number(left - right); }
inline double multiply(double left, double right) { return a_number(left * right); }
inline double negate(double number) { return -number; }
inline double absolute(double number) { return __builtin_fabs(number); }
inline double power(double base, double exponent) { return finite_number(__builtin_pow(base, exponent)); }
inline double square_root(double number) { return a_number(__builtin_sqrt(number)); }
inline double logarithm(double number) { return finite_number(__builtin_log(number)); }
inline double binary_logarithm(double number) { return finite_number(__builtin_log2(number)); }
inline double decimal_logarithm(double number) { return finite_number(__builtin_log10(number)); }

// Python divides large integers without rounding them first.
inline double divide(double left, double right) {
    require(right != 0 && __builtin_fabs(left) < EXACT_FLOATS && __builtin_fabs(right) < EXACT_FLOATS);
    return left / right;
}

inline double modulo(double left, double right) {
    double rest = a_number(__builtin_fmod(left, right));
    if (rest == 0) return __builtin_copysign(0.0, right);
    return (rest < 0) != (right < 0) ? rest + right : rest;
}

inline double floor_divide(double left, double right) {
    double rest = a_number(__builtin_fmod(left, right));
    double quotient = (left - rest) / right - (rest != 0 && (rest < 0) != (right < 0));
    if (quotient == 0) return __builtin_copysign(0.0, left / right);
    return __builtin_floor(quotient) + (quotient - __builtin_floor(quotient) > 0.5);
}

inline Int truncate(double number) {
    require(__builtin_fabs(number) < PAST_INTEGERS);
    return Int(number);
}

inline Int floor_of(double number) { return truncate(__builtin_floor(number)); }
inline Int ceiling_of(double number) { return truncate(__builtin_ceil(number)); }
inline Int rounded(double number) { return truncate(__builtin_nearbyint(number)); }

}  // namespace pp
