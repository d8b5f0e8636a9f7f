// Sets that cannot change. Small numbers and the cells of a board are bits of a mask, and other members are sorted.
#pragma once

#include "sequences.hpp"

namespace pp {

template <class T>
struct FrozenSet {
    Bits mask;
    Seq<T> rest;
};

using Pair = Record<Field<0, Int>, Field<1, Int>>;

constexpr int NO_BIT = -1;

// Which members have a bit. `claim` is for one that is about to go into a set.
template <class T>
struct Masked {
    static constexpr bool ever = false;
    static int bit(const T&) { return NO_BIT; }
    static int claim(const T&) { return NO_BIT; }
    static T member(int) { fail(); }
};

template <>
struct Masked<Int> {
    static constexpr bool ever = true;
    static int bit(Int number) { return Bits(number) < 64 ? int(number) : NO_BIT; }
    static int claim(Int number) { return bit(number); }
    static Int member(int bit) { return bit; }
};

template <>
struct Masked<Pair> {
    static constexpr bool ever = true;

    static ALWAYS_INLINE uint8_t* place(const Pair& pair) {
        Bits first = Bits(field<0>(pair)), second = Bits(field<1>(pair));
        return (first | second) < PairBits::SIDE ? &context()->pairs.bit_plus_one[first][second] : nullptr;
    }

    static ALWAYS_INLINE int bit(const Pair& pair) { return place(pair) ? *place(pair) - 1 : NO_BIT; }

    static ALWAYS_INLINE int claim(const Pair& pair) {
        PairBits& pairs = context()->pairs;
        if (UNLIKELY(place(pair) && !*place(pair) && pairs.count < 64)) {
            pairs.pair[pairs.count][0] = int8_t(field<0>(pair));
            pairs.pair[pairs.count][1] = int8_t(field<1>(pair));
            *place(pair) = uint8_t(++pairs.count);
        }
        return bit(pair);
    }

    static Pair member(int bit) { return {{context()->pairs.pair[bit][0]}, {context()->pairs.pair[bit][1]}}; }
};

template <class T>
ALWAYS_INLINE Int length(const FrozenSet<T>& set) { return __builtin_popcountll(set.mask) + set.rest.size; }

template <class T>
ALWAYS_INLINE bool truth(const FrozenSet<T>& set) { return set.mask || set.rest.size; }

template <class T>
bool equal(const FrozenSet<T>& left, const FrozenSet<T>& right) {
    return left.mask == right.mask && equal(left.rest, right.rest);
}

template <Order order, class T>
int compare(const FrozenSet<T>& left, const FrozenSet<T>& right) {
    return left.mask != right.mask ? compare<TOTAL>(left.mask, right.mask) : compare<TOTAL>(left.rest, right.rest);
}

// Where a member is, or would go.
template <class T>
Int sorted_place(const Seq<T>& members, const T& wanted) {
    Int low = 0, high = members.size;
    while (low < high) {
        Int middle = (low + high) / 2;
        if (compare<TOTAL>(members.items[middle], wanted) < 0) low = middle + 1;
        else high = middle;
    }
    return low;
}

template <class T>
bool is_among_sorted(const Seq<T>& members, const T& wanted) {
    Int at = sorted_place(members, wanted);
    return at < members.size && equal(members.items[at], wanted);
}

template <class T>
ALWAYS_INLINE bool contains(const FrozenSet<T>& set, const T& wanted) {
    int bit = Masked<T>::bit(wanted);
    return bit != NO_BIT ? set.mask >> bit & 1 : set.rest.size && is_among_sorted(set.rest, wanted);
}

template <class T>
__attribute__((noinline)) Seq<T> sorted_without_bits(Seq<T> items) {
    T* rest = allocate<T>(items.size);
    Int size = 0, distinct = 0;
    for (const T& one : items)
        if (Masked<T>::bit(one) == NO_BIT) rest[size++] = one;
    sort_in_place(rest, size, [](const T& left, const T& right) { return compare<TOTAL>(left, right) < 0; });
    for (Int at = 0; at < size; at++)
        if (!distinct || !equal(rest[distinct - 1], rest[at])) rest[distinct++] = rest[at];
    return {rest, distinct};
}

template <class T>
ALWAYS_INLINE FrozenSet<T> frozenset_of(const Seq<T>& items) {
    Bits mask = 0;
    bool has_others = false;
    for (const T& one : items) {
        int bit = Masked<T>::claim(one);
        if (bit == NO_BIT) has_others = true;
        else mask |= Bits(1) << bit;
    }
    return {mask, has_others ? sorted_without_bits(items) : Seq<T>{}};
}

template <class T, class... Members>
ALWAYS_INLINE FrozenSet<T> frozenset(Members... members) {
    T items[] = {members..., T{}};  // An array cannot be empty.
    return frozenset_of(Seq<T>{items, sizeof...(members)});
}

enum Keep { ONLY_LEFT = 1, ONLY_RIGHT = 2, BOTH = 4 };

template <class T>
__attribute__((noinline)) Seq<T> merged(Seq<T> left, Seq<T> right, int keep) {
    T* items = allocate<T>(left.size + right.size);
    spend(left.size + right.size);
    Int size = 0;
    for (const T *one = left.begin(), *other = right.begin(); one < left.end() || other < right.end();) {
        int sign = one == left.end() ? 1 : other == right.end() ? -1 : compare<TOTAL>(*one, *other);
        if (keep & (sign < 0 ? ONLY_LEFT : sign > 0 ? ONLY_RIGHT : BOTH)) items[size++] = sign > 0 ? *other : *one;
        one += sign <= 0, other += sign >= 0;
    }
    return {items, size};
}

template <class T>
ALWAYS_INLINE FrozenSet<T> combined(Bits mask, const FrozenSet<T>& left, const FrozenSet<T>& right, int keep) {
    return {mask, left.rest.size || right.rest.size ? merged(left.rest, right.rest, keep) : Seq<T>{}};
}

template <class T>
ALWAYS_INLINE FrozenSet<T> joined(const FrozenSet<T>& left, const FrozenSet<T>& right) {
    return combined(left.mask | right.mask, left, right, ONLY_LEFT | ONLY_RIGHT | BOTH);
}

template <class T>
ALWAYS_INLINE FrozenSet<T> common(const FrozenSet<T>& left, const FrozenSet<T>& right) {
    return combined(left.mask & right.mask, left, right, BOTH);
}

template <class T>
ALWAYS_INLINE FrozenSet<T> without(const FrozenSet<T>& left, const FrozenSet<T>& right) {
    return combined(left.mask & ~right.mask, left, right, ONLY_LEFT);
}

template <class T>
ALWAYS_INLINE FrozenSet<T> in_only_one(const FrozenSet<T>& left, const FrozenSet<T>& right) {
    return combined(left.mask ^ right.mask, left, right, ONLY_LEFT | ONLY_RIGHT);
}

template <class T>
ALWAYS_INLINE bool is_subset(const FrozenSet<T>& small, const FrozenSet<T>& large) {
    if (small.mask & ~large.mask) return false;
    for (const T& one : small.rest)
        if (!is_among_sorted(large.rest, one)) return false;
    return true;
}

// Takes one member out of a set's value.
template <class T>
ALWAYS_INLINE bool take_member(FrozenSet<T>& left, T& member) {
    if (Masked<T>::ever && left.mask) {
        member = Masked<T>::member(__builtin_ctzll(left.mask));
        left.mask &= left.mask - 1;
        return true;
    }
    if (!left.rest.size) return false;
    member = *left.rest.items++;
    left.rest.size--;
    return true;
}

template <class T>
Seq<T> listed(FrozenSet<T> set) {
    return tabulated<T>(length(set), [&](Int) {
        T member{};
        take_member(set, member);
        return member;
    });
}

}  // namespace pp
