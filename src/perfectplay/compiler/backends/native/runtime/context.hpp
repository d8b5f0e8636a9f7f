// What running code needs around it: memory, a way out, and fuel that makes it look up now and then.
//
// No type here or in the other headers has a destructor, as `stop` leaves by longjmp. None uses the C++ library,
// whose headers take longer to compile than all the rest. So does <math.h>.
#pragma once

#include <setjmp.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// Without a frame, longjmp on 64-bit Windows only restores the registers. Unwinding through SEH is known to crash.
#if defined(__MINGW32__) && defined(__x86_64__)
#undef setjmp
#define setjmp(buffer) _setjmp(buffer, NULL)
#endif

#define ALWAYS_INLINE __attribute__((always_inline)) inline
#define RARELY_CALLED __attribute__((noinline, cold))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#ifdef _WIN32
#define EXPORTED extern "C" __declspec(dllexport)
#else
#define EXPORTED extern "C" __attribute__((visibility("default")))
#endif

namespace pp {

using Int = int64_t;
using Bits = uint64_t;

enum Status { DONE, FAULT, CYCLE, INTERRUPTED, OUT_OF_POSITIONS, OUT_OF_WORK, OUT_OF_MEMORY };

constexpr Int FUEL_BETWEEN_POLLS = 1 << 21;
constexpr Int SPECULATION_FUEL = 256;
constexpr Int BYTES_WORTH_ASKING = 1 << 24;
constexpr Int LARGEST_CHUNK = 1 << 22;
constexpr Int STACK_BYTES = 400 << 10;  // Less than the smallest stack that Python gives a thread.

#ifdef SANITIZED
constexpr bool CHUNKS_ARE_SHARED = false;  // So that the sanitizer sees where each value ends, and when.
#else
constexpr bool CHUNKS_ARE_SHARED = true;
#endif

// Shared with the caller, who may read it from another thread.
struct Control {
    Int positions, most_positions;
    Int work, most_work;
    Int wanted_bytes, may_go_on;
    void (*poll)();  // Sets `may_go_on`, unless it is time to stop or the wanted bytes are too many.
    const Int* output;
    Int output_size;
    Int sample_count, sample_gap;
    uint8_t* hits;  // A byte for each outcome of the probes, where the rules have any.
};

struct Chunk {
    Chunk* next;
    Int size;
};

// Values are made at the top of an arena. A copy of it is a mark: `release` drops all that was made since.
struct Arena {
    char* top;
    char* end;
    Chunk* chunk;
};

// The first pairs of small numbers to go into any set are each given a bit.
struct PairBits {
    static constexpr Int SIDE = 64;
    uint8_t bit_plus_one[SIDE][SIDE];
    int8_t pair[64][2];
    int count;
};

struct Context {
    Arena arena;
    Int fuel, fuel_given;
    void* given;
    Control* control;
    Arena lasting;  // For constants and caches.
    bool are_arenas_swapped;
    bool is_speculating, has_misspeculated;
    Chunk first_chunks[2];
    char* stack_base;
    Int more_stack;  // The bytes beyond STACK_BYTES that this thread is known to have.
    jmp_buf way_out;
    Status status;
    PairBits pairs;
};

static thread_local Context* threads_context;

// It is the same throughout an attempt. Saying so spares a call to the loader at each use.
__attribute__((const, noinline)) static Context* context() { return threads_context; }

[[noreturn]] RARELY_CALLED inline void stop(Status status) {
    context()->status = status;
    longjmp(context()->way_out, 1);
}

// Python would raise here, or use an integer past 64 bits. It takes over.
template <class Result = void>
[[noreturn]] ALWAYS_INLINE Result fail() { stop(FAULT); }

ALWAYS_INLINE void require(bool holds) {
    if (UNLIKELY(!holds)) fail();
}

ALWAYS_INLINE bool cover(Int first_outcome, bool holds) { return context()->control->hits[first_outcome + holds] = 1, holds; }

inline void poll_caller(Int wanted_bytes) {
    Control& control = *context()->control;
    if (!control.poll) return;
    control.wanted_bytes = wanted_bytes;
    control.may_go_on = 0;
    control.poll();
    if (!control.may_go_on) stop(INTERRUPTED);
}

inline void count_work() {
    Control& control = *context()->control;
    control.work += context()->fuel_given - context()->fuel;
    Int left = control.most_work - control.work;
    context()->fuel = context()->fuel_given = left < FUEL_BETWEEN_POLLS ? left : FUEL_BETWEEN_POLLS;
}

RARELY_CALLED inline void refuel() {
    require(!context()->is_speculating);
    count_work();
    if (context()->fuel < 0) stop(OUT_OF_WORK);
    poll_caller(0);
}

ALWAYS_INLINE void spend(Int steps = 1) {
    if (UNLIKELY((context()->fuel -= steps) < 0)) refuel();
}

ALWAYS_INLINE void require_stack() {
    require(context()->stack_base - (char*)__builtin_frame_address(0) < STACK_BYTES + context()->more_stack);
}

ALWAYS_INLINE void recurse() { require_stack(), spend(); }

inline void ask_for(Int bytes) {
    if (bytes >= BYTES_WORTH_ASKING) poll_caller(bytes);
}

inline void* granted(void* memory) {
    if (!memory) stop(OUT_OF_MEMORY);
    return memory;
}

inline void free_chunks_after(Chunk* last) {
    while (Chunk* chunk = last->next) {
        last->next = chunk->next;
        free(chunk);
    }
}

RARELY_CALLED inline void next_chunk(Int bytes) {
    Arena& arena = context()->arena;
    Chunk* chunk = arena.chunk->next;
    if (!chunk || chunk->size < bytes) {
        Int size = 2 * arena.chunk->size + 1024;
        if (size > LARGEST_CHUNK) size = LARGEST_CHUNK;
        if (size < bytes || !CHUNKS_ARE_SHARED) size = bytes;
        free_chunks_after(arena.chunk);
        ask_for(size);
        chunk = (Chunk*)granted(malloc(sizeof(Chunk) + size));
        *chunk = {nullptr, size};
        arena.chunk->next = chunk;
    }
    arena = {(char*)(chunk + 1), (char*)(chunk + 1) + chunk->size, chunk};
}

template <class T>
ALWAYS_INLINE T* allocate(Int count) {
    require(Bits(count) < Bits(1) << 40);
    Arena& arena = context()->arena;
    Int bytes = (count * Int(sizeof(T)) + 7) & -8;
    if (UNLIKELY(arena.end - arena.top < bytes)) next_chunk(bytes);
    T* place = (T*)arena.top;
    arena.top += bytes;
    return place;
}

template <class T>
ALWAYS_INLINE T* boxed(const T& value) {
    T* place = allocate<T>(1);
    *place = value;
    return place;
}

ALWAYS_INLINE Arena mark() { return context()->arena; }

ALWAYS_INLINE void release(const Arena& marked) {
    if (!CHUNKS_ARE_SHARED) free_chunks_after(marked.chunk);
    context()->arena = marked;
}

// Runs code that search may never need. If that fails or takes long, the attempt stops with `is_speculating` set.
template <class Work>
ALWAYS_INLINE void speculate(Work work) {
    Context& own = *context();
    if (own.has_misspeculated) return;
    Int fuel = own.fuel;
    Arena before = mark();
    own.fuel = SPECULATION_FUEL, own.is_speculating = true;
    work();
    own.fuel = fuel, own.is_speculating = false;
    release(before);
}

inline void swap_arenas() {
    Arena other = context()->lasting;
    context()->lasting = context()->arena;
    context()->arena = other;
    context()->are_arenas_swapped = !context()->are_arenas_swapped;
}

inline Arena empty_arena(Chunk* first) { return {(char*)(first + 1), (char*)(first + 1), first}; }

// `own` starts as zeros.
inline void open_context(Context* own, Control* control) {
    own->control = control;
    own->arena = empty_arena(&own->first_chunks[0]);
    own->lasting = empty_arena(&own->first_chunks[1]);
}

inline void close_context(Context* own) {
    for (Chunk& first : own->first_chunks) free_chunks_after(&first);
}

template <class Work, class Tidy>
__attribute__((noinline)) Status attempt_here(Work work, Tidy tidy) {
    Context* own = context();
    own->stack_base = (char*)__builtin_frame_address(0);
    own->fuel = own->fuel_given = 0;
    count_work();
    own->status = DONE;
    if (!setjmp(own->way_out)) [&]() __attribute__((noinline)) { work(); }();  // Apart, as setjmp hinders optimising.
    if (context()->are_arenas_swapped) swap_arenas();
    if (context()->status != DONE) tidy();
    release(empty_arena(&context()->first_chunks[0]));
    count_work();
    return context()->status;
}

// Does the work in this context, and drops the values that it made. If it is stopped, `tidy` still sees them.
template <class Work, class Tidy>
Status attempt(Context* own, Work work, Tidy tidy) {
    *(Context* volatile*)&threads_context = own;  // Volatile, as a compiler takes it that `context` reads nothing.
    return attempt_here(work, tidy);
}

// An array outside the arenas. It starts as zeros, and its owner calls `drop`.
template <class T>
struct Vector {
    T* items;
    Int size, capacity;

    T& operator[](Int at) const { return items[at]; }
    T& last() const { return items[size - 1]; }

    ALWAYS_INLINE T& grow() {
        if (UNLIKELY(size == capacity)) reserve(size + 1);
        return items[size++];
    }

    ALWAYS_INLINE void push(T item) { grow() = item; }

    void pad_to(Int count) {
        if (count > capacity) reserve(count);
        if (count > size) memset((void*)(items + size), 0, (count - size) * sizeof(T));
        size = count;
    }

    RARELY_CALLED void reserve(Int count) {
        Int larger = capacity + capacity / 2 + 8;
        if (larger < count) larger = count;
        ask_for((larger - capacity) * sizeof(T));
        items = (T*)granted(realloc((void*)items, larger * sizeof(T)));
        capacity = larger;
    }

    void drop() {
        free((void*)items);
        *this = {};
    }
};

}  // namespace pp
