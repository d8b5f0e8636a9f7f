// What C programs need beside their own functions. A program gets those that it uses. Each follows an empty line.

// What is stored before the first item of a list or a string.
struct Header {
    _Alignas(16) long long length, room, width;
};

#define HEADER(list) ((struct Header*)(list) - 1)

static long long len(const void* list) { return HEADER(list)->length; }

// A list of the given items, or else of zeros. One more zero ends a string.
static void* new_list(long long width, long long length, const void* items) {
    struct Header* header = calloc(1, sizeof *header + width * (length + 1));
    if (!header) abort();
    header->length = header->room = length;
    header->width = width;
    if (items) memcpy(header + 1, items, width * length);
    return header + 1;
}

static void* copied(const void* list) { return new_list(HEADER(list)->width, len(list), list); }

// The list with one more place at its end. It may have moved.
static void* longer(void* list) {
    struct Header* header = HEADER(list);
    if (header->length == header->room) {
        header->room = 2 * header->room + 1;
        if (!(header = realloc(header, sizeof *header + header->width * header->room))) abort();
    }
    header->length++;
    return header + 1;
}

#define APPEND(Item, list, ...) \
    do { Item appended_ = __VA_ARGS__; list = longer(list); list[len(list) - 1] = appended_; } while (0)

static void release(void* table, int depth) {
    if (!table) return;
    for (long long at = 0; depth > 1 && at < len(table); at++) release(((void**)table)[at], depth - 1);
    free(HEADER(table));
}

static int compare_integers(const void* a, const void* b) {
    return (*(const Int*)a > *(const Int*)b) - (*(const Int*)a < *(const Int*)b);
}

static Int* sorted(const Int* items) {
    Int* rising = copied(items);
    qsort(rising, len(rising), sizeof(Int), compare_integers);
    return rising;
}

static Int* from_ints(const int* items, int length) {
    Int* list = new_list(sizeof(Int), length, NULL);
    for (int at = 0; at < length; at++) list[at] = items[at];
    return list;
}

static Int* from_longs(const long long* items, int length) {
    Int* list = new_list(sizeof(Int), length, NULL);
    for (int at = 0; at < length; at++) list[at] = items[at];
    return list;
}

static char* new_text(const char* letters) { return new_list(1, strlen(letters), letters); }

// Each is made only once, as no string is ever changed.
static char* letter_as_text(char letter) {
    static char* made[256];
    unsigned char at = letter;
    return made[at] ? made[at] : (made[at] = new_list(1, 1, &letter));
}

static int find_text(const char* text, const char* part) {
    const char* found = strstr(text, part);
    return found ? found - text : -1;
}

static char* joined_texts(const char* first, const char* second) {
    return strcat(strcpy(new_list(1, strlen(first) + strlen(second), NULL), first), second);
}

static char* joined_by(const char* separator, char** pieces) {
    long long gap = strlen(separator), length = len(pieces) ? -gap : 0;
    for (long long at = 0; at < len(pieces); at++) length += gap + len(pieces[at]);
    char *text = new_list(1, length, NULL), *end = text;
    for (long long at = 0; at < len(pieces); at++) {
        if (at) end += strlen(strcpy(end, separator));
        end += strlen(strcpy(end, pieces[at]));
    }
    return text;
}

static char* decimal(Int n) {
    char digits[48] = "", *first = digits + 47;
    for (Int rest = n; rest || first == digits + 47; rest /= 10) *--first = '0' + (rest < 0 ? -(rest % 10) : rest % 10);
    if (n < 0) *--first = '-';
    return new_text(first);
}

static char* real_text(double x) {
    char digits[400];
    snprintf(digits, sizeof digits, x == floor(x) ? "%.0f" : "%.12f", x + 0.0);
    return new_text(digits);
}

// The input that is still to be read.
static char* INPUT = NULL;

static void read_input(void) {
    size_t length = 0, room = 1 << 15;
    do {
        if (!(INPUT = realloc(INPUT, room *= 2))) abort();
        length += fread(INPUT + length, 1, room - length, stdin);
    } while (length == room);
    INPUT[length] = 0;
}

// Passes over the next word, and returns where it begins.
static char* skip_word(void) {
    char* start = INPUT += strspn(INPUT, " \t\r\n");
    while ((unsigned char)*INPUT > ' ') INPUT++;
    return start;
}

static Int next_number(void) {
    char* start = skip_word();
    Int n = 0;
    for (char* at = start + (*start == '-' || *start == '+'); at < INPUT; at++) n = 10 * n + (*at - '0');
    return *start == '-' ? -n : n;
}

static char* next_word(void) {
    char* start = skip_word();
    return new_list(1, INPUT - start, start);
}

// The letters may stand in one word or in several.
static char* next_letters(long long count) {
    char* letters = new_list(1, count, NULL);
    for (long long at = 0; at < count && *INPUT; INPUT++)
        if ((unsigned char)*INPUT > ' ') letters[at++] = *INPUT;
    return letters;
}

// The next words, which are left to be read.
static char* words_ahead(int count) {
    char *start = INPUT, *words = next_word();
    while (--count > 0) words = joined_texts(joined_texts(words, " "), next_word());
    INPUT = start;
    return words;
}

#ifdef __linux__
#include <sys/resource.h>
// The usual 8 MB are too few for deep recursion.
static void raise_stack_limit(void) {
    struct rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    stack.rlim_cur = stack.rlim_max;
    setrlimit(RLIMIT_STACK, &stack);
}
#else
static void raise_stack_limit(void) {}
#endif
