// What Python calls, through `native/calls.py`. `Rules` and the `Chosen` method are defined before this is included.
#pragma once

#include "turn.hpp"

namespace pp {

enum Request { START, WORTHS, CELLS, KNOWN, LATER, DEPTH, SAMPLES, TURN, REDUCED };

struct Search {
    using Place = Position<Rules>;

    Context own;
    Chosen method;
    Words output;

    void answer(Request request, WordReader reader) {
        if (request == START) return read_given(reader);
        if (request == WORTHS) return worths(reader);
        if (request == CELLS) return cells(reader);
        if (request == SAMPLES) return samples();
        Place position = Place::read_from(reader);
        if (request == KNOWN) output.put(method.known(position));
        if (request == LATER) output.put(method.solved_later(position, Place::read_from(reader)));
        if (request == DEPTH) output.put(method.depth_from(position));
        if (request == TURN) turn(position, read<Int>(reader));
        if (request == REDUCED) reduced(position);
    }

    void worths(WordReader& reader) {
        for (Int left = read<Int>(reader); left; left--) {
            Arena before = mark();
            Worth worth = method.worth(Place::read_from(reader));
            output.put(worth.value, worth.rank);
            release(before);
        }
    }

    // The values of so many cells of a table, which follow each other as an odometer's readings do.
    void cells(WordReader& reader) {
        if constexpr (IS_FLAT<Rules::State>) {
            constexpr int WIDTH = Coder<Rules::State>::leaves;
            Int count = read<Int>(reader), total = read<Int>(reader);
            Int at[WIDTH + 1], first[WIDTH + 1], last[WIDTH + 1], step[WIDTH + 1];
            for (int field = 0; field < WIDTH; field++) {
                at[field] = read<Int>(reader), first[field] = read<Int>(reader);
                last[field] = read<Int>(reader), step[field] = read<Int>(reader);
            }
            method.expect(start_at(first), start_at(last), total);
            while (count--) {
                Arena before = mark();
                output.push(method.worth(start_at(at)).value);
                release(before);
                int field = WIDTH - 1;
                for (; field >= 0 && at[field] == last[field]; field--) at[field] = first[field];
                if (field >= 0) at[field] += step[field];
            }
        }
    }

    static ALWAYS_INLINE Place start_at(const Int* fields) {
        WordReader reader{fields};
        return {Coder<Rules::State>::read(reader, 0), 1};
    }

    void samples() {
        Words& kept = method.tally.samples;
        for (Int at = 0; at < kept.size; at++) output.push(kept[at]);
        kept.size = own.control->sample_count = 0;
    }

    // The outcome, and if there is none, the first moves.
    RARELY_CALLED void turn(const Place& position, Int most) {
        Maybe<Int> final = position.outcome();
        output.put(final);
        if (final.is_there) return;
        Rules::moves(position.state, position.player).resume([&](const auto& move) __attribute__((noinline)) {
            output.put(move.state, move.gain, move.again);
            return --most > 0;
        });
    }

    // The stand-in, its key and the parts.
    RARELY_CALLED void reduced(const Place& position) {
        Place bounded = position.bounded();
        output.put(bounded.state, Rules::canonical(bounded.state, bounded.player));
        put_parts<Rules>(position);
    }

    template <class Hooks>
    void put_parts(const Place& position) {
        if constexpr (Hooks::has_parts)
            Hooks::parts(position.state, 1).resume([&](const auto& part) { return output.put(part), true; });
    }
};

EXPORTED Search* open_search(Control* control) {
    Search* search = (Search*)calloc(1, sizeof(Search));
    if (search) open_context(&search->own, control);
    return search;
}

EXPORTED int ask_search(Search* search, int request, const Int* words) {
    Context& own = search->own;
    Status status;
    do {  // Once more, and without speculating, if that has stopped it. The table keeps what was solved.
        own.has_misspeculated |= own.is_speculating;
        own.is_speculating = false, search->output.size = 0;
        status = attempt(&own, [&] { search->answer(Request(request), {words}); }, [&] { search->method.abandon(); });
    } while (status == FAULT && own.is_speculating);
    own.control->output = search->output.items;
    own.control->output_size = search->output.size;
    return status;
}

EXPORTED void close_search(Search* search) {
    search->method.drop(), search->method.tally.samples.drop(), search->output.drop();
    close_context(&search->own);
    free(search);
}

}  // namespace pp
