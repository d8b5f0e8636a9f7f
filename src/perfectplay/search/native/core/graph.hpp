// Games with cycles, as in `search/graph.py`: explore every position that play can reach, then solve them backwards.
#pragma once

#include "retrograde.hpp"
#include "turn.hpp"

namespace pp {

template <bool is_scoring>
struct ValueOf { using Type = int8_t; };
template <>
struct ValueOf<true> { using Type = Int; };

template <class Rules>
struct Graph : Method<Rules> {
    using Place = Position<Rules>;
    using Key = KeyOf<Rules>;
    using Value = typename ValueOf<Rules::is_scoring>::Type;

    static constexpr Int MOST_NODES = 1 << 30, NEARBY_NODES = 5000;

    // Where a player wins endless play, one analysis finds the wins that end, and a second the values.
    static constexpr int ANALYSES = Rules::endless_value == DRAW ? 1 : 2;

    Table<Key> numbers;  // From 1.
    Vector<Value> values[ANALYSES];
    Vector<Node> ranks[ANALYSES];

    // These hold only while new nodes are being solved.
    Explored fresh;
    Words queue;
    Vector<Value> finals;
    Vector<int8_t> players;
    bool is_solving;

    Worth worth(const Place& position) {
        Int node = node_of(position), value = add(Int(values[ANALYSES - 1][node]), position.endless_value());
        for (int analysis = ANALYSES - 1; analysis >= 0; analysis--)
            if (values[analysis][node]) return {value, ranks[analysis][node]};
        return {value, NO_RANK};
    }

    Int depth_from(const Place& position) {
        Int first = node_of(position), deepest = 0;
        for (Int node = first; node < minimum(first + NEARBY_NODES, ranks[0].size); node++)
            deepest = maximum(deepest, Int(ranks[0][node]));
        return deepest;
    }

    void abandon() {
        if (!is_solving) return;
        drop();
        context()->control->positions = 0;
    }

    void drop() {
        numbers.drop();
        for (int analysis = 0; analysis < ANALYSES; analysis++) values[analysis].drop(), ranks[analysis].drop();
        drop_fresh();
    }

  private:
    void drop_fresh() {
        fresh.drop(), queue.drop(), finals.drop(), players.drop();
        is_solving = false;
    }

    __attribute__((noinline)) Int node_of(const Place& position) {
        Place root = position.bounded();
        Key key = root.key();
        if (Int number = numbers.get(key)) return number - 1;
        is_solving = true;
        fresh.base = values[0].size;
        Int node = add_node(root, key);
        explore();
        solve();
        drop_fresh();
        return node;
    }

    __attribute__((noinline)) Int add_node(Place position, Key key) {
        this->tally.count(position);
        Int node = fresh.base + players.size;
        if (node >= MOST_NODES) stop(OUT_OF_MEMORY);
        numbers.put(key, node + 1);
        position.write_to(queue);
        players.push(int8_t(position.player));
        return node;
    }

    void explore() {
        fresh.start.push(0);
        for (Int done = 0; done < queue.size;) {
            Arena before = mark();
            WordReader reader{queue.items + done};
            Place position = Place::read_from(reader);
            done = reader.next - queue.items;
            Maybe<Int> final = position.outcome();
            finals.push(Value(final.is_there ? final.value : add_edges(position)));
            fresh.start.push(fresh.edge.size);
            release(before);
            if (done > queue.size / 2) {  // Drop what has been read.
                memmove(queue.items, queue.items + done, (queue.size - done) * sizeof(Int));
                queue.size -= done, done = 0;
            }
        }
    }

    // Returns the position's value if it has no move.
    ALWAYS_INLINE Int add_edges(const Place& position) {
        Turn<Rules> turn = Turn<Rules>::at(position);
        turn.resume([&](const auto& move) __attribute__((always_inline)) {
            Place child = position.after(move).bounded();
            Key key = child.key();
            Int number = numbers.get(key), target = number ? number - 1 : add_node(child, key);
            if (Rules::is_scoring && (move.gain || fresh.gain.size)) {
                fresh.gain.pad_to(fresh.edge.size);
                fresh.gain.push(move.gain);
            }
            fresh.edge.push(Node(2 * target + move.again));
            return true;
        });
        return turn.stuck_value();
    }

    void solve() {
        queue.drop();
        Components components = components_of(fresh);
        for (int analysis = 0; analysis < ANALYSES; analysis++) {
            values[analysis].pad_to(fresh.base + fresh.count()), ranks[analysis].pad_to(fresh.base + fresh.count());
            Arena before = mark();
            Retrograde<Value>{fresh, components, values[analysis].items, ranks[analysis].items}.solve([&](Int node) {
                return subtract(Int(finals[node]), analysis ? Place{{}, players[node]}.endless_value() : 0);
            });
            release(before);
            free_chunks_after(before.chunk);
        }
    }
};

}  // namespace pp
