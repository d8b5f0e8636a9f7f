// Going through items. A cursor's `next` gives one at a time, so that a generator can pause inside a loop.
#pragma once

#include "mutable.hpp"

namespace pp {

// A generator is a struct of its variables. Its `resume(take)` hands each item to `take`, and pauses when that
// returns false. It returns whether it has paused.
constexpr int FINISHED = -1;

template <class T>
struct IteratorBody {
    bool (*step)(IteratorBody*, T&);
    bool is_running;
};

template <class T>
using Iterator = IteratorBody<T>*;

template <class T>
bool truth(Iterator<T>) { return true; }

template <class Source>
struct Cursor {  // Over a generator that nothing else can see.
    Source generator;

    template <class T>
    ALWAYS_INLINE bool next(T& item) {
        return generator.resume([&](const T& given) {
            item = given;
            return false;
        });
    }
};

template <class T, class Generator>
Iterator<T> iterator(const Generator& generator) {
    struct Body : IteratorBody<T> {
        Cursor<Generator> cursor;
    };
    auto step = [](IteratorBody<T>* body, T& item) { return static_cast<Body*>(body)->cursor.next(item); };
    return boxed(Body{{step, false}, {generator}});
}

template <class T>
struct Cursor<Iterator<T>> {
    Iterator<T> body;

    bool next(T& item) {
        require(!body->is_running);
        recurse();
        body->is_running = true;
        bool has_one = body->step(body, item);
        body->is_running = false;
        return has_one;
    }
};

template <>
struct Cursor<Range> {
    Range left;

    ALWAYS_INLINE bool next(Int& number) {
        if (left.step > 0 ? left.start >= left.stop : left.start <= left.stop) return false;
        spend();
        number = left.start;
        left.start = add(left.start, left.step);
        return true;
    }
};

template <class T>
struct Cursor<Seq<T>> {
    Seq<T> left;

    ALWAYS_INLINE bool next(T& item) {
        if (!left.size) return false;
        item = *left.items++;
        left.size--;
        return true;
    }
};

template <>
struct Cursor<Str> {
    Str left;

    ALWAYS_INLINE bool next(Str& letter) {
        if (!left.size) return false;
        letter = {left.items++, 1};
        left.size--;
        return true;
    }
};

template <class T>
struct Cursor<FrozenSet<T>> {
    FrozenSet<T> left;

    ALWAYS_INLINE bool next(T& member) { return take_member(left, member); }
};

template <class T>
struct Cursor<List<T>> {
    List<T> list;
    Int at;

    ALWAYS_INLINE bool next(T& item) {
        if (at >= list->size) return false;
        spend();
        item = list->items[at++];
        return true;
    }
};

// A list that stands for a deque, which may not grow or shrink during a loop.
template <class Items>
struct Deque {
    Items list;
};

template <class Items>
struct Cursor<Deque<Items>> {
    Cursor<Items> rest;
    uint32_t resizes;

    template <class T>
    bool next(T& item) {
        require(resizes == rest.list->resizes);
        return rest.next(item);
    }
};

template <class T>
struct Cursor<Set<T>> {
    Set<T> set;
    Int changes;
    FrozenSet<T> left;

    bool next(T& member) {
        require(changes == set->changes);
        return take_member(left, member);
    }
};

template <class Key, class Value>
struct Cursor<Dict<Key, Value>> {
    Dict<Key, Value> table;
    Int changes, at;

    bool next(Key& key) {
        require(changes == table->changes);
        while (at < table->entries.size) {
            auto& entry = table->entries.items[at++];
            key = entry.key;
            if (!entry.is_erased) return true;
        }
        return false;
    }
};

template <class Source>
ALWAYS_INLINE Cursor<Source> cursor(const Source& source) { return {source}; }

template <class T>
ALWAYS_INLINE Cursor<Seq<T>> cursor(const Seq<T>& whole) {
    spend(whole.size);
    return {whole};
}

template <class T>
ALWAYS_INLINE Cursor<FrozenSet<T>> cursor(const FrozenSet<T>& set) {
    spend(set.rest.size + 1);
    return {set};
}

template <class Items>
Cursor<Deque<Items>> cursor(const Deque<Items>& deque) { return {{deque.list, 0}, deque.list->resizes}; }

template <class T>
Cursor<Set<T>> cursor(Set<T> set) { return {set, set->changes, cursor(members(set)).left}; }

template <class Key, class Value>
Cursor<Dict<Key, Value>> cursor(Dict<Key, Value> table) {
    spend(table->entries.size);
    return {table, table->changes, 0};
}

}  // namespace pp
