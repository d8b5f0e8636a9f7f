// Retrograde analysis, by the method that `search/retrograde.py` describes, with the same values and ranks.
#pragma once

#include "sequences.hpp"

namespace pp {

using Node = int32_t;

// New nodes. Those below `base` were solved earlier.
struct Explored {
    Int base;
    Vector<Int> start;  // The edges of node `base + i` are from start[i] to start[i + 1].
    Vector<Node> edge;  // Twice the target, and 1 more if the move keeps the turn.
    Vector<Int> gain;  // Empty if no move gains.

    Int count() const { return start.size - 1; }
    Int child(Int move) const { return (edge[move] >> 1) - base; }
    bool keeps_turn(Int move) const { return edge[move] & 1; }
    void drop() { start.drop(), edge.drop(), gain.drop(); }
};

// It lies in the arena, so it needs no care if the work is stopped.
template <class T>
T* zeros(Int count) {
    T* items = allocate<T>(count);
    if (count) memset((void*)items, 0, count * sizeof(T));
    return items;
}

// Without gains, all nodes count as one component.
struct Components {
    Node* label;
    Node* order;  // Those that are last in play come first.

    bool are_together(Int node, Int child) const { return child >= 0 && (!label || label[node] == label[child]); }
    Int in_turn(Int turn) const { return order ? order[turn] : turn; }
};

// Tarjan's algorithm.
inline Components components_of(const Explored& graph) {
    if (!graph.gain.size) return {};
    Int count = graph.count();
    Components found{zeros<Node>(count), zeros<Node>(count)};
    Arena before = mark();
    Node *number = zeros<Node>(count), *low = zeros<Node>(count), *edges_done = zeros<Node>(count);
    Node *path = zeros<Node>(count), *unlabelled = zeros<Node>(count);
    Node discovered = 0, waiting = 0, labelled = 0;
    for (Int depth = 0; depth >= 0;) {  // Every node can be reached from the first.
        spend();
        Node node = path[depth];
        if (!number[node]) number[node] = low[node] = ++discovered, unlabelled[waiting++] = node;
        if (Int move = graph.start[node] + edges_done[node]; move < graph.start[node + 1]) {
            Int child = graph.child(move);
            if (child >= 0 && !number[child]) {
                path[++depth] = Node(child);
                continue;
            }
            if (child >= 0 && !found.label[child] && low[child] < low[node]) low[node] = low[child];
            edges_done[node]++;
            continue;
        }
        depth--;
        while (low[node] == number[node] && !found.label[node]) {
            Node member = found.order[labelled++] = unlabelled[--waiting];
            found.label[member] = number[node];
        }
    }
    release(before);
    return found;
}

// A way out of a component: an ending, or a move to a node that is solved already.
struct Exit {
    Int worth;
    Node steps, node;

    // The most at stake first, and of those the nearest.
    bool is_before(const Exit& other) const {
        if (magnitude(worth) != magnitude(other.worth)) return magnitude(worth) > magnitude(other.worth);
        return steps != other.steps ? steps < other.steps : node < other.node;
    }
};

template <class Value>
struct Retrograde {
    const Explored& graph;
    const Components& components;
    Value* values;  // Of all nodes, and so far 0 for the new ones.
    Node* ranks;
    Int count = graph.count();
    Node* undecided = zeros<Node>(count);  // How many of a node's options have no value yet.
    Int* back_start = zeros<Int>(count + 2);
    Node* back_edge = nullptr;
    Node* queue = allocate<Node>(count);  // The nodes that are settled, but whose parents have not been told.
    Int head = 0, tail = 0;
    Exit* exits = allocate<Exit>(count);
    Int exit_count = 0;

    // `final_of(node)` is its value if it has no move.
    template <class Final>
    void solve(Final final_of) {
        reverse_edges();
        for (Int turn = 0; turn < count; turn++) {
            Int node = components.in_turn(turn);
            add_best_exit(node, final_of(node));
            if (turn + 1 == count || !components.are_together(node, components.in_turn(turn + 1))) settle_component();
        }
    }

  private:
    template <class Visit>
    void each_inner_edge(Visit visit) {
        for (Int node = 0; node < count; node++) {
            spend(graph.start[node + 1] - graph.start[node]);
            for (Int move = graph.start[node]; move < graph.start[node + 1]; move++)
                if (components.are_together(node, graph.child(move))) visit(node, move);
        }
    }

    // By counting sort. Counts go in two places further on, and filling moves each start to its own place.
    void reverse_edges() {
        each_inner_edge([&](Int node, Int move) {
            require(!graph.gain.size || graph.gain[move] == 0);  // A gain on a cycle is left to Python.
            back_start[graph.child(move) + 2]++;
            undecided[node]++;
        });
        for (Int node = 0; node < count; node++) back_start[node + 2] += back_start[node + 1];
        back_edge = allocate<Node>(back_start[count + 1]);
        each_inner_edge([&](Int node, Int move) {
            back_edge[back_start[graph.child(move) + 1]++] = Node(2 * node + graph.keeps_turn(move));
        });
    }

    // All of a node's exits together count as one option.
    void add_best_exit(Int node, Int final) {
        Int first = graph.start[node], last = graph.start[node + 1];
        if (first < last && undecided[node] == last - first) return;
        bool has_exit = first == last;
        Exit best{final, 0, Node(node)};
        for (Int move = first; move < last; move++) {
            if (components.are_together(node, graph.child(move))) continue;
            Int target = graph.base + graph.child(move), steps = ranks[target] + 1;
            Int worth = graph.keeps_turn(move) ? Int(values[target]) : negate(Int(values[target]));
            if (graph.gain.size) worth = add(worth, graph.gain[move]);
            bool is_better_distance = worth > 0 ? steps < best.steps : steps > best.steps;  // Only a winner hurries.
            if (!has_exit || worth > best.worth || (worth == best.worth && is_better_distance))
                best = {worth, Node(steps), Node(node)};
            has_exit = true;
        }
        undecided[node]++;
        if (best.worth != 0) exits[exit_count++] = best;  // One worth 0 is never decided: none can force less.
    }

    // The exits and the queue are in the same order: take from whichever is ahead.
    void settle_component() {
        sort_in_place(exits, exit_count, [](const Exit& one, const Exit& other) { return one.is_before(other); });
        for (Int taken = 0; head < tail || taken < exit_count;) {
            if (taken < exit_count && (head == tail || exits[taken].is_before(from_queue()))) offer(exits[taken++]);
            else tell_parents();
        }
        exit_count = 0;
    }

    Exit from_queue() const {
        Int target = graph.base + queue[head];
        return {values[target], ranks[target] + 1, 0};
    }

    void tell_parents() {
        Exit known = from_queue();
        Node child = queue[head++];
        spend(back_start[child + 1] - back_start[child]);
        for (Int move = back_start[child]; move < back_start[child + 1]; move++)
            offer({back_edge[move] & 1 ? known.worth : negate(known.worth), known.steps, back_edge[move] >> 1});
    }

    // A gain settles a node at once; a loss, when it is the last option left.
    ALWAYS_INLINE void offer(const Exit& option) {
        Int target = graph.base + option.node;
        if (values[target] != 0 || (--undecided[option.node] > 0 && option.worth < 0)) return;
        values[target] = Value(option.worth), ranks[target] = option.steps;
        queue[tail++] = option.node;
    }
};

}  // namespace pp
