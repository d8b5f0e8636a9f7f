// Python's operations that standard C++ lacks. A program gets those that it calls. Each follows an empty line.

#ifdef __linux__
#include <sys/resource.h>
// The usual 8 MB are too few for deep recursion.
int raise_stack_limit() {
    rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    stack.rlim_cur = stack.rlim_max;
    return setrlimit(RLIMIT_STACK, &stack);
}
int stack_status = raise_stack_limit();
#endif

template <class Sequence>
Int len(const Sequence& items) { return items.size(); }

// A negative index counts from the end.
template <class Sequence>
auto& item_at(Sequence&& items, Int index) { return items[index < 0 ? index + len(items) : index]; }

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
    if (exponent < 0) std::abort();
    if (exponent == 0) return 1;
    Int half = checked_power(base, exponent / 2);
    return checked_multiply(checked_multiply(half, half), exponent % 2 ? base : 1);
}

inline Int checked_shift_left(Int n, Int places) { return n == 0 ? 0 : checked_multiply(n, checked_power(2, places)); }

inline Int checked_shift_right(Int n, Int places) { return n >> std::min<Int>(places, 8 * sizeof(Int) - 1); }

inline Int bit_length(Int n) { return n == 0 ? 0 : 1 + bit_length(n / 2); }

inline Int bit_count(Int n) {
    Int count = 0;
    for (n = absolute(n); n; n &= n - 1) count++;
    return count;
}

inline Int power_modulo(Int base, Int exponent, Int modulus) {
    if (exponent < 0) std::abort();
    if (exponent == 0) return mod(1, modulus);
    Int half = power_modulo(base, exponent / 2, modulus);
    return mod(checked_multiply(mod(checked_multiply(half, half), modulus), exponent % 2 ? mod(base, modulus) : 1), modulus);
}

inline double real_mod(double a, double b) {
    double rest = std::fmod(a, b);
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

inline double real_floor_div(double a, double b) { return std::nearbyint((a - real_mod(a, b)) / b); }

inline Int whole_number(double x) {
    if (!(std::fabs(x) < std::pow(2, 8 * sizeof(Int) - 1))) std::abort();
    return x;
}

inline std::string decimal(Int n) {
    if (n < 0) return '-' + decimal(-n);
    return (n > 9 ? decimal(n / 10) : "") + char('0' + n % 10);
}

inline std::string real_text(double x) {
    std::ostringstream text;
    text.precision(x == std::floor(x) ? 0 : 12);
    text << std::fixed << x + 0.0;
    return text.str();
}

inline Int parse_integer(const std::string& text, Int base) {
    Int n = 0, sign = text[0] == '-' ? -1 : 1;
    for (char letter : text.substr(text[0] == '-' || text[0] == '+')) {
        Int digit = letter <= '9' ? letter - '0' : (letter | 32) - 'a' + 10;
        if (digit < (letter <= '9' ? 0 : 10) || digit >= base) std::abort();
        n = checked_add(checked_multiply(n, base), sign * digit);
    }
    return n;
}

inline char ascii_letter(Int code) {
    if (code > 127) std::abort();
    return code;
}

inline Int find_in(const std::string& text, const std::string& part) {
    return text.find(part) == std::string::npos ? -1 : Int(text.find(part));
}

inline std::string joined_by(const std::string& separator, const std::vector<std::string>& pieces) {
    std::string text;
    for (Int at = 0; at < len(pieces); at++) text += at ? separator + pieces[at] : pieces[at];
    return text;
}

template <class Made, class Items>
Made made_from(const Items& items) { return Made(items.begin(), items.end()); }

template <class Made, class Items, class Change>
Made mapped(const Items& items, Change change) {
    Made made;
    for (const auto& item : items) made.push_back(change(item));
    return made;
}

template <class T>
T& as_variable(T&& value) { return value; }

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

template <class Sequence, class Keys>
Sequence sorted_by(const Sequence& items, const Keys& keys, bool is_falling) {
    std::vector<Int> order;
    for (Int at = 0; at < len(items); at++) order.push_back(at);
    std::stable_sort(order.begin(), order.end(), [&](Int a, Int b) {
        return is_falling ? keys[b] < keys[a] : keys[a] < keys[b];
    });
    Sequence result;
    for (Int at : order) result.push_back(items[at]);
    return result;
}

template <class Sequence, class... Sequences>
Sequence concatenated(Sequence items, const Sequences&... more) {
    (items.insert(items.end(), more.begin(), more.end()), ...);
    return items;
}

template <class Sequence>
Sequence repeated(const Sequence& items, Int times) {
    Sequence result;
    while (times-- > 0 && !items.empty()) result.insert(result.end(), items.begin(), items.end());
    return result;
}

// One end of a slice, as an index from least to least + length.
inline Int clipped(Int end, Int length, Int least = 0) {
    return std::clamp(end < 0 ? end + length : end, least, least + length);
}

// Python's items[low:high:step], for a step above 0.
template <class Sequence>
Sequence slice(const Sequence& items, Int low, Int high, Int step = 1) {
    Sequence part;
    low = clipped(low, len(items)), high = clipped(high, len(items));
    if (step == 1 && low < high) return Sequence(items.begin() + low, items.begin() + high);
    for (Int at = low; at < high; at += step) part.push_back(items[at]);
    return part;
}

template <class Sequence>
Sequence stepped_slice(const Sequence& items, std::optional<Int> low, std::optional<Int> high, std::optional<Int> by) {
    Sequence part;
    Int step = by.value_or(1), least = step < 0 ? -1 : 0, most = least + len(items);
    Int at = low ? clipped(*low, len(items), least) : step < 0 ? most : least;
    Int stop = high ? clipped(*high, len(items), least) : step < 0 ? least : most;
    for (; step < 0 ? at > stop : at < stop; at += step) part.push_back(items[at]);
    return part;
}

template <class Sequence, class Others>
void replace_slice(Sequence& items, Int low, Int high, Others others) {
    low = clipped(low, len(items)), high = std::max(low, clipped(high, len(items)));
    items.insert(items.erase(items.begin() + low, items.begin() + high), others.begin(), others.end());
}

template <class Sequence>
auto popped(Sequence&& items, Int index = -1) {
    auto place = (index < 0 ? items.end() : items.begin()) + index;
    auto item = *place;
    items.erase(place);
    return item;
}

template <class Set>
Set set_union(Set members, const Set& more) {
    members.insert(more.begin(), more.end());
    return members;
}

template <class Set>
Set set_difference(Set members, const Set& others) {
    for (const auto& member : others) members.erase(member);
    return members;
}

template <class Set>
Set set_intersection(const Set& members, const Set& others) {
    Set common;
    for (const auto& member : members)
        if (others.count(member)) common.insert(common.end(), member);
    return common;
}

template <class Set>
Set set_symmetric_difference(const Set& a, const Set& b) { return set_union(set_difference(a, b), set_difference(b, a)); }

template <class Set>
bool is_subset(const Set& part, const Set& whole) {
    return std::includes(whole.begin(), whole.end(), part.begin(), part.end());
}

// A list, a set or a map that several variables may stand for.
template <class T>
struct Shared : std::shared_ptr<T> {
    explicit Shared(T value = T()) : std::shared_ptr<T>(std::make_shared<T>(std::move(value))) {}
    bool operator==(const Shared& other) const { return **this == *other; }
    bool operator!=(const Shared& other) const { return **this != *other; }
    bool operator<(const Shared& other) const { return **this < *other; }
    bool operator>(const Shared& other) const { return **this > *other; }
    bool operator<=(const Shared& other) const { return **this <= *other; }
    bool operator>=(const Shared& other) const { return **this >= *other; }
};

// A map that gives its keys in the order in which they were added.
template <class Key, class Value>
struct OrderedMap {
    std::vector<Key> keys;
    std::map<Key, Value> values;
    OrderedMap(std::initializer_list<std::pair<Key, Value>> pairs = {}) {
        for (const auto& [key, value] : pairs) (*this)[key] = value;
    }
    Value& operator[](const Key& key) {
        if (!count(key)) keys.push_back(key);
        return values[key];
    }
    void erase(Key key) {
        if (values.erase(key)) keys.erase(std::find(keys.begin(), keys.end(), key));
    }
    Value& at(const Key& key) { return values.at(key); }
    const Value& at(const Key& key) const { return values.at(key); }
    Int count(const Key& key) const { return values.count(key); }
    Int size() const { return keys.size(); }
    bool empty() const { return keys.empty(); }
    auto begin() const { return keys.begin(); }
    auto end() const { return keys.end(); }
};

// None, a number, a string or a tuple.
struct Any {
    enum Kind { NONE, TRUTH, INTEGER, REAL, TEXT, TUPLE } kind = NONE;
    Int whole = 0;
    double fraction = 0;
    std::string text;
    std::vector<Any> items;
    Any() {}
    explicit Any(bool truth) : kind(TRUTH), whole(truth) {}
    explicit Any(Int n) : kind(INTEGER), whole(n) {}
    explicit Any(double x) : kind(REAL), fraction(x) {}
    explicit Any(std::string letters) : kind(TEXT), text(letters) {}
    explicit Any(std::vector<Any> parts) : kind(TUPLE), items(parts) {}
    bool is_none() const { return kind == NONE; }
    bool is_bool() const { return kind == TRUTH; }
    bool is_int() const { return kind == TRUTH || kind == INTEGER; }
    bool is_float() const { return kind == REAL; }
    bool is_str() const { return kind == TEXT; }
    bool is_tuple() const { return kind == TUPLE; }
    Int integer() const {
        if (!is_int()) std::abort();
        return whole;
    }
    const std::vector<Any>& parts() const {
        if (!is_tuple()) std::abort();
        return items;
    }
    std::string string() const {
        if (is_bool() || is_none()) return is_none() ? "None" : whole ? "True" : "False";
        return is_str() ? text : decimal(integer());
    }
    double real() const { return is_float() ? fraction : integer(); }
    Int size() const { return text.size() + items.size(); }
    bool empty() const { return !whole && !fraction && !size(); }
    int compared(const Any& b) const {
        if (is_int() && b.is_int()) return (whole > b.whole) - (whole < b.whole);
        long double x = whole + (long double)fraction, y = b.whole + (long double)b.fraction;
        if ((is_int() || is_float()) && (b.is_int() || b.is_float())) return (x > y) - (x < y);
        for (size_t at = 0; at < items.size() && at < b.items.size(); at++)
            if (int order = items[at].compared(b.items[at])) return order;
        return kind != b.kind ? kind - b.kind : is_str() ? text.compare(b.text) : int(size() - b.size());
    }
    size_t hash() const {
        size_t total = std::hash<std::string>()(text) ^ std::hash<double>()(whole + fraction) ^ is_tuple();
        for (const Any& item : items) total = (total ^ total >> 29) * 1000003 + item.hash();
        return total;
    }
    bool operator==(const Any& b) const { return compared(b) == 0; }
    bool operator!=(const Any& b) const { return compared(b) != 0; }
    bool operator<(const Any& b) const { return compared(b) < 0; }
    bool operator>(const Any& b) const { return compared(b) > 0; }
    bool operator<=(const Any& b) const { return compared(b) <= 0; }
    bool operator>=(const Any& b) const { return compared(b) >= 0; }
    Any operator-() const { return Any(Int(-1)) * *this; }
    Any operator-(const Any& b) const { return *this + -b; }
    Any operator+(const Any& b) const {
        return is_int() && b.is_int() ? Any(checked_add(whole, b.whole)) : Any(real() + b.real());
    }
    Any operator*(const Any& b) const {
        return is_int() && b.is_int() ? Any(checked_multiply(whole, b.whole)) : Any(real() * b.real());
    }
};

struct Hash {
    static size_t mixed(size_t total, size_t next) { return (total ^ total >> 15) * 1000003 + next; }
    size_t operator()(Int n) const { return n; }
    template <class... Fields>
    size_t operator()(const std::tuple<Fields...>& fields) const {
        size_t total = 0;
        std::apply([&](const auto&... field) { ((total = mixed(total, (*this)(field))), ...); }, fields);
        return total;
    }
    template <class Items, class = typename Items::iterator>
    size_t operator()(const Items& items) const {
        size_t total = 1;
        for (const auto& item : items) total = mixed(total, (*this)(item));
        return total;
    }
    template <class T>
    size_t operator()(const std::optional<T>& item) const { return item ? 1 + (*this)(*item) : 0; }
    template <class T>
    auto operator()(const T& any) const -> decltype(any.hash()) { return any.hash(); }
};

inline bool read_truth() {
    std::string word;
    std::cin >> word;
    return word[0] == '1' || word[0] == 't' || word[0] == 'T';
}

// Whether the input ends, or goes on with these words. They are left to be read.
inline bool comes_next(std::initializer_list<const char*> words) {
    static std::stringstream input;
    if (std::cin.rdbuf() != input.rdbuf()) input << std::cin.rdbuf(), std::cin.rdbuf(input.rdbuf());
    if (!(std::cin >> std::ws).good()) return true;
    auto place = std::cin.tellg();
    std::string word;
    bool is_next = true;
    for (const char* wanted : words) is_next = is_next && std::cin >> word && word == wanted;
    std::cin.clear(), std::cin.seekg(place);
    return is_next;
}

// Streams cannot write 128 bits by themselves.
inline std::ostream& operator<<(std::ostream& out, Int n) { return out << decimal(n); }

inline std::istream& operator>>(std::istream& in, Int& n) {
    std::string word;
    in >> word;
    n = 0;
    for (char letter : word)
        if ('0' <= letter && letter <= '9') n = 10 * n + (word[0] == '-' ? '0' - letter : letter - '0');
    return in;
}
