// Read as text by helpers.py, and printed into formulas. One helper a paragraph, each after those it calls.

Int mod(Int a, Int b) { return (a % b + b) % b; }

Int floor_div(Int a, Int b) { return (a - mod(a, b)) / b; }

Int ceil_div(Int a, Int b) { return -floor_div(-a, b); }

Int gap(Int a, Int b) { return a < b ? b - a : a - b; }

Int gcd128(Int a, Int b) { return b ? gcd128(b, a % b) : gap(a, 0); }

Int root(Int n) {
    Int low = 0;
    for (Int bit = Int(1) << 63; bit; bit >>= 1)
        if (low + bit <= n / (low + bit)) low += bit;
    return low;
}

Int golden(Int n) { return n > 0 ? (n + root(5 * n * n)) / 2 : 0; }

Int twos(Int n) { return n && n % 2 == 0 ? 1 + twos(n / 2) : 0; }

Int odd_part(Int n) { return n ? n / (n & -n) : 0; }

Int ones(Int n) { return n ? (n % 2 != 0) + ones(n / 2) : 0; }

Int bits(Int n) { return n ? 1 + bits(n / 2) : 0; }

Int triangle(Int n) { return n * (n + 1) / 2; }

Int triangle_root(Int n) {
    Int k = root(2 * n);
    return n > 0 && triangle(k) > n ? k - 1 : k;
}

Int digit_sum(Int n) { return n ? gap(n % 10, 0) + digit_sum(n / 10) : 0; }

Int leading_digit(Int n, Int base) { return n >= base ? leading_digit(n / base, base) : n; }

bool is_power_of_two(Int n) { return n > 0 && (n & (n - 1)) == 0; }

bool is_square(Int n) { return root(n) * root(n) == n; }

bool is_fibonacci(Int n) {
    Int a = 0;
    for (Int b = 1; a < n; a = b - a) b += a;
    return a == n;
}

Int times_mod(Int a, Int b, Int m) {
    if (m >> 63 == 0) return a * b % m;
    return b ? (times_mod(2 * a % m, b / 2, m) + b % 2 * a) % m : 0;
}

bool is_prime(Int n) {
    if (n < 2) return false;
    for (int p : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) {
        if (n % p == 0) return n == p;
        Int x = 1, base = p % n;
        for (Int d = odd_part(n - 1); d; d /= 2, base = times_mod(base, base, n))
            if (d % 2) x = times_mod(x, base, n);
        bool passes = x == 1;
        for (Int k = twos(n - 1); k--; x = times_mod(x, x, n)) passes |= x == n - 1;
        if (!passes) return false;
    }
    return true;
}

Int prime_factors(Int n) {
    Int total = 0;
    for (Int p = 2; p * p * p <= n; p += 1 + p % 2)
        for (; n % p == 0; n /= p) total++;
    return total + (n < 2 ? 0 : is_prime(n) ? 1 : 2);
}

template <class S> Int length(const S& s) { return s.size(); }

template <class S> Int count(const S& s, Int wanted) { return std::count(s.begin(), s.end(), wanted); }

bool holds(const List& v, Int wanted) { return count(v, wanted) > 0; }

template <class S> S reversed(const S& s) { return S(s.rbegin(), s.rend()); }

template <class S> S sorted(S s) {
    std::sort(s.begin(), s.end());
    return s;
}

template <class S, class F> List mapped(const S& s, F change) {
    List out;
    for (const auto& item : s) out.push_back(change(item));
    return out;
}

template <class F> List kept(const List& v, F keep) {
    List out;
    for (auto item : v)
        if (keep(item)) out.push_back(item);
    return out;
}

List every_other(const List& v, std::size_t from) {
    List out;
    for (; from < v.size(); from += 2) out.push_back(v[from]);
    return out;
}

List without(const List& v, int front, int back) { return v.empty() ? v : List(v.begin() + front, v.end() - back); }

List distinct(List v) {
    v = sorted(v);
    return List(v.begin(), std::unique(v.begin(), v.end()));
}

Int sum(const List& v) {
    Int total = 0;
    for (auto item : v) total += item;
    return total;
}

Int largest(const List& v) { return v.empty() ? 0 : *std::max_element(v.begin(), v.end()); }

Int smallest(const List& v) { return v.empty() ? 0 : *std::min_element(v.begin(), v.end()); }

Int xor_of(const List& v) {
    Int total = 0;
    for (auto item : v) total ^= item;
    return total;
}

Int first(const List& v) { return v.empty() ? 0 : v.front(); }

Int last(const List& v) { return v.empty() ? 0 : v.back(); }

Int gcd_of(const List& v) {
    Int common = 0;
    for (auto item : v) common = gcd128(common, item);
    return common;
}

Int mex(const List& v) {
    Int next = 0;
    for (auto item : sorted(v)) next += item == next;
    return next;
}

Int first_missing(List v) {
    v.push_back(0);
    return mex(v);
}

Int index_of_min(const List& v) { return std::min_element(v.begin(), v.end()) - v.begin(); }

Int index_of_max(const List& v) { return std::max_element(v.begin(), v.end()) - v.begin(); }

template <class S> Int leading(const S& s, Int wanted) {
    std::size_t at = 0;
    while (at < s.size() && s[at] == wanted) at++;
    return at;
}

template <class S> Int trailing(const S& s, Int wanted) { return leading(reversed(s), wanted); }

Int leading_ones(const List& v) { return leading(v, 1); }

Int alternating_sum(const List& v) { return sum(every_other(v, 0)) - sum(every_other(v, 1)); }

Int left_minus_right(const List& v) {
    return sum(List(v.begin(), v.begin() + v.size() / 2)) - sum(List(v.end() - v.size() / 2, v.end()));
}

Int second_largest(const List& v) { return v.size() > 1 ? sorted(v)[v.size() - 2] : 0; }

Int median(const List& v) { return v.empty() ? 0 : sorted(v)[v.size() / 2]; }

Int inversions(const List& v) {
    List order = sorted(v), seen(v.size() + 1);
    Int total = 0;
    for (auto item : reversed(v)) {
        std::size_t rank = std::lower_bound(order.begin(), order.end(), item) - order.begin();
        for (auto k = rank; k; k &= k - 1) total += seen[k];
        for (auto k = rank + 1; k < seen.size(); k += k & -k) seen[k]++;
    }
    return total;
}

template <class S> Int mismatches(const S& s) {
    Int total = 0;
    for (std::size_t at = 0; at < s.size() / 2; at++) total += s[at] != s[s.size() - 1 - at];
    return total;
}

template <class S> List runs(const S& s) {
    List out;
    for (std::size_t at = 0; at < s.size(); at++) {
        if (at == 0 || s[at] != s[at - 1]) out.push_back(0);
        out.back()++;
    }
    return out;
}

List runs_of(const std::string& s, char wanted) {
    List out;
    std::size_t at = 0;
    for (auto run : runs(s)) {
        if (s[at] == wanted) out.push_back(run);
        at += run;
    }
    return out;
}

template <class S> List counts(const S& s) { return runs(sorted(s)); }

List over_place(const List& v) {
    Int place = 0;
    return mapped(sorted(v), [&](Int item) { return item - ++place; });
}

List steps(const List& v) {
    std::size_t at = 0;
    return mapped(without(v, 1, 0), [&](Int item) { return item - v[at++]; });
}

List gaps(const List& v) { return steps(sorted(v)); }

List pair_gaps(List v) {
    v = sorted(v);
    v.insert(v.begin(), 0);
    return mapped(every_other(reversed(steps(v)), 0), [](Int step) { return step - 1; });
}

template <class S> List places(const S& s, Int wanted) {
    List out;
    for (std::size_t at = 0; at < s.size(); at++)
        if (s[at] == wanted) out.push_back(at);
    return out;
}

List odd_places(const List& v) { return places(mapped(v, [](Int item) { return item & 1; }), 1); }

List maxima(const List& v) { return List(std::size_t(count(v, largest(v))), (long long)largest(v)); }

List lowest_terms(const List& v) {
    Int common = gcd_of(v);
    return mapped(v, [&](Int x) { return common ? x / common : 0; });
}

List minima(const List& v) { return List(std::size_t(count(v, smallest(v))), (long long)smallest(v)); }

List pair_sums(List a, const List& b) {
    a.resize(std::min(a.size(), b.size()));
    for (std::size_t at = 0; at < a.size(); at++) a[at] += b[at];
    return a;
}

List pair_differences(const List& a, const List& b) { return pair_sums(a, mapped(b, [](Int item) { return -item; })); }

Int equal_ends(const std::string& s) { return s.empty() || s.front() == s.back(); }

Int unpaired(const std::string& s) {
    std::string stack;
    for (char letter : s) !stack.empty() && stack.back() == letter ? stack.pop_back() : stack.push_back(letter);
    return stack.size();
}

Int vowels(const std::string& s) { return sum(mapped(std::string("aeiou"), [&](Int vowel) { return count(s, vowel); })); }

Int doubles(const std::string& s, char wanted) { return count(s, wanted) - length(runs_of(s, wanted)); }

Int triples(const std::string& s, char wanted) {
    return sum(mapped(runs_of(s, wanted), [](Int run) { return run > 2 ? run - 2 : 0; }));
}

Int in_centre(const std::string& s, char wanted) { return s.size() % 2 && s[s.size() / 2] == wanted; }

List digits(const std::string& s) { return mapped(s, [](Int c) { return '0' <= c && c <= '9' ? c - '0' : 0; }); }

List marks(const std::string& s, char wanted) { return mapped(s, [&](Int c) { return c == wanted; }); }

List flattened(const Rows& rows) {
    List out;
    for (const auto& row : rows) out.insert(out.end(), row.begin(), row.end());
    return out;
}

Int degree(const Rows& edges, Int vertex) {
    return sum(mapped(edges, [&](const List& edge) { return holds(edge, vertex); }));
}

List degrees(const Rows& edges) { return counts(flattened(edges)); }

List distances(const Rows& edges, Int source) {
    std::map<Int, List> near;
    for (const auto& edge : edges) near[edge[0]].push_back(edge[1]), near[edge[1]].push_back(edge[0]);
    std::map<Int, Int> found{{source, 0}};
    List queue{(long long)source};
    for (std::size_t at = 0; at < queue.size(); at++)
        for (auto to : near[queue[at]])
            if (found.emplace(to, found[queue[at]] + 1).second) queue.push_back(to);
    return mapped(queue, [&](Int vertex) { return found[vertex]; });
}

List column(const Rows& rows, std::size_t place) {
    List out;
    for (const auto& row : rows)
        if (place < row.size()) out.push_back(row[place]);
    return out;
}

List row_sums(const Rows& rows) { return mapped(rows, [](const List& row) { return sum(row); }); }

template <class S> List row_lengths(const S& rows) { return mapped(rows, [](const auto& row) { return length(row); }); }

List column_sums(const Rows& rows) {
    List sums(std::size_t(largest(row_lengths(rows))));
    for (const auto& row : rows)
        for (std::size_t place = 0; place < row.size(); place++) sums[place] += row[place];
    return sums;
}

std::string joined(const Words& rows) {
    std::string out;
    for (const auto& row : rows) out += row;
    return out;
}

List row_counts(const Words& rows, char letter) {
    return mapped(rows, [&](const std::string& row) { return count(row, letter); });
}

List column_counts(const Words& rows, char letter) {
    Rows marked;
    for (const auto& row : rows) marked.push_back(marks(row, letter));
    return column_sums(marked);
}
