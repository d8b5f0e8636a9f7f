// Packing a key into as few bits as the keys so far have needed.
#pragma once

#include "words.hpp"

namespace pp {

// A packed word starts with a 1, so that it shows its own length and is never 0. Its top bit stays free.
constexpr int WORD_BITS = 62;
constexpr int HALF_WORD = 32;

// The numbers of one leaf: from `base`, as many as `bits` can count.
struct Window {
    Int base;
    Bits excess;  // The bits that no offset from the base may have.
    Bits room;  // A word below this can take the offset.
    int bits;

    Int top() const { return Int(Bits(base) + ~excess); }

    // With the slack on the side that is growing, and within a power of two where it can be.
    static Window around(Int low, Int high, bool grows_down) {
        int bits = width_of(Bits(high) - Bits(low));
        if (bits > WORD_BITS) return {INT64_MIN, 0, 0, 64};
        __int128 size = __int128(1) << bits, base = grows_down ? high - size + 1 : low;
        __int128 floor = low >= 0 ? 0 : INT64_MIN, ceiling = __int128(1) << (high >= 0 ? width_of(high) : 0);
        if (low < 0 && !grows_down) ceiling = __int128(INT64_MAX) + 1;
        if (base + size > ceiling) base = ceiling - size;
        if (base < floor) base = floor;
        return {Int(base), -Bits(size), Bits(1) << (WORD_BITS + 1 - bits), bits};
    }
};

template <int Leaves>
struct Layout {
    static constexpr Letter CODED = 256;  // Letters below this are numbered as they turn up.

    Window windows[Leaves + 1];
    int16_t code_plus_one[CODED];
    uint8_t letters[CODED];
    int letter_count;
    bool leaves_fit_a_word;  // With one number of each.

    ALWAYS_INLINE Int code(Letter letter) const { return letter < CODED ? code_plus_one[letter] - 1 : Int(letter); }
};

// A sink that widens a layout until a key fits it.
template <int Leaves>
struct Widener {
    static constexpr bool makes_keys = true;
    Layout<Leaves>& layout;
    Int low[Leaves + 1], high[Leaves + 1];
    bool is_seen[Leaves + 1];

    void number(int leaf, Int value) {
        if (!is_seen[leaf] || value < low[leaf]) low[leaf] = value;
        if (!is_seen[leaf] || value > high[leaf]) high[leaf] = value;
        is_seen[leaf] = true;
    }

    void letter(int leaf, Letter value) {
        if (layout.code(value) < 0) {
            layout.letters[layout.letter_count] = uint8_t(value);
            layout.code_plus_one[value] = int16_t(++layout.letter_count);
        }
        number(leaf, layout.code(value));
    }

    void finish(bool is_first_key) {
        int bits = 0;
        for (int leaf = 0; leaf < Leaves; leaf++) {
            Window& window = layout.windows[leaf];
            if (is_first_key)
                window = Window::around(low[leaf], high[leaf], false);
            else if (is_seen[leaf] && (low[leaf] < window.base || high[leaf] > window.top()))
                window = Window::around(minimum(low[leaf], window.base), maximum(high[leaf], window.top()),
                                        low[leaf] < window.base);
            bits += window.bits;
        }
        layout.leaves_fit_a_word = bits <= WORD_BITS;
    }
};

// A key that takes several words leaves all but its last in `spill`.
struct Packed {
    Bits word;
    bool is_long, fits;
};

__attribute__((noinline)) inline Bits spilt(Vector<Bits>& spill, bool is_first, Bits word, Bits offset, int bits) {
    if (is_first) spill.size = 0;
    spill.push(word);
    if (bits <= WORD_BITS) return Bits(1) << bits | offset;
    spill.push(Bits(1) << HALF_WORD | offset >> HALF_WORD);
    return Bits(1) << HALF_WORD | uint32_t(offset);
}

template <int Leaves>
struct Packer {
    static constexpr bool makes_keys = true;
    const Layout<Leaves>& layout;
    Vector<Bits>& spill;
    Bits word = 1, misfit = 0;
    bool is_long = false;

    ALWAYS_INLINE void number(int leaf, Int value) {
        const Window& window = layout.windows[leaf];
        Bits offset = Bits(value) - Bits(window.base);
        misfit |= offset & window.excess;
        if (UNLIKELY(word >= window.room)) word = spilt(spill, !is_long, word, offset, window.bits), is_long = true;
        else word = word << window.bits | offset;
    }

    ALWAYS_INLINE void letter(int leaf, Letter value) { number(leaf, layout.code(value)); }

    // The same as one by one, with the room looked at once for each word.
    template <class T>
    ALWAYS_INLINE void items(int leaf, Seq<T> whole) {
        const Window window = layout.windows[leaf];
        for (const T* next = whole.begin(); next < whole.end() && !misfit;) {
            Int left = whole.end() - next, free_bits = WORD_BITS + 1 - width_of(word);
            const T* end = next + (left * window.bits <= free_bits ? left : free_bits / window.bits);
            Bits offsets = 0;
            for (; next < end; next++) {
                Bits offset = Bits(as_number(*next)) - Bits(window.base);
                offsets |= offset;
                word = word << window.bits | offset;
            }
            misfit |= offsets & window.excess;
            if (UNLIKELY(next < whole.end())) number(leaf, as_number(*next++));
        }
    }

    ALWAYS_INLINE Int as_number(Int number) const { return number; }
    ALWAYS_INLINE Int as_number(Letter letter) const { return layout.code(letter); }
};

template <int Leaves>
ALWAYS_INLINE void write_items(Packer<Leaves>& packer, int leaf, const Seq<Int>& whole) { packer.items(leaf, whole); }
template <int Leaves>
ALWAYS_INLINE void write_items(Packer<Leaves>& packer, int leaf, const Str& whole) { packer.items(leaf, whole); }

// Whether a key has exactly one number for each leaf.
template <class Key>
constexpr bool IS_FLAT = false;
template <>
constexpr bool IS_FLAT<Int> = true;
template <>
constexpr bool IS_FLAT<bool> = true;
template <class... Fields>
constexpr bool IS_FLAT<Record<Fields...>> = (IS_FLAT<typename Fields::Type> && ...);

// Gives the same word as Packer for a flat key whose leaves fit one, and need not look at the room.
template <int Leaves>
struct FlatPacker {
    const Layout<Leaves>& layout;
    Bits word = 1, misfit = 0;

    ALWAYS_INLINE void number(int leaf, Int value) {
        const Window& window = layout.windows[leaf];
        Bits offset = Bits(value) - Bits(window.base);
        misfit |= offset & window.excess;
        word = word * -window.excess + offset;  // A shift by a variable is slower.
    }
};

template <int Leaves>
struct Unpacker {
    static constexpr bool makes_keys = true;
    const Layout<Leaves>& layout;
    const Bits* word;
    int left = width_of(*word) - 1;

    Bits take(int bits) {
        if (left < bits) left = width_of(*++word) - 1;
        left -= bits;
        return *word >> left & ((Bits(1) << bits) - 1);
    }

    Int number(int leaf) {
        const Window& window = layout.windows[leaf];
        if (window.bits <= WORD_BITS) return Int(Bits(window.base) + take(window.bits));
        Bits high = take(HALF_WORD);
        return Int(Bits(window.base) + (high << HALF_WORD | take(HALF_WORD)));
    }

    Letter letter(int leaf) {
        Letter code = Letter(number(leaf));
        return code < layout.CODED ? layout.letters[code] : code;
    }
};

}  // namespace pp
