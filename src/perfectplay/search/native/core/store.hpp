// The entries of a table under one layout, at one size: an array, or slots with open addressing.
//
// Search waits mostly for memory. So keys that differ only in their last bits may share a slot, as a group.
#pragma once

#include "keys.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace pp {

using Entry = Bits;

// The system gives a page only when it is touched. The last entry too is read as a whole word.
inline void* zeroed(Int bytes, Int touched_bytes) {
    ask_for(touched_bytes);
    char* memory = (char*)granted(calloc(bytes + sizeof(Bits), 1));
#ifdef MADV_HUGEPAGE
    constexpr Int PAGE = 1 << 12, HUGE_PAGE = 1 << 21;
    if (touched_bytes >= HUGE_PAGE) madvise((void*)(uintptr_t(memory) & -PAGE), bytes, MADV_HUGEPAGE);
#endif
    return memory;
}

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "an entry is the first bytes of a word");

template <class Key>
struct Store {
    static constexpr int LEAVES = Coder<Key>::leaves;
    static constexpr Int NOWHERE = -1, CACHE_LINE = 64;

    // A slot is a label and then its entries. The label is the key's word, with the bits of `in_group` set.
    // A long key lies in the pool, after its length. Its label holds LONG, a part of its hash, and that place.
    static constexpr Bits LONG = Bits(1) << 63, POOL_PLACE = (Bits(1) << 36) - 1;

    char* memory;  // A place is the offset of an entry in it.
    bool is_array;
    Bits size, in_group;
    Int entry_bytes, slot_bytes;
    Bits largest_entry;
    int shift;
    Int used, groups;
    Bits widest;  // The largest word, or LONG.
    Vector<Bits> pool, spill;
    Layout<LEAVES> layout;

    ALWAYS_INLINE Packed pack(const Key& key) {
        if constexpr (IS_FLAT<Key>) {
            if (UNLIKELY(!layout.leaves_fit_a_word)) return packed_apart(key);
            FlatPacker<LEAVES> packer{layout};
            write(packer, 0, key);
            return {packer.word, false, !packer.misfit};
        } else {
            return packed(key);
        }
    }

    Key unpack(Packed key) {
        if (key.is_long) spill.push(key.word);
        Unpacker<LEAVES> unpacker{layout, key.is_long ? spill.items : &key.word};
        return read<Key>(unpacker);
    }

    ALWAYS_INLINE Entry entry(Int place) const { return loaded(place) & largest_entry; }

    ALWAYS_INLINE void set(Int place, Entry entry) {
        if (entry_bytes == 1) memcpy(memory + place, &entry, 1);
        else if (entry_bytes == 2) memcpy(memory + place, &entry, 2);
        else if (entry_bytes == 4) memcpy(memory + place, &entry, 4);
        else memcpy(memory + place, &entry, 8);
    }

    void hold_entries_to(Entry largest) {
        for (entry_bytes = 1; (largest_entry = ~Bits(0) >> (64 - 8 * entry_bytes)) < largest;) entry_bytes *= 2;
    }

    ALWAYS_INLINE Entry get(Packed key) {
        Bits label;
        Int slot = slot_of(key, label);
        return slot == NOWHERE ? 0 : entry(place_in(slot, key));
    }

    // From an array. Flat keys are all of one width, so it has a place for each that fits.
    ALWAYS_INLINE Entry get_flat(const Key& key) const {
        FlatPacker<LEAVES> packer{layout};
        write(packer, 0, key);
        return UNLIKELY(packer.misfit) ? 0 : entry(packer.word * entry_bytes);
    }

    ALWAYS_INLINE void prefetch_slot(Packed key) const {
        const char* slot = memory + home_of(key.word | in_group) * slot_bytes;
        __builtin_prefetch(slot), __builtin_prefetch(slot + CACHE_LINE / 2);  // Probes may run on into the next line.
    }

    // Makes a place the key's own. NOWHERE if this store cannot take it.
    ALWAYS_INLINE Int claim(Packed key) {
        Bits label = 0;
        Int slot = slot_of(key, label);
        if (slot == NOWHERE) return NOWHERE;
        if (!is_array && !loaded(slot)) {
            if (Bits(groups) * 4 >= size * 3) return NOWHERE;
            if (key.is_long) label |= pooled(key.word | in_group);
            memcpy(memory + slot, &label, sizeof label);
            groups++;
        }
        Int place = place_in(slot, key);
        used += !entry(place);
        widest = maximum(widest, key.is_long ? LONG : key.word);
        return place;
    }

    // Places are numbered, for going through them.
    Int place_count() const { return Int(size * (in_group + 1)); }

    ALWAYS_INLINE Entry entry_at(Int number) const { return entry(place_in(slot_at(number), {Bits(number)})); }

    Packed key_at(Int number) {
        if (is_array) return {Bits(number), false, true};
        Bits word = loaded(slot_at(number));
        bool is_long = word & LONG;
        if (is_long) {
            const Bits* kept = &pool[word & POOL_PLACE];
            spill.size = 0;
            for (Bits at = 1; at < *kept; at++) spill.push(kept[at]);
            word = kept[*kept];
        }
        return {(word & ~in_group) | (number & in_group), is_long, true};
    }

    void make_array(int width) {
        is_array = true, size = Bits(1) << width;
        memory = (char*)zeroed(size * entry_bytes, size * entry_bytes / 2);  // Every word of a width starts with 1.
    }

    void make_slots(Int group_count, int group_bits) {
        shift = 64 - width_of(group_count + group_count / 2 + 8);
        size = Bits(1) << (64 - shift), in_group = (Bits(1) << group_bits) - 1;
        slot_bytes = bytes_of_slot(group_bits);
        memory = (char*)zeroed(size * slot_bytes, size * slot_bytes);
    }

    Int bytes_of_slot(int group_bits) const { return Int(sizeof(Bits)) + (entry_bytes << group_bits); }

    void drop() {
        free(memory), pool.drop(), spill.drop();
        memset((void*)this, 0, sizeof *this);
    }

  private:
    ALWAYS_INLINE Packed packed(const Key& key) {
        Packer<LEAVES> packer{layout, spill};
        write(packer, 0, key);
        return {packer.word, packer.is_long, !packer.misfit};
    }

    __attribute__((noinline)) Packed packed_apart(Key key) { return packed(key); }

    ALWAYS_INLINE Bits loaded(Int offset) const {
        Bits value;
        memcpy(&value, memory + offset, sizeof value);
        return value;
    }

    ALWAYS_INLINE Int slot_at(Int number) const { return (number >> width_of(in_group)) * slot_bytes; }

    ALWAYS_INLINE Int place_in(Int slot, Packed key) const {
        return Int(is_array ? key.word * entry_bytes : slot + sizeof(Bits) + (key.word & in_group) * entry_bytes);
    }

    ALWAYS_INLINE Bits home_of(Bits label) const { return mixed(mixed(label)) >> shift; }

    // Where the key's group is, or would go.
    ALWAYS_INLINE Int slot_of(Packed key, Bits& label) {
        if (!key.fits) return NOWHERE;
        if (is_array) return !key.is_long && key.word < size ? 0 : NOWHERE;
        label = key.word | in_group;
        if (key.is_long) return slot_of_long(label);
        for (Bits at = home_of(label);; at = (at + 1) & (size - 1))
            if (Bits found = loaded(at * slot_bytes); found == label || !found) return Int(at * slot_bytes);
    }

    // `label` comes as the last word.
    __attribute__((noinline)) Int slot_of_long(Bits& label) {
        Bits last = label, hash = 0;
        for (Int at = 0; at < spill.size; at++) hash = mixed(hash + spill[at]);
        hash = mixed(mixed(hash + last));
        label = LONG | (hash << 36 & ~POOL_PLACE);
        for (Bits at = hash >> shift;; at = (at + 1) & (size - 1)) {
            Bits found = loaded(at * slot_bytes);
            if (!found) return Int(at * slot_bytes);
            if ((found & ~POOL_PLACE) != label) continue;
            const Bits* kept = &pool[found & POOL_PLACE];
            bool may_match = Int(*kept) == spill.size + 1 && kept[*kept] == last;
            if (may_match && !memcmp(kept + 1, spill.items, spill.size * sizeof(Bits))) return Int(at * slot_bytes);
        }
    }

    __attribute__((noinline)) Int pooled(Bits last) {
        Int place = pool.size;
        pool.push(spill.size + 1);
        for (Int at = 0; at < spill.size; at++) pool.push(spill[at]);
        pool.push(last);
        return place;
    }
};

}  // namespace pp
