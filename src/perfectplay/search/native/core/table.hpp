// From keys to small numbers, of which 0 means "none". It is an array while packed keys are short and lie close
// together, and else a hash table with open addressing.
#pragma once

#include "keys.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace pp {

// The system gives a page only when it is touched.
inline void* zeroed(Int bytes, Int touched_bytes) {
    ask_for(touched_bytes);
    char* memory = (char*)granted(calloc(bytes, 1));
#ifdef MADV_HUGEPAGE
    constexpr Int PAGE = 1 << 12, HUGE_PAGE = 1 << 21;
    if (touched_bytes >= HUGE_PAGE) madvise((void*)(uintptr_t(memory) & -PAGE), bytes, MADV_HUGEPAGE);
#endif
    return memory;
}

// The entries under one layout, at one size.
template <class Key, class Entry>
struct Store {
    static constexpr int LEAVES = Coder<Key>::leaves;
    static constexpr Int NOWHERE = -1;

    // A long key lies in the pool, after its length. Its slot holds LONG, a part of its hash, and that place.
    static constexpr Bits LONG = Bits(1) << 63, POOL_PLACE = (Bits(1) << 36) - 1;

    struct __attribute__((packed)) Slot {
        Bits word;
        Entry entry;
    };

    Entry* cells;
    Slot* slots;
    Bits size;
    int shift;
    Int used;
    Bits widest;  // The largest word, or LONG.
    Vector<Bits> pool, spill;
    Layout<LEAVES> layout;

    ALWAYS_INLINE Packed pack(const Key& key) {
        Packer<LEAVES> packer{layout, spill};
        write(packer, 0, key);
        return {packer.word, packer.is_long, !packer.misfit};
    }

    Key unpack(const Bits* words) const {
        Unpacker<LEAVES> unpacker{layout, words};
        return read<Key>(unpacker);
    }

    ALWAYS_INLINE Entry entry(Int place) const { return cells ? cells[place] : slots[place].entry; }

    ALWAYS_INLINE void set(Int place, Entry entry) {
        if (cells) cells[place] = entry;
        else slots[place].entry = entry;
    }

    // Where the key is, or would go. `label` becomes what its slot holds, but for a place in the pool.
    ALWAYS_INLINE Int place_of(Packed key, Bits& label) {
        if (!key.fits) return NOWHERE;
        if (cells) return label = key.word, !key.is_long && key.word < size ? Int(key.word) : NOWHERE;
        if (key.is_long) return place_of_long(key.word, label);
        Bits at = mixed(mixed(label = key.word)) >> shift;
        while (slots[at].word != key.word && slots[at].word) at = (at + 1) & (size - 1);
        return Int(at);
    }

    __attribute__((noinline)) Int place_of_long(Bits last_word, Bits& label) {
        spill.push(last_word);
        Bits hash = 0;
        for (Int at = 0; at < spill.size; at++) hash = mixed(hash + spill[at]);
        hash = mixed(hash);
        label = LONG | (hash << 36 & ~POOL_PLACE);
        for (Bits at = hash >> shift;; at = (at + 1) & (size - 1)) {
            Bits word = slots[at].word;
            if (!word) return Int(at);
            if ((word & ~POOL_PLACE) != label) continue;
            const Bits* kept = &pool[word & POOL_PLACE];
            if (Int(*kept) == spill.size && !memcmp(kept + 1, spill.items, *kept * sizeof(Bits))) return Int(at);
        }
    }

    // Like `place_of`, and makes the place the key's own. NOWHERE if this store cannot take it.
    ALWAYS_INLINE Int claim(Packed key) {
        Bits label = 0;
        Int place = place_of(key, label);
        if (place == NOWHERE || (cells ? cells[place] != 0 : slots[place].word != 0)) return place;
        if (!cells) {
            if (Bits(used) * 4 >= size * 3) return NOWHERE;
            slots[place].word = key.is_long ? label | pooled() : label;
        }
        used++;
        if (label > widest) widest = label;
        return place;
    }

    Int pooled() {
        Int place = pool.size;
        pool.push(spill.size);
        for (Int at = 0; at < spill.size; at++) pool.push(spill[at]);
        return place;
    }

    // The words of the key that is in a place. A short one is put in `word`.
    const Bits* words_at(Int place, Bits& word) const {
        word = cells ? place : slots[place].word;
        return word & LONG ? &pool[word & POOL_PLACE] + 1 : &word;
    }

    void make_cells(int width) {
        size = Bits(1) << width;
        cells = (Entry*)zeroed(size * sizeof(Entry), size * sizeof(Entry) / 2);  // Every word of a width starts with 1.
    }

    void make_slots(Int count) {
        shift = 64 - width_of(count + count / 2 + 8);
        size = Bits(1) << (64 - shift);
        slots = (Slot*)zeroed(size * sizeof(Slot), size * sizeof(Slot));
    }

    void drop() {
        free(cells), free(slots), pool.drop(), spill.drop();
        memset((void*)this, 0, sizeof *this);
    }
};

// It starts as zeros.
template <class Key, class Entry>
struct Table {
    using Entries = Store<Key, Entry>;

    // An array is so much faster that it may take this many times the room of the slots in use: more while it is small.
    static constexpr Int SPARSENESS = 4, SPARSENESS_WHILE_SMALL = 64, SMALL_BYTES = 1 << 24;
    static constexpr Int PLACES_BETWEEN_POLLS = 1 << 20;

    Entries store;
    Entries next;  // Filled beside `store`, which so stays whole if the work is stopped.
    Int version;  // Places hold for as long as it does.

    ALWAYS_INLINE Entry get(const Key& key) {
        if (UNLIKELY(!version)) return 0;
        Bits label;
        Int place = store.place_of(store.pack(key), label);
        return place == store.NOWHERE ? 0 : store.entry(place);
    }

    __attribute__((noinline)) Int claim(const Key& key) {
        while (true) {
            Int place = version ? store.claim(store.pack(key)) : store.NOWHERE;
            if (place != store.NOWHERE) return place;
            make_room_for(key);
        }
    }

    void drop() { store.drop(), next.drop(), version = 0; }

  private:
    RARELY_CALLED void make_room_for(const Key& key) {
        if (!moved(key, true)) moved(key, false);
        store.drop();
        store = next;
        memset((void*)&next, 0, sizeof next);
        version++;
    }

    // Fills `next`, in a layout that fits this key too. It fails if an array turns out too short.
    __attribute__((noinline)) bool moved(const Key& key, bool may_be_array) {
        next.drop();
        next.layout = store.layout;
        Widener<Entries::LEAVES> widener{next.layout, {}, {}, {}};
        write(widener, 0, key);
        widener.finish(!version);
        bool is_same_layout = !memcmp(next.layout.windows, store.layout.windows, sizeof next.layout.windows);
        int width = may_be_array ? expected_width(key) : 64;
        if (suits_an_array(width)) next.make_cells(width);
        else next.make_slots(store.used + 1);
        return moved_entries(is_same_layout);
    }

    __attribute__((noinline, hot)) bool moved_entries(bool is_same_layout) {
        for (Int place = 0; place < Int(store.size); place++) {
            if (UNLIKELY((place + 1) % PLACES_BETWEEN_POLLS == 0)) poll_caller(0);
            Entry entry = store.entry(place);
            if (!entry) continue;
            Bits word;
            const Bits* words = store.words_at(place, word);
            Packed key = is_same_layout && words == &word ? Packed{word, false, true} : repacked(words);
            Int new_place = next.claim(key);
            if (new_place == next.NOWHERE) return false;
            next.set(new_place, entry);
        }
        return true;
    }

    __attribute__((noinline)) Packed packed_anew(const Key& key) { return next.pack(key); }

    Packed repacked(const Bits* words) {
        Arena before = mark();
        Packed key = packed_anew(store.unpack(words));
        release(before);
        return key;
    }

    // The key that was the widest most likely still is.
    int expected_width(const Key& key) {
        if (store.widest & store.LONG) return 64;
        Packed fresh = packed_anew(key), old = store.widest ? repacked(&store.widest) : fresh;
        return fresh.is_long || old.is_long ? 64 : width_of(fresh.word | old.word);
    }

    bool suits_an_array(int width) const {
        if (width > 40) return false;
        Int bytes = Int(sizeof(Entry)) << (width - 1), slot_bytes = (store.used + 8) * sizeof(typename Entries::Slot);
        return bytes <= slot_bytes * (bytes <= SMALL_BYTES ? SPARSENESS_WHILE_SMALL : SPARSENESS);
    }
};

}  // namespace pp
