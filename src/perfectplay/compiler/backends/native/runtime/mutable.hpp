// Lists, sets, dicts and cells: pointers into the arena. Those that outlast a call of the rules are frozen.
#pragma once

#include "sets.hpp"

namespace pp {

// Lists, which serve as deques too.

template <class T>
struct ListBody {
    T* items;
    Int size, capacity;
    bool is_frozen;
    uint32_t resizes;
};

template <class T>
using List = ListBody<T>*;

template <class T>
ALWAYS_INLINE Seq<T> view(List<T> list) { return {list->items, list->size}; }
template <class T>
ALWAYS_INLINE Int length(List<T> list) { return list->size; }
template <class T>
bool equal(List<T> left, List<T> right) { return equal(view(left), view(right)); }
template <Order order, class T>
int compare(List<T> left, List<T> right) { return compare<order>(view(left), view(right)); }

template <class T>
ALWAYS_INLINE ListBody<T> list_body(const Seq<T>& items) {
    return {const_cast<T*>(copy(items).items), items.size, items.size, false, 0};
}

template <class T>
ALWAYS_INLINE List<T> list_of(const Seq<T>& items) { return boxed(list_body(items)); }

// A list of items that have just been made, and so need no copy.
template <class T>
ALWAYS_INLINE List<T> list_of_new(const Seq<T>& items) {
    return boxed(ListBody<T>{const_cast<T*>(items.items), items.size, items.size, false, 0});
}

template <class T>
__attribute__((noinline)) void make_room(List<T> list, Int size) {
    Int capacity = maximum(size, 2 * list->capacity + 8);
    T* items = allocate<T>(capacity);
    copy_to(items, view(list));
    list->items = items, list->capacity = capacity;
}

template <class T>
ALWAYS_INLINE None gather(List<T> list, const T& item) {
    if (list->size == list->capacity) make_room(list, list->size + 1);
    list->items[list->size++] = item;
    return {};
}

template <class T>
ALWAYS_INLINE None append(List<T> list, const T& item) {
    require(!list->is_frozen);
    list->resizes++;
    return gather(list, item);
}

template <class T>
ALWAYS_INLINE None set_item(List<T> list, Int index, const T& item) {
    require(!list->is_frozen);
    list->items[place_of(index, list->size)] = item;
    return {};
}

template <class T>
None replace_slice(List<T> list, Int low, Int high, Seq<T> items) {
    require(!list->is_frozen);
    low = clipped(low, list->size), high = maximum(low, clipped(high, list->size));
    bool is_own = uintptr_t(items.items) - uintptr_t(list->items) < list->capacity * sizeof(T);
    if (is_own) items = copy(items);
    Int size = list->size - (high - low) + items.size;
    if (size > list->capacity) make_room(list, size);
    spend_on_items(list->size - high + items.size);
    if (high < list->size)
        memmove((void*)(list->items + low + items.size), list->items + high, (list->size - high) * sizeof(T));
    copy_to(list->items + low, items);
    list->size = size, list->resizes++;
    return {};
}

template <class T>
T pop(List<T> list, Int index) {
    require(!list->is_frozen);
    Int at = place_of(index, list->size);
    T taken = list->items[at];
    list->resizes++;
    if (at == list->size - 1) list->size--;
    else if (at == 0) list->items++, list->size--, list->capacity--;
    else replace_slice(list, at, at + 1, Seq<T>{});
    return taken;
}

// Sets.

template <class T>
struct SetBody {
    Bits mask;
    ListBody<T> rest;
    Int changes;
};

template <class T>
using Set = SetBody<T>*;

template <class T>
ALWAYS_INLINE FrozenSet<T> members(Set<T> set) { return {set->mask, view(&set->rest)}; }
template <class T>
FrozenSet<T> copied_members(Set<T> set) { return {set->mask, copy(view(&set->rest))}; }
template <class T>
Set<T> set_of(const FrozenSet<T>& given) { return boxed(SetBody<T>{given.mask, list_body(given.rest), 0}); }
template <class T>
Int length(Set<T> set) { return length(members(set)); }
template <class T>
bool equal(Set<T> left, Set<T> right) { return equal(members(left), members(right)); }
template <class T>
ALWAYS_INLINE bool contains(Set<T> set, const T& wanted) { return contains(members(set), wanted); }

template <class T>
None add_member(Set<T> set, const T& member) {
    if (contains(set, member)) return {};
    require(!set->rest.is_frozen);
    set->changes++;
    if (int bit = Masked<T>::claim(member); bit != NO_BIT) {
        set->mask |= Bits(1) << bit;
        return {};
    }
    Int at = sorted_place(view(&set->rest), member);
    return replace_slice(&set->rest, at, at, Seq<T>{&member, 1});
}

template <class T>
None discard(Set<T> set, const T& member) {
    if (!contains(set, member)) return {};
    require(!set->rest.is_frozen);
    set->changes++;
    if (int bit = Masked<T>::bit(member); bit != NO_BIT) set->mask &= ~(Bits(1) << bit);
    else pop(&set->rest, sorted_place(view(&set->rest), member));
    return {};
}

template <class T>
None set_members(Set<T> set, const FrozenSet<T>& given) {
    require(!set->rest.is_frozen);
    *set = {given.mask, list_body(given.rest), set->changes + 1};
    return {};
}

// Dicts, which keep the order in which keys were put in.

template <class T>
Bits hash_of(const T& value);

template <class Key, class Value>
struct DictBody {
    static constexpr Int SEARCHED_IN_TURN = 8;

    struct Entry {
        Key key;
        Value value;
        bool is_erased;
    };

    ListBody<Entry> entries;
    Int size, changes;
    Int* slots;  // Each holds the number of an entry, from 1.
    Int slot_count;

    Entry* find(const Key& key) const {
        if (!slots) {
            for (Entry* entry = entries.items; entry < entries.items + entries.size; entry++)
                if (!entry->is_erased && equal(entry->key, key)) return entry;
            return nullptr;
        }
        for (Bits at = hash_of(key); Int number = slots[at & (slot_count - 1)]; at++)
            if (Entry* entry = &entries.items[number - 1]; !entry->is_erased && equal(entry->key, key)) return entry;
        return nullptr;
    }

    void add(const Key& key, const Value& value) {
        if (entries.size >= maximum(SEARCHED_IN_TURN, slot_count / 2)) rebuild();
        Bits hash = slots ? hash_of(key) : 0;
        gather(&entries, Entry{key, value, false});
        if (slots) enter(hash, entries.size);
        size++, changes++;
    }

    void enter(Bits at, Int number) {
        while (slots[at & (slot_count - 1)]) at++;
        slots[at & (slot_count - 1)] = number;
    }

    __attribute__((noinline)) void rebuild() {
        Int count = maximum(Int(4) << width_of(size), 2 * SEARCHED_IN_TURN);
        Int* fresh = allocate<Int>(count);
        memset(fresh, 0, count * sizeof(Int));
        Seq<Entry> old = view(&entries);
        slots = fresh, slot_count = count, entries.size = 0;
        for (const Entry& entry : old) {
            if (entry.is_erased) continue;
            enter(hash_of(entry.key), entries.size + 1);
            entries.items[entries.size++] = entry;
        }
    }
};

template <class Key, class Value>
using Dict = DictBody<Key, Value>*;

template <class Key, class Value>
Int length(Dict<Key, Value> table) { return table->size; }
template <class Key, class Value>
bool contains(Dict<Key, Value> table, const Key& key) { return table->find(key); }

template <class Key, class Value>
Value lookup(Dict<Key, Value> table, const Key& key) {
    auto* entry = table->find(key);
    require(entry);
    return entry->value;
}

template <class Key, class Value>
None put(Dict<Key, Value> table, const Key& key, const Value& value) {
    require(!table->entries.is_frozen);
    if (auto* entry = table->find(key)) entry->value = value;
    else table->add(key, value);
    return {};
}

template <class Key, class Value>
None erase(Dict<Key, Value> table, const Key& key, bool may_be_missing) {
    auto* entry = table->find(key);
    require(!table->entries.is_frozen && (entry || may_be_missing));
    if (entry) entry->is_erased = true, table->size--, table->changes++;
    return {};
}

template <class Key, class Value, class... Pairs>
Dict<Key, Value> dict_of(Dict<Key, Value> table, const Pairs&... pairs) {
    (put(table, field<0>(pairs), field<1>(pairs)), ...);
    return table;
}

// Cells: variables that an inner function shares, or that may be read before they are set.

template <class T>
using Cell = Maybe<T>*;

template <class T>
ALWAYS_INLINE T load(Cell<T> cell) { return present(*cell); }

template <class T>
ALWAYS_INLINE None store(Cell<T> cell, const T& value) {
    *cell = {true, value};
    return {};
}

// An empty dict or cell.
template <class Body>
ALWAYS_INLINE Body* blank(Body*) { return boxed(Body{}); }

}  // namespace pp
