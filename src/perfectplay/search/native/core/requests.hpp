// What Python calls, through `native/calls.py`. `Rules` and the `Chosen` method are defined before this is included.
#pragma once

#include "turn.hpp"

#ifdef _WIN32
#define EXPORTED extern "C" __declspec(dllexport)
#else
#define EXPORTED extern "C" __attribute__((visibility("default")))
#endif

namespace pp {

enum Request { START, WORTHS, KNOWN, LATER, DEPTH, SAMPLES, TURN, REDUCED };

struct Search {
    using Place = Position<Rules>;

    Context own;
    Chosen method;
    Words output;

    void answer(Request request, WordReader reader) {
        if (request == START) return read_given(reader);
        if (request == WORTHS) return worths(reader);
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
    search->output.size = 0;
    Status status = attempt(
        &search->own, [&] { search->answer(Request(request), {words}); }, [&] { search->method.abandon(); });
    search->own.control->output = search->output.items;
    search->own.control->output_size = search->output.size;
    return status;
}

EXPORTED void close_search(Search* search) {
    search->method.drop(), search->method.tally.samples.drop(), search->output.drop();
    close_context(&search->own);
    free(search);
}

}  // namespace pp
