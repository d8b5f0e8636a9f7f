// Whole programs, which read the cases of a file and write their answers. `search/tables/program.py` runs them.
//
// The reader takes only what is plainly right. At anything else it fails, and Python reads that case.
#pragma once

#include "words.hpp"

namespace pp {

constexpr int MOST_SUMS = 8;
constexpr Int MOST_KEPT_BYTES = 64 << 20;  // What finished cases may leave in the arena before the run ends.

// Shared with the caller. The counts are those at the end of the last answered case that ends a line.
struct Run {
    const char* text;  // Whole lines, and then a null.
    Int size, by_lines, most_cases, more_stack;
    Int cases, bytes, lines, sums[MOST_SUMS];
    Int has_run_dry;
};

struct Reading {
    Context own;  // It comes first, so that `context` leads here.
    Run* run;
    const char* next;
    Int cases, lines, sums[MOST_SUMS];
    Words answers;
    Chunk* weighed;
    Int first_bytes;
};

ALWAYS_INLINE Reading& reading() { return *(Reading*)context(); }
ALWAYS_INLINE bool is_digit(char sign) { return uint8_t(sign - '0') < 10; }

ALWAYS_INLINE const char* after_spaces(Reading& own, const char* next, bool passes_lines) {
    for (; *next == ' ' || *next == '\t' || (*next == '\n' && passes_lines); next++) own.lines += *next == '\n';
    return next;
}

[[noreturn]] RARELY_CALLED inline void fail_at(const char* place) {
    reading().run->has_run_dry = place == reading().run->text + reading().run->size;
    fail();
}

// A number as Python would write it, which fits 64 bits.
ALWAYS_INLINE Int number_at(Reading& own, const char*& next, bool by_lines) {
    const char* sign = after_spaces(own, next, !by_lines);
    const char* first = sign + (*sign == '-');
    Bits number = 0;
    for (next = first; is_digit(*next); next++) number = 10 * number + (*next - '0');
    bool is_plain = Bits(next - first - 1) < 19 && number <= Bits(INT64_MAX) && (*first != '0' || next == sign + 1);
    bool ends = *next == ' ' || *next == '\n' || *next == '\t' || (by_lines && (*next == ',' || *next == ']'));
    if (UNLIKELY(!is_plain || !ends)) fail_at(next);
    return first == sign ? Int(number) : -Int(number);
}

inline Int next_number() {
    Reading& own = reading();
    const char* next = own.next;
    Int number = number_at(own, next, own.run->by_lines);
    return own.next = next, number;
}

inline Seq<Int> next_numbers(Int count) {
    Reading& own = reading();
    const char *next = own.next, *end = own.run->text + own.run->size;
    require(count >= 0);
    if (count > (end - next) / 2) fail_at(end);
    Seq<Int> numbers = tabulated<Int>(count, [&](Int) { return number_at(own, next, false); });
    return own.next = next, numbers;
}

// A token of visible ASCII.
inline Str next_word() {
    Reading& own = reading();
    const char* first = after_spaces(own, own.next, !own.run->by_lines);
    const char* next = first;
    while (uint8_t(*next - '!') <= '~' - '!') next++;
    if (next == first || (*next != ' ' && *next != '\n' && *next != '\t')) fail_at(next);
    return own.next = next, tabulated<Letter>(next - first, [&](Int at) { return Letter(first[at]); });
}

inline bool has_number() {
    const char* next = reading().next = after_spaces(reading(), reading().next, false);
    return is_digit(*next) || *next == '-';
}

// Whether this text comes next on the line. It is then passed over.
inline bool takes(const Str& text) {
    Reading& own = reading();
    const char* next = after_spaces(own, own.next, false);
    for (Letter one : text)
        if (Letter(uint8_t(*next++)) != one) return false;
    return own.next = next, own.lines += next[-1] == '\n', true;
}

inline None add_to_sum(Int which, Int amount) {
    reading().sums[which] = add(reading().sums[which], amount);
    return {};
}

// A table is made anew for each case, and the old one stays in the arena. A new run starts with an empty one.
inline bool has_kept_too_much(Reading& own) {
    if (own.weighed == own.own.arena.chunk) return false;
    Int bytes = 0;
    for (Chunk* chunk = own.own.first_chunks; chunk != own.own.arena.chunk; chunk = chunk->next) bytes += chunk->next->size;
    if (!own.cases) own.first_bytes = bytes;
    own.weighed = own.own.arena.chunk;
    return bytes > 2 * own.first_bytes + MOST_KEPT_BYTES;
}

inline bool has_input() {
    Reading& own = reading();
    own.next = after_spaces(own, own.next, true);
    bool is_at_the_end = own.next == own.run->text + own.run->size;
    own.run->has_run_dry = is_at_the_end;
    return !is_at_the_end && own.cases < *(volatile Int*)&own.run->most_cases && !has_kept_too_much(own);
}

template <class Answer>
ALWAYS_INLINE void write_answer(const Answer& answer) {
    Reading& own = reading();
    Run& run = *own.run;
    own.answers.put(answer);
    own.cases++;
    const char* next = run.by_lines ? own.next : after_spaces(own, own.next, false);
    if (*next != '\n' && run.size && !run.by_lines) return;  // Python judges a line as a whole, so it gets all or none.
    run.cases = own.cases, run.bytes = next - run.text, run.lines = own.lines;
    memcpy(run.sums, own.sums, sizeof own.sums);
    own.own.control->output_size = own.answers.size;
}

template <class Work>
ALWAYS_INLINE auto releasing(Work work) {
    Arena before = mark();
    auto result = work();
    release(before);
    return result;
}

static void whole_program(WordReader arguments);

// The answers stay in `control` until `drop_answers`.
EXPORTED int run_program(Control* control, Run* run, const Int* arguments) {
    Reading* own = (Reading*)calloc(1, sizeof(Reading));
    if (!own) return OUT_OF_MEMORY;
    open_context(&own->own, control);
    own->run = run, own->next = run->text, own->own.more_stack = run->more_stack;
    Status status = attempt(&own->own, [&] { whole_program({arguments}); }, [] {});
    control->output = own->answers.items;
    close_context(&own->own);
    free(own);
    return status;
}

EXPORTED void drop_answers(Control* control) { free((void*)control->output); }

}  // namespace pp
