// The two steps of reading a large file that NumPy is slow at. `scanner.py` calls them.
// It includes nothing, so that it compiles in a moment.

#ifdef _WIN32
#define EXPORTED extern "C" __declspec(dllexport)
#else
#define EXPORTED extern "C" __attribute__((visibility("default")))
#endif

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the first digit is the lowest byte of a word");

using Int = long long;
using Bits = unsigned long long;

constexpr Bits EACH_BYTE = 0x0101010101010101;
constexpr Int LARGEST = 0x7FFFFFFF;

// Each byte is a digit's value. Neighbours are joined into pairs, fours, and the whole.
static inline Int number_in(Bits digits) {
    digits = (digits * 10 + (digits >> 8)) & 0x00FF00FF00FF00FF;
    digits = (digits * 100 + (digits >> 16)) & 0x0000FFFF0000FFFF;
    return Int((digits * 10000 + (digits >> 32)) & 0xFFFFFFFF);
}

// Returns how many there are, or -1 unless the text is digits, spaces and line ends, and each number fits 31 bits.
EXPORTED Int read_numbers(const char* next, Int size, int* numbers) {
    Int count = 0;
    for (const char* end = next + size; next < end; next++) {
        const char* first = next;
        Int number = 0;
        if (end - next >= 8) {
            Bits word;
            __builtin_memcpy(&word, next, 8);
            word ^= '0' * EACH_BYTE;
            Bits others = (word | (word + (0x80 - 10) * EACH_BYTE)) & 0x80 * EACH_BYTE;  // Right up to the first.
            int length = others ? __builtin_ctzll(others) / 8 : 8;
            if (length) number = number_in(word << 8 * (8 - length));
            next += length;
        }
        for (; next < end && *next >= '0' && *next <= '9'; next++)
            if ((number = 10 * number + *next - '0') > LARGEST) return -1;
        if (next < end && *next != ' ' && *next != '\n') return -1;
        if (next > first) numbers[count++] = int(number);
    }
    return count;
}

// Each case is `fixed` numbers and a list, whose length stands at `offset`. Returns the count of `bounds`.
EXPORTED Int case_bounds(const int* numbers, Int size, Int offset, Int fixed, Int* bounds) {
    Int count = 0;
    for (Int start = 0; start <= size; start += fixed + numbers[start + offset]) {
        bounds[count++] = start;
        if (start + offset >= size) break;
    }
    return count;
}
