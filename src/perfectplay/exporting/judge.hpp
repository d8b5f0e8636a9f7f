// What a whole program needs beside its formula, or its rules and their `Chosen` method of search.
#pragma once

#include <string>
#include <vector>

#include "turn.hpp"

namespace pp {

// From the types that main reads to those of the rules.

inline void copy_in(Int& value, long long number) { value = number; }
inline void copy_in(bool& value, long long number) { value = number != 0; }
inline void copy_in(Letter& value, char letter) { value = letter; }

template <class T, class Sequence>
void copy_in(Seq<T>& whole, const Sequence& items) {
    T* copied = allocate<T>(items.size());
    for (size_t at = 0; at < items.size(); at++) copy_in(copied[at], items[at]);
    whole = {copied, Int(items.size())};
}

template <class... Fields, class Sequence>
void copy_in(Record<Fields...>& record, const Sequence& items) {
    size_t at = 0;
    (copy_in(static_cast<Fields&>(record).value, items[at++]), ...);
}

template <class T, class Given>
T copied_in(const Given& given) {
    T value{};
    copy_in(value, given);
    return value;
}

// A slice of the first state is known by how much is cut from each end, which is quicker than by its items.
template <class T>
ALWAYS_INLINE auto as_ends(const Seq<T>& part, const Seq<T>& whole) {
    using Key = Record<Field<0, Seq<T>>, Field<1, Int>, Field<2, Int>>;
    Bits before = part.size ? (uintptr_t(part.items) - uintptr_t(whole.items)) / sizeof(T) : whole.size;
    if (before > Bits(whole.size) || Int(before) + part.size > whole.size) return Key{{part}, {0}, {0}};
    return Key{{{}}, {Int(before)}, {whole.size - Int(before) - part.size}};
}

// Hands `take` each move, and what it is worth to its maker, until that returns false.
template <class Rules, class Chosen, class Take>
void weigh_moves(Chosen& method, const Position<Rules>& position, Take take) {
    Turn<Rules>::at(position).resume([&](const auto& move) {
        Int value = method.worth(position.after(move)).value;
        return take(move, add(move.gain, move.again ? value : negate(value)));
    });
}

template <class Rules, class Chosen>
Int winning_moves(Chosen& method, const Position<Rules>& position) {
    Int count = 0;
    if (position.outcome().is_there) return 0;
    weigh_moves(method, position, [&](const auto&, Int value) { return count += value > 0, true; });
    return count;
}

struct Points {
    Int first, second;
};

// What each player scores in a best game.
template <class Rules, class Chosen>
Points own_points(Chosen& method, Position<Rules> position) {
    Points points{};
    for (bool has_moved = true; has_moved;) {
        position = position.bounded();
        Int& own = position.player == 1 ? points.first : points.second;
        Int best = method.worth(position).value;
        Position<Rules> next = position;
        has_moved = false;
        if (position.outcome().is_there) return own = add(own, best), points;
        weigh_moves(method, position, [&](const auto& move, Int value) {
            if (value == best) own = add(own, move.gain), next = position.after(move), has_moved = true;
            return value != best;
        });
        position = next;
    }
    return points;
}

// An answer of the rules' own, as the judge writes it. `words` are those for P1, P2 and a draw.

using Spellings = const char* const[3];

inline std::string spelt(Int number, Spellings) { return std::to_string(number); }
inline std::string spelt(bool is_won, Spellings words) { return words[is_won ? 0 : 1]; }

inline std::string spelt(Str text, Spellings words) {
    std::string plain;
    for (Letter letter : text) require(letter < 128), plain += char(letter);
    return plain == "P1" ? words[0] : plain == "P2" ? words[1] : plain == "draw" ? words[2] : plain;
}

inline std::string spelt(const Any& value, Spellings words) {
    return value.kind == Kind::STR ? spelt(value.text, words) : spelt(integer_in(value), words);
}

template <class T>
std::string spelt(const Seq<T>& parts, Spellings words) {
    std::string line;
    for (Int at = 0; at < parts.size; at++) line += (at ? " " : "") + spelt(parts.items[at], words);
    return line;
}

template <class T>
std::string spelt(List<T> parts, Spellings words) { return spelt(view(parts), words); }

template <class... Fields>
std::string spelt(const Record<Fields...>& parts, Spellings words) {
    return (std::string() + ... + (" " + spelt(field_of<Fields>(parts), words))).erase(0, 1);
}

// Where the rules would raise, pass 64 bits or go round unforeseen, the program stops: it never gives another answer.
template <class Work, class Tidy>
void run_or_stop(Work work, Tidy tidy) {
    static Control control{0, INT64_MAX, 0, INT64_MAX, 0, 0, nullptr, nullptr, 0, 0, INT64_MAX};
    static Context own;
    if (!own.control) open_context(&own, &control);
    Status status;
    do {
        own.has_misspeculated |= own.is_speculating;
        own.is_speculating = false;
        status = attempt(&own, work, tidy);
    } while (status == FAULT && own.is_speculating);
    if (status != DONE) abort();
}

}  // namespace pp
