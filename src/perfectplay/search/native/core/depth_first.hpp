// Negamax with a table and an explicit stack. It opens the positions that `search/depth_first.py` does, in its order.
#pragma once

#include "turn.hpp"

// For making a value in its place. Copying one that was just written stalls the processor.
struct Here {
    void* place;
};
ALWAYS_INLINE void* operator new(size_t, Here here) { return here.place; }

namespace pp {

// A goal says what the table holds. `BEST` is the value that no move can improve on.
// `turned` makes a value small for the table, and turns that back.

struct Winner {
    static constexpr Int BEST = WIN;
    static Int of_ending(Int value) { return value; }
    static Int before_move(Int value) { return value; }
    static constexpr Int turned(Int value) { return value; }
    static Worth worth(Int value) { return {value, NO_RANK}; }
};

struct Score : Winner {
    static constexpr Int BEST = INT64_MAX;
};

// BEST - d for a win in d moves, and d - BEST for a loss.
struct Distance {
    static constexpr Int BEST = 1 << 29;
    static Int of_ending(Int value) { return value * BEST; }
    static Int before_move(Int value) { return value - (value > 0) + (value < 0); }
    static constexpr Int turned(Int value) { return ((value > 0) - (value < 0)) * (BEST + 1) - value; }
    static Worth worth(Int value) { return {value > 0 ? WIN : -(value < 0), value ? BEST - absolute(value) : NO_RANK}; }
};

template <class Rules, class Goal>
struct DepthFirst : Method<Rules> {
    using Place = Position<Rules>;
    using Key = KeyOf<Rules>;
    using Known = Values<Key>;

    static constexpr Int PREFETCHED_MOVES = 8;

    struct Frame {
        Turn<Rules> turn;
        typename Known::Opened opened;
        Arena before;
        Int best;
        Int gain;  // Of the move that is being solved.
        bool again;
    };

    Known table;
    Vector<Frame> stack;
    Maybe<typename Known::Opened> reopened;

    Maybe<Int> known(const Place& position) {
        auto entry = entry_of(position.bounded().key());
        return {entry != table.UNKNOWN, Goal::worth(value_in(entry)).value};
    }

    Worth worth(const Place& position) {
        Place root = position.bounded();
        Key key = root.key();
        auto entry = entry_of(key);
        return Goal::worth(entry == table.UNKNOWN ? solve(root) : value_in(entry));
    }

    // The parent is open again meanwhile, so that a way back to it shows as a cycle.
    Maybe<Int> solved_later(const Place& position, const Place& parent) {
        if constexpr (!Rules::follows_set_order) fail();
        Int parents_value = worth(parent).value;
        reopened = {true, table.open(parent.bounded().key())};
        Int value = worth(position).value;
        table.close(reopened.value, parents_value);
        reopened = {};
        return {true, value};
    }

    // So many positions, between these two, are going to be asked for.
    void expect(const Place& first, const Place& last, Int count) {
        if constexpr (!Rules::reduces) table.expect(first.key(), last.key(), count);
    }

    void abandon() {
        for (; stack.size; stack.size--) table.abandon(stack.last().opened);
        if (reopened.is_there) table.abandon(reopened.value);
        reopened = {};
    }

    void drop() { table.drop(), stack.drop(); }

  private:
    __attribute__((noinline)) Entry entry_of(const Key& key) { return table.get(key); }

    static ALWAYS_INLINE Int value_in(Entry entry) { return Goal::turned(Known::value_in(entry)); }

    static ALWAYS_INLINE Int backed_up(Int gain, bool again, Int value) {
        if constexpr (!Rules::is_scoring) return again ? value : -value;
        Int total = again ? add(gain, value) : subtract(gain, value);
        require(magnitude(total) < Bits(Goal::BEST));
        return total;
    }

    __attribute__((noinline)) Int solve(const Place& root) {
        Place position = root;
        Key key = position.key();
        while (true) {
            this->tally.count(position);
            if (stack.size == stack.capacity) stack.reserve(stack.size + 1);
            Frame* frame = &stack[stack.size];
            frame->opened = table.open(key);
            frame->before = mark();
            frame->best = -Goal::BEST;
            stack.size++;
            Maybe<Int> final = position.outcome();
            if (!final.is_there) new (Here{&frame->turn}) Turn<Rules>(Turn<Rules>::at(position));
            if constexpr (IS_FLAT<Key>)
                if (table.is_scattered() && !final.is_there) prefetch_children(position);

            // Close positions, until one has a child to open.
            while (final.is_there || frame->best >= Goal::BEST || !find_unknown_child(*frame, position, key)) {
                Int value = final.is_there           ? Goal::of_ending(final.value)
                            : frame->turn.has_moved ? Goal::before_move(frame->best)
                                                    : Goal::of_ending(frame->turn.stuck_value());
                table.close(frame->opened, Goal::turned(value));
                release(frame->before);
                if (--stack.size == 0) return value;
                frame--;
                frame->best = maximum(frame->best, backed_up(frame->gain, frame->again, value));
                final = {};
            }
        }
    }

    // So that search waits for memory once for a position, not once for each move.
    __attribute__((noinline)) void prefetch_children(const Place& position) {
        speculate([&] {
            Int left = PREFETCHED_MOVES;
            Rules::moves(position.state, position.player).resume([&](const auto& move) {
                table.store.prefetch_slot(table.store.pack(position.after(move).bounded().key()));
                return --left > 0;
            });
        });
    }

    // Tries the remaining moves, until one needs solving or cannot be improved on.
    ALWAYS_INLINE bool find_unknown_child(Frame& frame, Place& unknown, Key& unknown_key) {
        Turn<Rules>& turn = frame.turn;
        Int best = frame.best;
        bool is_found = false;
        turn.resume([&](const auto& move) __attribute__((always_inline)) {
            [[maybe_unused]] Arena before = mark();
            Place child = turn.position.after(move).bounded();
            Key key = child.key();
            auto entry = table.get(key);
            if constexpr (!Rules::is_scoring && !Rules::reduces)
                if (!move.again && entry == Known::entry_for(Goal::turned(Goal::BEST))) return true;  // Most moves.
            if (UNLIKELY(entry <= table.OPEN)) {
                if (entry == table.OPEN) stop(CYCLE);
                unknown = child, unknown_key = key;
                frame.gain = move.gain, frame.again = move.again;
                is_found = true;
                return false;
            }
            if constexpr (Rules::reduces) release(before);
            best = maximum(best, backed_up(move.gain, move.again, value_in(entry)));
            return best < Goal::BEST;
        });
        frame.best = best;
        return is_found;
    }
};

}  // namespace pp
