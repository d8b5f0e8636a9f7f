// Grundy values, as in `search/grundy.py`. Where a game turns out to have none this fails, and Python says why.
#pragma once

#include "turn.hpp"

namespace pp {

template <class Rules>
struct Grundy : Method<Rules> {
    using Place = Position<Rules>;
    using State = typename Rules::State;
    using Key = KeyOf<Rules>;
    using Known = Values<Key>;

    static constexpr Int UNKNOWN = -1;

    struct Frame {
        Turn<Rules> turn;
        typename Known::Opened opened;
        Arena before;
        Bits small_reached;  // The children's values below 64. The others lie in `reached`, from `first_reached`.
        Int first_reached;
        State waiting;  // The child whose part is being solved.
    };

    Known table;
    Vector<Frame> stack;
    Vector<uint32_t> reached;
    Place unknown;
    Key unknown_key;

    Worth worth(const Place& position) {
        while (true) {
            Int value = value_apart(position.state);
            if (value != UNKNOWN) return {value, NO_RANK};
            solve();
        }
    }

    void abandon() {
        for (; stack.size; stack.size--) table.abandon(stack.last().opened);
        reached.size = 0;
    }

    void drop() { table.drop(), stack.drop(), reached.drop(); }

  private:
    static ALWAYS_INLINE bool has_ended(const Place& position) {
        Maybe<Int> final = position.outcome();
        if (final.is_there) require(final.value == LOSS && !(Rules::has_parts && position.has_moves()));
        return final.is_there;
    }

    // The xor over the state's parts. If it is UNKNOWN, the first part without a value is left in `unknown`.
    ALWAYS_INLINE Int value_of(const State& state) {
        Arena before = mark();
        Int total = 0;
        auto take = [&](const State& part) __attribute__((always_inline)) {
            require(!is_none(part));
            Place position = Place{part, 1}.bounded();
            Key key = position.key();
            auto entry = table.get(key);
            if (UNLIKELY(entry <= table.OPEN)) {
                require(entry == table.UNKNOWN);
                unknown = position, unknown_key = key;
                return false;
            }
            total ^= table.value_in(entry);
            return true;
        };
        if constexpr (Rules::has_parts) {
            if (!has_ended({state, 1}) && Rules::parts(state, 1).resume(take)) return UNKNOWN;
        } else if (!take(state)) {
            return UNKNOWN;
        }
        release(before);
        return total;
    }

    __attribute__((noinline)) Int value_apart(const State& state) { return value_of(state); }

    __attribute__((noinline)) void solve() {
        while (true) {
            this->tally.count(unknown);
            if (stack.size == stack.capacity) stack.reserve(stack.size + 1);
            Frame* frame = &stack[stack.size];
            frame->opened = table.open(unknown_key);
            frame->before = mark();
            frame->small_reached = 0, frame->first_reached = reached.size;
            stack.size++;
            bool is_over = has_ended(unknown);
            if (!is_over) frame->turn = Turn<Rules>::at(unknown);

            // Close parts, until one has a child with a part to open.
            while (is_over || !find_unknown_part(*frame)) {
                table.close(frame->opened, mex(*frame));
                release(frame->before);
                reached.size = frame->first_reached;
                if (--stack.size == 0) return;
                frame--;
                is_over = false;
                Int value = value_apart(frame->waiting);
                if (value == UNKNOWN) break;
                reach(*frame, value);
            }
        }
    }

    ALWAYS_INLINE bool find_unknown_part(Frame& frame) {
        Turn<Rules> turn = frame.turn;  // A copy can stay in registers.
        bool is_found = turn.resume([&](const Move<State>& move) __attribute__((always_inline)) {
            require(!move.again && move.gain == 0);
            Int value = value_of(move.state);
            if (value == UNKNOWN) frame.waiting = move.state;
            else reach(frame, value);
            return value != UNKNOWN;
        });
        frame.turn = turn;
        return is_found;
    }

    ALWAYS_INLINE void reach(Frame& frame, Int value) {
        if (value < 64) frame.small_reached |= Bits(1) << value;
        else reached.push(uint32_t(value));
    }

    // The least value that no child has.
    Int mex(const Frame& frame) {
        if (~frame.small_reached) return __builtin_ctzll(~frame.small_reached);
        Int limit = 64 + reached.size - frame.first_reached, least = 64;
        bool* is_reached = allocate<bool>(limit + 1);
        memset(is_reached, 0, limit + 1);
        for (Int at = frame.first_reached; at < reached.size; at++)
            if (reached[at] < limit) is_reached[reached[at]] = true;
        while (is_reached[least]) least++;
        return least;
    }
};

}  // namespace pp
