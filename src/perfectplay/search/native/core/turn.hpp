// What the rules mean, as `model/game.py` defines it. `Rules` is written for each game, by `source.py`.
#pragma once

#include "table.hpp"

namespace pp {

constexpr Int WIN = 1, DRAW = 0, LOSS = -1;
constexpr Int NO_RANK = -1;

struct Worth {
    Int value, rank;
};

template <Int Size>
ALWAYS_INLINE bool says(Str text, const Letter (&word)[Size]) { return equal(text, Str{word, Size - 1}); }

template <class Rules>
struct Position {
    typename Rules::State state;
    Int player;

    ALWAYS_INLINE Position after(const Move<typename Rules::State>& move) const {
        require(!is_none(move.state) && (Rules::is_scoring || move.gain == 0));
        return {move.state, move.again ? player : 3 - player};
    }

    // The stand-in that search explores.
    ALWAYS_INLINE Position bounded() const { return {Rules::bound(state, player), player}; }

    ALWAYS_INLINE auto key() const {
        auto shared = Rules::canonical(state, player);
        require(!is_none(shared));
        if constexpr (Rules::is_partisan) return Record<Field<0, decltype(shared)>, Field<1, Int>>{{shared}, {player}};
        else return shared;
    }

    ALWAYS_INLINE Maybe<Int> outcome() const {
        auto result = Rules::outcome(state, player);
        return result.is_there ? Maybe<Int>{true, value_of(result.value)} : Maybe<Int>{};
    }

    bool has_moves() const { return Rules::moves(state, player).resume([](const auto&) { return false; }); }
    Int endless_value() const { return player == 1 ? Rules::endless_value : -Rules::endless_value; }
    void write_to(Words& words) const { words.put(player, state); }

    static Position read_from(WordReader& reader) {
        Int player = read<Int>(reader);
        return {read<typename Rules::State>(reader), player};
    }

  private:
    Int value_of(Int points) const { return points; }

    Int value_of(Str word) const {
        if (says(word, U"win")) return WIN;
        if (says(word, U"loss")) return LOSS;
        if (says(word, U"draw")) return DRAW;
        require(Rules::is_partisan && (says(word, U"P1") || says(word, U"P2")));
        return word.items[1] - '0' == player ? WIN : LOSS;
    }
};

template <class Rules>
using KeyOf = decltype(Position<Rules>{}.key());

// The moves of a position that `outcome` has not ended, a pass among them.
template <class Rules>
struct Turn {
    using State = typename Rules::State;

    Position<Rules> position;
    decltype(Rules::moves(State{}, 1)) moves;
    bool has_moved;

    static ALWAYS_INLINE Turn at(const Position<Rules>& position) {
        return {position, Rules::moves(position.state, position.player), false};
    }

    // Hands each move to `take`, and pauses when that returns false. Returns whether it has paused.
    template <class Take>
    ALWAYS_INLINE bool resume(Take take) {
        Int count = 0;
        auto take_move = [&](const Move<State>& move) __attribute__((always_inline)) { return count++, take(move); };
        bool has_paused = moves.resume(take_move);
        spend(count);
        has_moved |= count > 0;
        if constexpr (Rules::passes) {
            Position<Rules> other{position.state, 3 - position.player};
            if (!has_moved && (other.outcome().is_there || other.has_moves()))
                has_moved = true, has_paused = !take(Move<State>{position.state, 0, false});
        }
        return has_paused;
    }

    // The value, if there has turned out to be no move.
    Int stuck_value() const { return Rules::passes ? position.endless_value() : Rules::stuck_value; }
};

// Counts the positions that search opens, and keeps ever fewer of them for Python to replay.
struct Tally {
    static constexpr Int OPENING_WORK = 16;

    Words samples;
    Int since_sample;

    template <class Rules>
    ALWAYS_INLINE void count(const Position<Rules>& position) {
        Control& control = *context()->control;
        if (UNLIKELY(control.positions >= control.most_positions)) stop(OUT_OF_POSITIONS);
        spend(OPENING_WORK);
        if (UNLIKELY(++since_sample >= control.sample_gap)) sample(position);
        control.positions++;
    }

    template <class Rules>
    RARELY_CALLED void sample(Position<Rules> position) {
        Control& control = *context()->control;
        position.write_to(samples);
        since_sample = 0;
        control.sample_count++;
        control.sample_gap += control.sample_gap / 2 + 1;
    }
};

// Every method has `worth`, `abandon` for when its work is stopped, and `drop`. Only some answer these.
template <class Rules>
struct Method {
    Tally tally;

    Maybe<Int> known(const Position<Rules>&) { fail(); }
    Maybe<Int> solved_later(const Position<Rules>&, const Position<Rules>&) { fail(); }
    Int depth_from(const Position<Rules>&) { fail(); }
    void expect(const Position<Rules>&, const Position<Rules>&, Int) {}
};

// A table of values, for a depth-first search. A position is OPEN while it is being solved.
template <class Key>
struct Values : Table<Key> {
    static constexpr Entry UNKNOWN = 0, OPEN = 1, ZERO = 2;  // After it come -1, 1, -2, 2 and so on.

    struct Opened {
        Key key;
        Int place, version;
    };

    static ALWAYS_INLINE Int value_in(Entry entry) { return Int((entry - ZERO) >> 1 ^ -(entry & 1)); }

    static constexpr Entry entry_for(Int value) { return (Bits(value) << 1 ^ Bits(value >> 63)) + ZERO; }

    ALWAYS_INLINE Opened open(const Key& key) {
        Int place = this->put(key, OPEN);
        return {key, place, this->version};
    }

    ALWAYS_INLINE void close(const Opened& opened, Int value) {
        require(magnitude(value) < Bits(1) << 62);
        replace(opened, entry_for(value));
    }

    // A later search would take an open position for a cycle.
    void abandon(const Opened& opened) {
        replace(opened, UNKNOWN);
        context()->control->positions--;
    }

  private:
    ALWAYS_INLINE void replace(const Opened& opened, Entry entry) {
        if (opened.version == this->version && entry <= this->store.largest_entry) this->store.set(opened.place, entry);
        else this->put(opened.key, entry);
    }
};

}  // namespace pp
