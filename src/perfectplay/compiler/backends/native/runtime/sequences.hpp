// Tuples, strings and ranges.
#pragma once

#include "values.hpp"

namespace pp {

// Copying is work too, though far less for each item than a step of a loop.
ALWAYS_INLINE void spend_on_items(Int count) { spend(count >> 3); }

ALWAYS_INLINE Int place_of(Int index, Int size) {
    if (index < 0) index += size;
    require(Bits(index) < Bits(size));
    return index;
}

ALWAYS_INLINE Int clipped(Int index, Int size) {
    if (index < 0) return index + size < 0 ? 0 : index + size;
    return index > size ? size : index;
}

template <class T>
ALWAYS_INLINE T item(const Seq<T>& whole, Int index) { return whole.items[place_of(index, whole.size)]; }

template <class T>
ALWAYS_INLINE Seq<T> slice(const Seq<T>& whole, Int low, Int high) {
    low = clipped(low, whole.size), high = clipped(high, whole.size);
    return {whole.items + low, high > low ? high - low : 0};
}

template <class T, class Make>
ALWAYS_INLINE Seq<T> tabulated(Int size, Make make) {
    T* items = allocate<T>(size);
    spend_on_items(size);
    for (Int at = 0; at < size; at++) items[at] = make(at);
    return {items, size};
}

template <class Result, class T, class Change>
Seq<Result> mapped(const Seq<T>& whole, Change change) {
    return tabulated<Result>(whole.size, [&](Int at) { return change(whole.items[at]); });
}

template <class T>
Seq<T> stepped_slice(const Seq<T>& whole, Maybe<Int> low, Maybe<Int> high, Maybe<Int> step) {
    Int stride = step.is_there ? step.value : 1;
    require(stride != 0);
    Int least = stride > 0 ? 0 : -1, most = whole.size + least;
    auto end = [&](Maybe<Int> given, Int usual) {
        if (!given.is_there) return usual;
        return maximum(least, minimum(given.value < 0 ? given.value + whole.size : given.value, most));
    };
    Range places{end(low, stride > 0 ? least : most), end(high, stride > 0 ? most : least), stride};
    return tabulated<T>(length(places), [&](Int at) { return whole.items[places.start + at * stride]; });
}

template <class... Fields>
ALWAYS_INLINE Int length(const Record<Fields...>&) { return sizeof...(Fields); }

template <class T>
ALWAYS_INLINE T* copy_to(T* place, const Seq<T>& piece) {
    for (const T& one : piece) *place++ = one;
    return place;
}

template <class T, class... Fields>
ALWAYS_INLINE T* copy_to(T* place, const Record<Fields...>& piece) {
    ((*place++ = field_of<Fields>(piece)), ...);
    return place;
}

template <class T, class... Pieces>
ALWAYS_INLINE Seq<T> concat(Pieces... pieces) {
    Int size = (Int(0) + ... + length(pieces));
    T* items = allocate<T>(size);
    spend_on_items(size);
    [[maybe_unused]] T* place = items;
    ((place = copy_to(place, pieces)), ...);
    return {items, size};
}

template <class T>
Seq<T> copy(const Seq<T>& whole) { return concat<T>(whole); }

template <class T>
Seq<T> repeat(const Seq<T>& whole, Int times) {
    Int size = multiply(whole.size, maximum(times, Int(0)));
    T* items = allocate<T>(size);
    spend_on_items(size);
    for (T* place = items; place < items + size;) place = copy_to(place, whole);
    return {items, size};
}

template <class T>
Int first_place(const Seq<T>& whole, const T& wanted) {
    spend_on_items(whole.size);
    for (Int at = 0; at < whole.size; at++)
        if (equal(whole.items[at], wanted)) return at;
    return -1;
}

template <class T>
bool contains(const Seq<T>& whole, const T& wanted) { return first_place(whole, wanted) >= 0; }

template <class T>
Int index(const Seq<T>& whole, const T& wanted) {
    Int at = first_place(whole, wanted);
    require(at >= 0);
    return at;
}

template <class T>
Int count(const Seq<T>& whole, const T& wanted) {
    Int found = 0;
    spend_on_items(whole.size);
    for (const T& one : whole) found += equal(one, wanted);
    return found;
}

// Stable, as Python's is: by insertion where there are few items, and else by merging.
template <class T, class Before>
void sort_in_place(T* items, Int size, Before is_before) {
    spend(size);
    if (size <= 24) {
        for (Int next = 1; next < size; next++) {
            T one = items[next];
            Int at = next;
            for (; at > 0 && is_before(one, items[at - 1]); at--) items[at] = items[at - 1];
            items[at] = one;
        }
        return;
    }
    Int half = size / 2, right = half;
    sort_in_place(items, half, is_before);
    sort_in_place(items + half, size - half, is_before);
    Arena before = mark();
    T* place = items;
    for (const T& left : copy(Seq<T>{items, half})) {
        while (right < size && is_before(items[right], left)) *place++ = items[right++];
        *place++ = left;
    }
    release(before);
}

template <class T>
Seq<T> sorted(const Seq<T>& whole, bool reverse) {
    Seq<T> result = copy(whole);
    auto is_before = [=](const T& left, const T& right) { return reverse ? less(right, left) : less(left, right); };
    sort_in_place(const_cast<T*>(result.items), result.size, is_before);
    return result;
}

template <class T, class Key>
Seq<T> sorted_by(const Seq<T>& whole, const Seq<Key>& keys, bool reverse) {
    Seq<Int> places = tabulated<Int>(whole.size, [](Int at) { return at; });
    sort_in_place(const_cast<Int*>(places.items), places.size, [&](Int left, Int right) {
        return less(keys.items[reverse ? right : left], keys.items[reverse ? left : right]);
    });
    return mapped<T>(places, [&](Int at) { return whole.items[at]; });
}

// Ranges.

ALWAYS_INLINE Range range(Int start, Int stop, Int step) {
    require(step != 0);
    return {start, stop, step};
}

inline Int item(const Range& whole, Int index) { return whole.start + place_of(index, length(whole)) * whole.step; }

inline bool contains(const Range& whole, Int number) {
    bool is_between = whole.step > 0 ? whole.start <= number && number < whole.stop
                                     : whole.stop < number && number <= whole.start;
    return is_between && modulo(subtract(number, whole.start), whole.step) == 0;
}

// Strings.

ALWAYS_INLINE Str letter(const Str& text, Int index) { return {text.items + place_of(index, text.size), 1}; }
inline Int code_of(const Str& text) { return text.size == 1 ? Int(text.items[0]) : fail<Int>(); }

inline Str letter_of(Int code) {
    require(Bits(code) < 0x110000);
    return {boxed(Letter(code)), 1};
}

inline Int find(const Str& text, const Str& part) {
    spend_on_items(text.size);
    for (Int at = 0; at + part.size <= text.size; at++)
        if (equal(Str{text.items + at, part.size}, part)) return at;
    return -1;
}

inline bool contains(const Str& text, const Str& part) { return find(text, part) >= 0; }

inline Str join(const Str& separator, const Seq<Str>& pieces) {
    Int size = pieces.size ? multiply(separator.size, pieces.size - 1) : 0;
    for (const Str& piece : pieces) size += piece.size;
    Letter* letters = allocate<Letter>(size);
    spend_on_items(size);
    Letter* place = letters;
    for (Int at = 0; at < pieces.size; at++) place = copy_to(at ? copy_to(place, separator) : place, pieces.items[at]);
    return {letters, size};
}

inline Str decimal(Int number) {
    constexpr Int LONGEST = 20;
    Letter* end = allocate<Letter>(LONGEST) + LONGEST;
    Letter* first = end;
    for (Bits left = magnitude(number); left || first == end; left /= 10) *--first = Letter('0' + left % 10);
    if (number < 0) *--first = '-';
    return {first, end - first};
}

// A sign and digits. Spaces, underscores and prefixes are left to Python.
inline Int parse_integer(const Str& text, Int base) {
    bool is_negative = text.size && text.items[0] == '-';
    Str digits = slice(text, is_negative || (text.size && text.items[0] == '+'), text.size);
    require(digits.size && base >= 2 && base <= 36 && digits.size < 640);  // Python may be set to refuse more.
    Int number = 0;
    for (Letter one : digits) {
        Letter lower = one | ('a' ^ 'A');
        Int digit = one >= '0' && one <= '9' ? one - '0' : lower >= 'a' && lower <= 'z' ? lower - 'a' + 10 : base;
        require(digit < base);
        number = add(multiply(number, base), digit);
    }
    return is_negative ? -number : number;
}

// Arithmetic on values of any kind.

template <class Operation>
Any on_numbers(const Any& left, const Any& right, Operation operation) {
    if (left.kind == Kind::INT && right.kind == Kind::INT) return any(operation(left.integer, right.integer));
    return any(operation(to_float(left), to_float(right)));
}

#define ON_NUMBERS(name) on_numbers(left, right, [](auto one, auto other) { return name(one, other); })

inline Any add(const Any& left, const Any& right) {
    if (left.kind == Kind::STR) return any(concat<Letter>(left.text, text_in(right)));
    if (left.kind == Kind::TUPLE) return any(concat<Any>(left.tuple, tuple_in(right)));
    return ON_NUMBERS(add);
}

inline Any subtract(const Any& left, const Any& right) { return ON_NUMBERS(subtract); }
inline Any multiply(const Any& left, const Any& right) { return ON_NUMBERS(multiply); }
inline Any floor_divide(const Any& left, const Any& right) { return ON_NUMBERS(floor_divide); }
inline Any modulo(const Any& left, const Any& right) { return ON_NUMBERS(modulo); }
inline Any power(const Any& left, const Any& right) { return ON_NUMBERS(power); }

#undef ON_NUMBERS

inline Any negate(const Any& one) { return one.kind == Kind::INT ? any(negate(one.integer)) : any(-real_in(one)); }
inline Any absolute(const Any& one) {
    return one.kind == Kind::INT ? any(absolute(one.integer)) : any(__builtin_fabs(real_in(one)));
}

}  // namespace pp
