// From keys to small numbers, of which 0 means "none". As it grows, it takes the form that suits its keys.
#pragma once

#include "store.hpp"

namespace pp {

// It starts as zeros.
template <class Key>
struct Table {
    using Entries = Store<Key>;

    // An array is so much faster that it may take this many times the room of the slots in use: more while it is small.
    static constexpr Int SPARSENESS = 4, SPARSENESS_WHILE_SMALL = 64, SMALL_BYTES = 1 << 24;
    static constexpr Int PLACES_BETWEEN_POLLS = 1 << 20;
    static constexpr Int SAMPLED_KEYS = 256, LEAST_TO_GROUP = 1 << 14, LEAST_TO_SCATTER = 1 << 17;
    static constexpr Int MOST_EXPECTED = 1 << 28;
    static constexpr int MOST_GROUP_BITS = 6;

    Entries store;
    Entries next;  // Filled beside `store`, which so stays whole if the work is stopped.
    Int version;  // Places hold for as long as it does.
    Int expected;

    ALWAYS_INLINE Entry get(const Key& key) {
        if constexpr (IS_FLAT<Key>)
            if (!UNLIKELY(!store.is_array)) return store.get_flat(key);
        return UNLIKELY(!version) ? 0 : store.get(store.pack(key));
    }

    // Whether most keys are far from the last one in memory.
    bool is_scattered() const { return !store.is_array && !store.in_group && store.used > LEAST_TO_SCATTER; }

    // Returns the entry's place.
    __attribute__((noinline)) Int put(const Key& key, Entry entry) {
        while (true) {
            Int place = version && entry <= store.largest_entry ? store.claim(store.pack(key)) : store.NOWHERE;
            if (place != store.NOWHERE) return store.set(place, entry), place;
            make_room_for(key, maximum(entry, store.largest_entry));
        }
    }

    // Makes room at once, which spares moving the entries at each doubling.
    void expect(const Key& first, const Key& last, Int count) {
        if (count <= expected || count > MOST_EXPECTED) return;
        make_room_for(first, store.largest_entry);
        expected = count;
        make_room_for(last, store.largest_entry);
    }

    void drop() { store.drop(), next.drop(), version = expected = 0; }

  private:
    struct Grouping {
        Int count;
        int bits;
    };

    RARELY_CALLED void make_room_for(const Key& key, Entry largest) {
        Layout<Entries::LEAVES> layout = store.layout;
        Widener<Entries::LEAVES> widener{layout, {}, {}, {}};
        write(widener, 0, key);
        widener.finish(!version);
        next.hold_entries_to(largest);
        Grouping grouping = best_grouping();
        // An array may turn out too short, and slots too few.
        for (bool is_first_try = true;; is_first_try = false) {
            next.drop();
            next.layout = layout;
            next.hold_entries_to(largest);
            int width = is_first_try ? expected_width(key) : 64;
            if (suits_an_array(width, grouping)) next.make_array(width);
            else next.make_slots(grouping.count, grouping.bits);
            if (moved_entries(!memcmp(layout.windows, store.layout.windows, sizeof layout.windows))) break;
            if (!next.is_array) grouping = {store.used + 1, 0};
        }
        store.drop();
        store = next;
        memset((void*)&next, 0, sizeof next);
        version++;
    }

    __attribute__((noinline, hot)) bool moved_entries(bool is_same_layout) {
        for (Int number = 0, count = store.place_count(); number < count; number++) {
            if (UNLIKELY((number + 1) % PLACES_BETWEEN_POLLS == 0)) poll_caller(0);
            Entry entry = store.entry_at(number);
            if (!entry) continue;
            Packed key = store.key_at(number);
            Int place = next.claim(is_same_layout && !key.is_long ? key : repacked(key));
            if (place == next.NOWHERE) return false;
            next.set(place, entry);
        }
        return true;
    }

    __attribute__((noinline)) Packed packed_anew(const Key& key) { return next.pack(key); }

    __attribute__((noinline)) Packed repacked(Packed old) {
        Arena before = mark();
        Packed key = packed_anew(store.unpack(old));
        release(before);
        return key;
    }

    // The one that takes the least room. A key with m in its group counts for 1 / m of a group.
    Grouping best_grouping() {
        Grouping best{store.used + 1, 0};
        if (store.used < LEAST_TO_GROUP) return best;
        double shares[MOST_GROUP_BITS + 1] = {};
        Int sampled = 0;
        for (Bits draw = 1; sampled < SAMPLED_KEYS && draw < Bits(store.used); draw++) {
            Int number = Int(mixed(mixed(draw)) % store.place_count());
            if (!store.entry_at(number)) continue;
            Packed key = store.key_at(number);
            Int members = 1;
            for (Bits change = 1; change >> MOST_GROUP_BITS == 0; change++) {
                members += store.get({key.word ^ change, key.is_long, true}) != 0;
                if (!(change & (change + 1))) shares[width_of(change)] += 1.0 / double(members);
            }
            sampled++;
        }
        for (int bits = 1; sampled && bits <= MOST_GROUP_BITS; bits++) {
            Grouping other{Int(double(store.used) * shares[bits] / double(sampled)) + 1, bits};
            if (bytes_of(other) < bytes_of(best)) best = other;
        }
        if (!store.is_array && best.bits == width_of(store.in_group)) best.count = store.groups + 1;
        return best;
    }

    Int bytes_of(Grouping grouping) const { return (grouping.count + 8) * next.bytes_of_slot(grouping.bits); }

    // The key that was the widest most likely still is.
    int expected_width(const Key& key) {
        if (store.widest & store.LONG) return 64;
        Packed fresh = packed_anew(key), old = store.widest ? repacked({store.widest, false, true}) : fresh;
        return fresh.is_long || old.is_long ? 64 : width_of(fresh.word | old.word);
    }

    bool suits_an_array(int width, Grouping grouping) const {
        if (width > 40) return false;
        Int bytes = next.entry_bytes << (width - 1);
        if (bytes <= expected * next.entry_bytes * SPARSENESS) return true;
        return bytes <= bytes_of(grouping) * (bytes <= SMALL_BYTES ? SPARSENESS_WHILE_SMALL : SPARSENESS);
    }
};

}  // namespace pp
