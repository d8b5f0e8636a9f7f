// Any value as a row of numbers: for Python, for a hash, and for the key of a table.
//
// A sink takes the numbers, and a source gives them back. Each comes with its leaf: its place in the value's type.
// So all the items of a tuple share a leaf, and a table can learn how many bits each leaf needs.
#pragma once

#include "loops.hpp"

namespace pp {

template <class T>
struct Coder {  // Of a number or a truth value.
    static constexpr int leaves = 1;
    template <class Sink>
    static ALWAYS_INLINE void write(Sink& sink, int leaf, T number) { sink.number(leaf, number); }
    template <class Source>
    static T read(Source& source, int leaf) { return T(source.number(leaf)); }
};

template <class Sink, class T>
ALWAYS_INLINE void write(Sink& sink, int leaf, const T& value) { Coder<T>::write(sink, leaf, value); }

// A sink may have a quicker one of its own.
template <class Sink, class T>
ALWAYS_INLINE void write_items(Sink& sink, int leaf, const Seq<T>& whole) {
    for (const T& one : whole) write(sink, leaf, one);
}

template <class T, class Source>
inline T read(Source& source, int leaf = 0) { return Coder<T>::read(source, leaf); }

template <class Empty>
struct EmptyCoder {
    static constexpr int leaves = 0;
    template <class Sink>
    static void write(Sink&, int, Empty) {}
    template <class Source>
    static Empty read(Source&, int) { return {}; }
};

template <>
struct Coder<None> : EmptyCoder<None> {};
template <>
struct Coder<Never> : EmptyCoder<Never> {};

template <>
struct Coder<Letter> {
    static constexpr int leaves = 1;
    template <class Sink>
    static ALWAYS_INLINE void write(Sink& sink, int leaf, Letter letter) { sink.letter(leaf, letter); }
    template <class Source>
    static Letter read(Source& source, int leaf) { return source.letter(leaf); }
};

template <>
struct Coder<double> {
    static constexpr int leaves = 1;

    template <class Sink>
    static void write(Sink& sink, int leaf, double real) {
        require(!Sink::makes_keys);  // 1.0 would have to give the key of 1.
        Int bits;
        memcpy(&bits, &real, sizeof bits);
        sink.number(leaf, bits);
    }

    template <class Source>
    static double read(Source& source, int leaf) {
        Int bits = source.number(leaf);
        double real;
        memcpy(&real, &bits, sizeof real);
        return a_number(real);
    }
};

template <class... Fields>
struct Coder<Record<Fields...>> {
    static constexpr int leaves = (0 + ... + Coder<typename Fields::Type>::leaves);

    template <class Sink>
    static ALWAYS_INLINE void write(Sink& sink, int leaf, const Record<Fields...>& record) {
        ((pp::write(sink, leaf, field_of<Fields>(record)), leaf += Coder<typename Fields::Type>::leaves), ...);
    }

    template <class Source>
    static ALWAYS_INLINE Record<Fields...> read(Source& source, int leaf) {
        Record<Fields...> record{};
        ((static_cast<Fields&>(record).value = pp::read<typename Fields::Type>(source, leaf),
          leaf += Coder<typename Fields::Type>::leaves), ...);
        return record;
    }
};

template <class T>
struct Coder<Seq<T>> {
    static constexpr int leaves = 1 + Coder<T>::leaves;

    template <class Sink>
    static ALWAYS_INLINE void write(Sink& sink, int leaf, const Seq<T>& whole) {
        sink.number(leaf, whole.size);
        write_items(sink, leaf + 1, whole);
    }

    template <class Source>
    static Seq<T> read(Source& source, int leaf) {
        Int size = source.number(leaf);
        T* items = allocate<T>(size);
        for (Int at = 0; at < size; at++) items[at] = pp::read<T>(source, leaf + 1);
        return {items, size};
    }
};

template <class T>
struct Coder<Maybe<T>> {
    static constexpr int leaves = 1 + Coder<T>::leaves;

    template <class Sink>
    static ALWAYS_INLINE void write(Sink& sink, int leaf, const Maybe<T>& maybe) {
        sink.number(leaf, maybe.is_there);
        if (maybe.is_there) pp::write(sink, leaf + 1, maybe.value);
    }

    template <class Source>
    static Maybe<T> read(Source& source, int leaf) {
        return source.number(leaf) ? Maybe<T>{true, pp::read<T>(source, leaf + 1)} : Maybe<T>{};
    }
};

template <>
struct Coder<Range> {
    static constexpr int leaves = 3;

    template <class Sink>
    static void write(Sink& sink, int leaf, Range whole) {
        if (Sink::makes_keys) whole = normalised(whole);
        sink.number(leaf, whole.start), sink.number(leaf + 1, whole.stop), sink.number(leaf + 2, whole.step);
    }

    template <class Source>
    static Range read(Source& source, int leaf) {
        return {source.number(leaf), source.number(leaf + 1), source.number(leaf + 2)};
    }
};

template <>
struct Coder<Any> {
    enum { KIND, NUMBER, TEXT, TUPLE_SIZE = TEXT + Coder<Str>::leaves, leaves };

    template <class Sink>
    static void write(Sink& sink, int leaf, const Any& value) {
        sink.number(leaf + KIND, Int(value.kind));
        if (value.kind == Kind::INT) pp::write(sink, leaf + NUMBER, value.integer);
        if (value.kind == Kind::FLOAT) pp::write(sink, leaf + NUMBER, value.real);
        if (value.kind == Kind::STR) pp::write(sink, leaf + TEXT, value.text);
        if (value.kind != Kind::TUPLE) return;
        require_stack();
        sink.number(leaf + TUPLE_SIZE, value.tuple.size);
        for (const Any& one : value.tuple) write(sink, leaf, one);
    }

    template <class Source>
    static Any read(Source& source, int leaf) {
        Kind kind = Kind(source.number(leaf + KIND));
        if (kind == Kind::INT) return any(pp::read<Int>(source, leaf + NUMBER));
        if (kind == Kind::FLOAT) return any(pp::read<double>(source, leaf + NUMBER));
        if (kind == Kind::STR) return any(pp::read<Str>(source, leaf + TEXT));
        if (kind == Kind::NONE) return {};
        Int size = source.number(leaf + TUPLE_SIZE);
        Any* items = allocate<Any>(size);
        for (Int at = 0; at < size; at++) items[at] = read(source, leaf);
        return any(Seq<Any>{items, size});
    }
};

// A mask means something only in its own context, so it goes into keys alone.
template <class T>
struct Coder<FrozenSet<T>> {
    static constexpr int leaves = 1 + Coder<Seq<T>>::leaves;

    template <class Sink>
    static ALWAYS_INLINE void write(Sink& sink, int leaf, const FrozenSet<T>& set) {
        if constexpr (!Sink::makes_keys) return pp::write(sink, leaf, listed(set));
        if constexpr (Masked<T>::ever) sink.number(leaf, Int(set.mask));
        pp::write(sink, leaf + 1, set.rest);
    }

    template <class Source>
    static FrozenSet<T> read(Source& source, int leaf) {
        if constexpr (!Source::makes_keys) return frozenset_of(pp::read<Seq<T>>(source, leaf));
        return {Masked<T>::ever ? Bits(source.number(leaf)) : 0, pp::read<Seq<T>>(source, leaf + 1)};
    }
};

// What can be changed in place is in no key. It is frozen when it is read, as Python would not see the change.

template <class T>
struct Coder<List<T>> {
    static constexpr int leaves = 0;

    template <class Sink>
    static void write(Sink& sink, int leaf, List<T> list) { pp::write(sink, leaf, view(list)); }

    template <class Source>
    static List<T> read(Source& source, int leaf) {
        Seq<T> items = pp::read<Seq<T>>(source, leaf);
        return boxed(ListBody<T>{const_cast<T*>(items.items), items.size, items.size, true});
    }
};

template <class T>
struct Coder<Set<T>> {
    static constexpr int leaves = 0;

    template <class Sink>
    static void write(Sink& sink, int leaf, Set<T> set) { pp::write(sink, leaf, members(set)); }

    template <class Source>
    static Set<T> read(Source& source, int leaf) {
        Set<T> set = set_of(pp::read<FrozenSet<T>>(source, leaf));
        set->rest.is_frozen = true;
        return set;
    }
};

template <class Key, class Value>
struct Coder<Dict<Key, Value>> {
    static constexpr int leaves = 0;

    template <class Sink>
    static void write(Sink& sink, int leaf, Dict<Key, Value> table) {
        sink.number(leaf, table->size);
        for (const auto& entry : view(&table->entries))
            if (!entry.is_erased) pp::write(sink, leaf, entry.key), pp::write(sink, leaf, entry.value);
    }

    template <class Source>
    static Dict<Key, Value> read(Source& source, int leaf) {
        Dict<Key, Value> table = boxed(DictBody<Key, Value>{});
        for (Int left = source.number(leaf); left; left--) {
            Key key = pp::read<Key>(source, leaf);
            table->add(key, pp::read<Value>(source, leaf));
        }
        table->entries.is_frozen = true;
        return table;
    }
};

// A word for each number: the form in which values go to and from Python.

struct Words : Vector<Int> {
    static constexpr bool makes_keys = false;
    void number(int, Int value) { push(value); }
    void letter(int, Letter value) { push(value); }

    template <class... Values>
    void put(const Values&... values) { (write(*this, 0, values), ...); }
};

struct WordReader {
    static constexpr bool makes_keys = false;
    const Int* next;
    Int number(int) { return *next++; }
    Letter letter(int) { return Letter(*next++); }
};

ALWAYS_INLINE Bits mixed(Bits bits) {
    bits *= 0x9E3779B97F4A7C15;  // 2^64 over the golden ratio.
    return bits ^ bits >> 32;
}

struct Hasher {
    static constexpr bool makes_keys = true;
    Bits hash;
    void number(int, Int value) { hash = mixed(hash + Bits(value) + 1); }
    void letter(int leaf, Letter value) { number(leaf, value); }
};

template <class T>
Bits hash_of(const T& value) {
    Hasher hasher{};
    write(hasher, 0, value);
    return hasher.hash;
}

// What `functools.cache` does. Keys and results are copied to the lasting arena.

struct ArenaWords {
    static constexpr bool makes_keys = false;
    ListBody<Int> words;
    void number(int, Int value) { gather(&words, value); }
    void letter(int leaf, Letter value) { number(leaf, value); }
};

template <class Key, class Result, class Compute>
Result cached(DictBody<Key, Result>& memo, const Key& key, Compute compute) {
    if (auto* entry = memo.find(key)) return entry->value;
    Arena before = mark();
    ArenaWords copied{};
    Result computed = compute();
    write(copied, 0, key), write(copied, 0, computed);
    WordReader reader{copied.words.items};
    swap_arenas();
    Key lasting_key = read<Key>(reader);
    Result result = read<Result>(reader);
    memo.add(lasting_key, result);
    swap_arenas();
    release(before);
    return result;
}

}  // namespace pp
