// Reads the arguments of a step, and reports a result. The harness writes `main`.
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace harness {
// Declared here, since <unistd.h> would take names such as `link` and `pipe` from the solution.
#if defined(_WIN32) || defined(__APPLE__)
int replace_stream(int, int) __asm__("_dup2");
#else
int replace_stream(int, int) __asm__("dup2");
#endif

template <class T> using Plain = typename std::decay<T>::type;
template <bool condition> using If = typename std::enable_if<condition>::type;
// Has `name()`, `links(node)` and `link(node, targets)` for each class of nodes.
template <class Node> struct Shape;

static std::string in, out;
static char *at;
static std::FILE *results;
static std::vector<void *> nodes;

inline void start(const char *file) {
    replace_stream(2, 1);  // What the function prints goes to standard error.
    results = std::fopen(file, "wb");
    static char piece[1 << 16];
    while (std::size_t length = std::fread(piece, 1, sizeof piece, stdin)) in.append(piece, length);
    at = &in[0];
}

// The number of the next step, or -1 at the end.
inline long next_step() {
    char *before = at;
    long step = std::strtol(at, &at, 10);
    if (step == 0) nodes.clear(), std::fflush(results);
    return at == before ? -1 : step;
}

template <class T> If<std::is_integral<T>::value> get(T &value) { value = static_cast<T>(std::strtoull(at, &at, 10)); }
template <class T> If<std::is_floating_point<T>::value> get(T &value) { value = static_cast<T>(std::strtod(at, &at)); }
inline long number() { return std::strtol(at, &at, 10); }

inline void get(std::string &text) {
    for (long left = number(); left > 0; left--) text += static_cast<char>(number());
}

inline void get(char &letter) {
    std::string text;
    harness::get(text);
    letter = text[0];
}

template <class Node> void get(Node *&passed) {
    auto node = [](long number) { return number < 0 ? nullptr : static_cast<Node *>(nodes[number]); };
    std::size_t first = nodes.size();
    number();
    for (long left = number(); left > 0; left--) nodes.push_back(new Node(static_cast<int>(number())));
    for (long count = number(), index = 0; index < count; index++) {
        std::vector<Node *> targets(number());
        for (Node *&target : targets) target = node(number());
        Shape<Node>::link(node(first + index), targets);
    }
    passed = node(number());
}

template <class T> void get(std::vector<T> &items) {
    long count = number();
    // With no room to spare, a sanitizer sees a read past the end.
    items.reserve(count);
    while (count--) {
        T item{};
        harness::get(item);
        items.push_back(std::move(item));
    }
}

template <class T> void put(const std::vector<T> &items);
template <class T> If<std::is_integral<T>::value> put(T value) { out += std::to_string(value); }
inline void put(bool value) { out += value ? "true" : "false"; }
inline void put(std::nullptr_t) { out += "null"; }

template <class T> If<std::is_floating_point<T>::value> put(T value) {
    char digits[40];
    std::snprintf(digits, sizeof digits, "%.17g", static_cast<double>(value));
    out += digits;
    if (std::string(digits).find_first_of(".en") == std::string::npos) out += ".0";
}

inline void put(const std::string &text) {
    out += '"';
    for (char letter : text) {
        char escaped[8] = {letter};
        bool is_special = static_cast<unsigned char>(letter) < ' ' || letter == '"' || letter == '\\';
        if (is_special) std::snprintf(escaped, sizeof escaped, "\\u%04x", letter & 127);
        out += escaped;
    }
    out += '"';
}

inline void put(char letter) { harness::put(std::string(1, letter)); }

template <class Node> void put(Node *first) {
    if (!first) return harness::put(nullptr);
    std::map<void *, long> places{{nullptr, -1}, {first, 0}};
    std::vector<Node *> reached{first};
    std::vector<long> values;
    std::vector<std::vector<long>> links;
    for (std::size_t index = 0; index < reached.size(); index++) {
        values.push_back(reached[index]->val);
        links.emplace_back();
        for (Node *target : Shape<Node>::links(reached[index])) {
            if (places.emplace(target, reached.size()).second) reached.push_back(target);
            links.back().push_back(places[target]);
        }
    }
    std::vector<long> origins(reached.size(), -1);
    for (std::size_t index = 0; index < nodes.size(); index++) {
        if (places.count(nodes[index])) origins[places[nodes[index]]] = index;
    }
    out += std::string("[\"\\u0000") + Shape<Node>::name() + "\",";
    harness::put(values), out += ',', harness::put(links), out += ',', harness::put(origins), out += ']';
}

template <class T> void put(const std::vector<T> &items) {
    out += '[';
    for (const T &item : items) harness::put(item), out += ',';
    if (out.back() == ',') out.pop_back();
    out += ']';
}

template <class T> void report(const T &value) {
    harness::put(value);
    out += '\n';
    std::fwrite(out.data(), 1, out.size(), results);
    out.clear();
}
}
