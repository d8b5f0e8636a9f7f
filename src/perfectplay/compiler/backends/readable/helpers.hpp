// Python's operations that standard C++ lacks. A program gets those that it calls. Each follows an empty line.

template <class Sequence>
Int len(const Sequence& items) { return items.size(); }

// A negative index counts from the end.
template <class Sequence>
auto& item_at(Sequence& items, Int index) { return items[index < 0 ? index + len(items) : index]; }

// Rounded down, also where it is negative.
inline Int floor_div(Int a, Int b) { return a / b - (a % b != 0 && (a < 0) != (b < 0)); }

// With the sign of b.
inline Int mod(Int a, Int b) { return a - floor_div(a, b) * b; }

inline Int absolute(Int n) { return n < 0 ? -n : n; }

inline Int common_divisor(Int a, Int b) { return b == 0 ? absolute(a) : common_divisor(b, a % b); }

inline Int integer_root(Int n) {
    Int root = std::sqrt((long double)n);
    while (root * root > n) root--;
    while (n - root * root > 2 * root) root++;
    return root;
}

inline Int power(Int base, Int exponent) {
    if (exponent == 0) return 1;
    Int half = power(base, exponent / 2);
    return half * half * (exponent % 2 ? base : 1);
}

inline Int checked_add(Int a, Int b) {
    if (__builtin_add_overflow(a, b, &a)) std::abort();
    return a;
}

inline Int checked_subtract(Int a, Int b) {
    if (__builtin_sub_overflow(a, b, &a)) std::abort();
    return a;
}

inline Int checked_multiply(Int a, Int b) {
    if (__builtin_mul_overflow(a, b, &a)) std::abort();
    return a;
}

inline Int checked_power(Int base, Int exponent) {
    if (exponent == 0) return 1;
    Int half = checked_power(base, exponent / 2);
    return checked_multiply(checked_multiply(half, half), exponent % 2 ? base : 1);
}

inline Int checked_shift_left(Int n, Int places) { return n == 0 ? 0 : checked_multiply(n, checked_power(2, places)); }

inline Int checked_shift_right(Int n, Int places) { return n >> std::min<Int>(places, 8 * sizeof(Int) - 1); }

inline Int bit_length(Int n) { return n == 0 ? 0 : 1 + bit_length(n / 2); }

inline Int bit_count(Int n) { return n == 0 ? 0 : (n % 2 != 0) + bit_count(n / 2); }

template <class Sequence, class Item>
Int count_of(const Sequence& items, const Item& wanted) { return std::count(items.begin(), items.end(), wanted); }

template <class Sequence, class Item>
Int index_of(const Sequence& items, const Item& wanted) {
    return std::find(items.begin(), items.end(), wanted) - items.begin();
}

template <class Sequence, class Item>
bool contains(const Sequence& items, const Item& wanted) { return index_of(items, wanted) < len(items); }

template <class Sequence>
Sequence sorted(Sequence items) {
    std::sort(items.begin(), items.end());
    return items;
}

template <class Sequence>
Sequence reversed(Sequence items) {
    std::reverse(items.begin(), items.end());
    return items;
}

template <class Sequence>
Sequence concatenated(Sequence items, const Sequence& more) {
    items.insert(items.end(), more.begin(), more.end());
    return items;
}

// Python's items[low:high:step], for a step above 0.
template <class Sequence>
Sequence slice(const Sequence& items, Int low, Int high, Int step = 1) {
    Sequence part;
    if (low < 0) low = std::max<Int>(low + len(items), 0);
    high = high < 0 ? high + len(items) : std::min(high, len(items));
    for (Int at = low; at < high; at += step) part.push_back(items[at]);
    return part;
}

template <class Sequence>
auto popped(Sequence& items) {
    auto last = items.back();
    items.pop_back();
    return last;
}

// Streams cannot write 128 bits by themselves.
inline std::ostream& operator<<(std::ostream& out, Int n) {
    if (n < 0) return out << '-' << -n;
    if (n > 9) out << n / 10;
    return out << char('0' + n % 10);
}

inline std::istream& operator>>(std::istream& in, Int& n) {
    std::string word;
    in >> word;
    n = 0;
    for (char letter : word)
        if ('0' <= letter && letter <= '9') n = 10 * n + (word[0] == '-' ? '0' - letter : letter - '0');
    return in;
}
