// The types that cannot be changed in place, and how their values compare.
#pragma once

#include "numbers.hpp"

namespace pp {

struct None {};
struct Never {};

template <int Index, class T>
struct Field {
    using Type = T;
    T value;
};

// A tuple of a known length.
template <class... Fields>
struct Record : Fields... {};

template <int Index, class T>
ALWAYS_INLINE T field(const Field<Index, T>& record) { return record.value; }

template <class Which>
ALWAYS_INLINE const typename Which::Type& field_of(const Which& record) { return record.value; }

// A tuple of any length. A slice shares the items of the whole.
template <class T>
struct Seq {
    const T* items;
    Int size;

    const T* begin() const { return items; }
    const T* end() const { return items + size; }
};

using Letter = char32_t;
using Str = Seq<Letter>;

template <class T>
struct Maybe {
    bool is_there;
    T value;
};

template <class State>
struct Move {
    State state;
    Int gain;
    bool again;
};

struct Range {
    Int start, stop, step;
};

enum class Kind { NONE, INT, FLOAT, STR, TUPLE };

// A value whose kind is looked up as the program runs.
struct Any {
    Kind kind;
    union {
        Int integer;
        double real;
        Str text;
        Seq<Any> tuple;
    };
};

inline Any any(Int integer) { return {Kind::INT, {integer}}; }

inline Any any(double real) {
    Any value{Kind::FLOAT, {}};
    value.real = real;
    return value;
}

inline Any any(Str text) {
    Any value{Kind::STR, {}};
    value.text = text;
    return value;
}

inline Any any(Seq<Any> tuple) {
    Any value{Kind::TUPLE, {}};
    value.tuple = tuple;
    return value;
}

inline bool is_number(const Any& value) { return value.kind == Kind::INT || value.kind == Kind::FLOAT; }
inline Int integer_in(const Any& value) { return value.kind == Kind::INT ? value.integer : fail<Int>(); }
inline double real_in(const Any& value) { return value.kind == Kind::FLOAT ? value.real : fail<double>(); }
inline Str text_in(const Any& value) { return value.kind == Kind::STR ? value.text : fail<Str>(); }
inline Seq<Any> tuple_in(const Any& value) { return value.kind == Kind::TUPLE ? value.tuple : fail<Seq<Any>>(); }
inline double to_float(const Any& value) { return value.kind == Kind::INT ? double(value.integer) : real_in(value); }

template <class T>
ALWAYS_INLINE T present(const Maybe<T>& maybe) {
    require(maybe.is_there);
    return maybe.value;
}

template <class T>
ALWAYS_INLINE bool is_none(const T&) { return false; }
template <class T>
ALWAYS_INLINE bool is_none(const Maybe<T>& maybe) { return !maybe.is_there; }
ALWAYS_INLINE bool is_none(const Any& value) { return value.kind == Kind::NONE; }
ALWAYS_INLINE bool is_none(None) { return true; }

// Equality.

inline bool equal(Int left, Int right) { return left == right; }
inline bool equal(bool left, bool right) { return left == right; }
inline bool equal(double left, double right) { return left == right; }
inline bool equal(Letter left, Letter right) { return left == right; }
inline bool equal(None, None) { return true; }
inline bool equal(Never, Never) { return true; }
inline bool equal(const Any& left, const Any& right);

template <class... Fields>
ALWAYS_INLINE bool equal(const Record<Fields...>& left, const Record<Fields...>& right) {
    return (equal(field_of<Fields>(left), field_of<Fields>(right)) && ...);
}

template <class T>
ALWAYS_INLINE bool equal(const Seq<T>& left, const Seq<T>& right) {
    if (left.size != right.size) return false;
    for (Int at = 0; at < right.size; at++)
        if (!equal(left.items[at], right.items[at])) return false;
    return true;
}

template <class T>
bool equal(const Maybe<T>& left, const Maybe<T>& right) {
    return left.is_there == right.is_there && (!left.is_there || equal(left.value, right.value));
}

// Order, as -1, 0 or 1. Python's order fails between unlike values. The total one, which keeps sets, does not.

enum Order { PYTHONS, TOTAL };

template <Order, class Number, class = decltype(Number() < Number())>
ALWAYS_INLINE int compare(Number left, Number right) { return (left > right) - (left < right); }
template <Order>
int compare(None, None) { return 0; }
template <Order>
int compare(Never, Never) { return 0; }
template <Order order>
int compare(const Any& left, const Any& right);

template <Order order, class... Fields>
int compare(const Record<Fields...>& left, const Record<Fields...>& right) {
    int sign = 0;
    (void)((sign = compare<order>(field_of<Fields>(left), field_of<Fields>(right))) || ...);
    return sign;
}

template <Order order, class T>
int compare(const Seq<T>& left, const Seq<T>& right) {
    for (Int at = 0; at < left.size && at < right.size; at++)
        if (int sign = compare<order>(left.items[at], right.items[at])) return sign;
    return compare<order>(left.size, right.size);
}

template <Order order, class T>
int compare(const Maybe<T>& left, const Maybe<T>& right) {
    if (left.is_there && right.is_there) return compare<order>(left.value, right.value);
    require(order == TOTAL || left.is_there == right.is_there);
    return left.is_there - right.is_there;
}

inline int compare_exactly(Int integer, double real) {
    if (__builtin_fabs(real) >= PAST_INTEGERS) return real > 0 ? -1 : integer > INT64_MIN || real < -PAST_INTEGERS;
    if (integer != Int(real)) return compare<TOTAL>(integer, Int(real));
    return compare<TOTAL>(double(integer), real);
}

template <Order order>
int compare(const Any& left, const Any& right) {
    if (left.kind == Kind::INT && right.kind == Kind::FLOAT) return compare_exactly(left.integer, right.real);
    if (left.kind == Kind::FLOAT && right.kind == Kind::INT) return -compare_exactly(right.integer, left.real);
    if (left.kind != right.kind) return order == TOTAL ? (left.kind < right.kind ? -1 : 1) : fail<int>();
    switch (left.kind) {
        case Kind::INT: return compare<order>(left.integer, right.integer);
        case Kind::FLOAT: return compare<order>(left.real, right.real);
        case Kind::STR: return compare<order>(left.text, right.text);
        case Kind::TUPLE: recurse(); return compare<order>(left.tuple, right.tuple);
        default: return 0;
    }
}

inline bool equal(const Any& left, const Any& right) { return compare<TOTAL>(left, right) == 0; }

ALWAYS_INLINE bool less(Int left, Int right) { return left < right; }

template <class T>
ALWAYS_INLINE bool less(const T& left, const T& right) {
    require(!is_none(left));
    return compare<PYTHONS>(left, right) < 0;
}

template <class T>
ALWAYS_INLINE bool greater(const T& left, const T& right) { return less(right, left); }
template <class T>
ALWAYS_INLINE bool less_or_equal(const T& left, const T& right) { return !less(right, left); }
template <class T>
ALWAYS_INLINE bool greater_or_equal(const T& left, const T& right) { return !less(left, right); }
template <class T>
ALWAYS_INLINE T minimum(const T& left, const T& right) { return less(right, left) ? right : left; }
template <class T>
ALWAYS_INLINE T maximum(const T& left, const T& right) { return less(left, right) ? right : left; }

// Length and truth.

template <class T>
ALWAYS_INLINE Int length(const Seq<T>& whole) { return whole.size; }

inline Int length(const Any& whole) { return whole.kind == Kind::STR ? whole.text.size : tuple_in(whole).size; }

ALWAYS_INLINE Int length(const Range& range) {
    Int span = range.step > 0 ? subtract(range.stop, range.start) : subtract(range.start, range.stop);
    return span > 0 ? (span - 1) / absolute(range.step) + 1 : 0;
}

// The same for all ranges that are equal.
inline Range normalised(const Range& range) {
    Int size = length(range);
    if (size < 2) return size ? Range{range.start, add(range.start, Int(1)), 1} : Range{0, 0, 1};
    return {range.start, add(range.start, multiply(size, range.step)), range.step};
}

template <Order order>
int compare(Range left, Range right) {
    left = normalised(left), right = normalised(right);
    Int one[] = {left.start, left.stop, left.step}, other[] = {right.start, right.stop, right.step};
    return compare<order>(Seq<Int>{one, 3}, Seq<Int>{other, 3});
}

inline bool equal(Range left, Range right) { return compare<TOTAL>(left, right) == 0; }

inline bool truth(Int number) { return number != 0; }
inline bool truth(bool value) { return value; }
inline bool truth(double number) { return number != 0; }
inline bool truth(None) { return false; }
inline bool truth(Never) { return false; }
inline bool truth(const Any& value) {
    return is_number(value) ? to_float(value) != 0 : !is_none(value) && length(value) > 0;
}

template <class Whole>
ALWAYS_INLINE bool truth(const Whole& whole) { return length(whole) > 0; }
template <class... Fields>
bool truth(const Record<Fields...>&) { return sizeof...(Fields) > 0; }
template <class State>
bool truth(const Move<State>&) { return true; }
template <class T>
bool truth(const Maybe<T>& maybe) { return maybe.is_there && truth(maybe.value); }

}  // namespace pp
