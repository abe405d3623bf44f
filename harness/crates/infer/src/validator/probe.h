// Stands in for testlib.h, for validators only. It is quick to compile, prints the line of every check
// that fails, and goes on after a failed `ensure`, so that one run tells about all the conditions.
// It prints "end" last if the validator came to the end of the input.
#ifndef _TESTLIB_H_
// With its guard defined, the real header is empty.
#define _TESTLIB_H_

// Validators count on testlib to include these.
#include <algorithm>
#include <cctype>
#include <climits>
#include <cmath>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <functional>
#include <iostream>
#include <iterator>
#include <limits>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#define PROBE_LINE int line = __builtin_LINE()
#define PROBE_NAME probe::Text = "", PROBE_LINE

namespace probe {
typedef const std::string &Text;

// Like testlib, it ends with status 3 if anything has failed.
static struct Verdict {
    bool has_failed;
    ~Verdict() {
        std::fflush(stdout);
        if (has_failed) std::_Exit(77);
    }
} verdict;

inline void report(int line) {
    static bool reported[1 << 16];
    verdict.has_failed = true;
    if (reported[line & 0xffff]) return;
    reported[line & 0xffff] = true;
    std::printf("\nfailed %d\n", line);
    std::fflush(stdout);
}

[[noreturn]] inline void stop(int line) {
    report(line);
    std::_Exit(77);
}

// Whether all of `text` fits the pattern from `at` to `end`. As in testlib, a run takes all the letters
// that it can and gives none back, and a group lasts to the end of the pattern.
inline bool fits(const char *at, const char *end, const char *text) {
    int depth = 0;
    for (const char *scan = at; scan < end; scan++) {
        if (*scan == '\\') scan++;
        else if (*scan == '(') depth++;
        else if (*scan == ')') depth--;
        else if (*scan == '|' && depth == 0) return fits(at, scan, text) || fits(scan + 1, end, text);
    }
    if (at >= end) return !*text;
    if (*at == '(' && end[-1] == ')') return fits(at + 1, end - 1, text);

    bool listed[256] = {}, is_set = *at == '[', negated = is_set && at[1] == '^';
    at += is_set + negated;
    while (at < end && !(is_set && *at == ']')) {
        at += *at == '\\';
        int first = (unsigned char)*at++, last = first;
        if (is_set && at + 1 < end && *at == '-' && at[1] != ']') {
            at += 1 + (at[1] == '\\');
            last = (unsigned char)*at++;
        }
        while (first <= last) listed[first++] = true;
        if (!is_set) break;
    }
    at += is_set;

    long least = 1, most = 1;
    if (at < end && *at == '{') {
        char *after;
        least = most = std::strtol(at + 1, &after, 10);
        if (*after == ',' && after[1] == '}') most = LONG_MAX, after++;
        else if (*after == ',') most = std::strtol(after + 1, &after, 10);
        at = after + 1;
    } else if (at < end && std::strchr("?*+", *at)) {
        least = *at == '+';
        most = *at++ == '?' ? 1 : LONG_MAX;
    }
    long taken = 0;
    while (taken < most && text[taken] && listed[(unsigned char)text[taken]] != negated) taken++;
    return taken >= least && fits(at, end, text + taken);
}

template <class T> const T &plain(const T &value) { return value; }
inline const char *plain(Text value) { return value.c_str(); }
}  // namespace probe

class pattern {
    std::string rule;

public:
    pattern(const char *source) {
        for (; *source; source++) {
            if (*source == '\\' && source[1]) rule += *source++;
            else if (*source == ' ') continue;
            rule += *source;
        }
    }
    pattern(probe::Text source) : pattern(source.c_str()) {}
    bool matches(probe::Text text) const { return probe::fits(rule.data(), rule.data() + rule.size(), text.c_str()); }
    std::string src() const { return rule; }
};

enum TResult { _ok, _wa, _pe, _fail };
const char LF = '\n', CR = '\r', SPACE = ' ', TAB = '\t', EOFC = (char)255;

template <class... Rest> void probe_check(int line, bool holds, const Rest &...) {
    if (!holds) probe::report(line);
}
template <class... Rest> [[noreturn]] void probe_quit(int line, TResult, const Rest &...) { probe::stop(line); }
template <class... Rest> void probe_quit_if(int line, bool fails, const Rest &...) { probe_check(line, !fails); }

struct InStream {
    std::string data;
    const char *at = "";
    bool strict = true;

    template <class... Rest> void probe_check(int line, bool holds, const Rest &...) { ::probe_check(line, holds); }
    template <class... Rest> void probe_quit(int line, const Rest &...) { probe::stop(line); }
    template <class... Rest> void probe_quit_if(int line, bool fails, const Rest &...) { ::probe_check(line, !fails); }
    void setTestCase(int) {}

    char curChar() { return *at ? *at : EOFC; }
    char nextChar() { return *at ? *at++ : EOFC; }
    char readChar() { return nextChar(); }
    void skipChar() { nextChar(); }
    void unreadChar(char letter) { at -= letter != EOFC; }
    void skipBlanks() { at += std::strspn(at, " \t\r\n"); }
    bool eof() { return !*at; }
    bool seekEof() { return skipBlanks(), eof(); }
    bool eoln() { return *at == '\n' && nextChar(); }
    bool seekEoln() { return at += std::strspn(at, " \t"), eoln(); }
    void nextLine() { readLine(); }

    char readChar(char wanted, PROBE_LINE) {
        if (nextChar() != wanted) probe::stop(line);
        return wanted;
    }
    char readSpace(PROBE_LINE) { return readChar(' ', line); }
    void readEoln(PROBE_LINE) { readChar('\n', line); }
    void readEof(PROBE_LINE) {
        if (*at) probe::stop(line);
        std::printf("\nend\n");
    }

    std::string readToken(PROBE_LINE) {
        if (!strict) skipBlanks();
        const char *start = at;
        at += std::strcspn(at, " \t\r\n");
        if (at == start) probe::stop(line);
        return std::string(start, at - start);
    }
    std::string readLine(PROBE_LINE) {
        const char *start = at;
        at += std::strcspn(at, "\n");
        readEoln(line);
        return std::string(start, at - 1 - start);
    }
    std::string matching(const pattern &rule, std::string text, int line) {
        if (!rule.matches(text)) probe::stop(line);
        return text;
    }
    std::string readToken(const pattern &rule, PROBE_NAME) { return matching(rule, readToken(line), line); }
    std::string readLine(const pattern &rule, PROBE_NAME) { return matching(rule, readLine(line), line); }
    std::string readWord(PROBE_LINE) { return readToken(line); }
    std::string readString(PROBE_LINE) { return readLine(line); }
    std::string readWord(const pattern &rule, PROBE_NAME) { return readToken(rule, "", line); }
    std::string readString(const pattern &rule, PROBE_NAME) { return readLine(rule, "", line); }

    // A long double does not hold every 64-bit integer on every machine.
    __int128 integer(__int128 low, __int128 high, int line) {
        if (!strict) skipBlanks();
        bool negative = *at == '-';
        const char *digits = at += negative;
        __int128 value = 0;
        while (*at >= '0' && *at <= '9' && at - digits < 21) value = value * 10 + (*at++ - '0');
        bool padded = *digits == '0' && (negative || at - digits > 1);
        if (negative) value = -value;
        if (at == digits || padded || *at > ' ' || value < low || value > high) probe::stop(line);
        return value;
    }
    int readInt(PROBE_LINE) { return integer(INT_MIN, INT_MAX, line); }
    int readInteger(PROBE_LINE) { return readInt(line); }
    long long readLong(PROBE_LINE) { return integer(LLONG_MIN, LLONG_MAX, line); }
    unsigned long long readUnsignedLong(PROBE_LINE) { return integer(0, ULLONG_MAX, line); }
    int readInt(int low, int high, PROBE_NAME) { return integer(low, high, line); }
    int readInteger(int low, int high, PROBE_NAME) { return integer(low, high, line); }
    long long readLong(long long low, long long high, PROBE_NAME) { return integer(low, high, line); }
    unsigned long long readUnsignedLong(unsigned long long low, unsigned long long high, PROBE_NAME) {
        return integer(low, high, line);
    }

    double readStrictDouble(double low, double high, int fewest, int most, PROBE_NAME) {
        std::string token = readToken(line);
        int decimals = token.find('.') == token.npos ? 0 : int(token.size() - token.find('.') - 1);
        char *after;
        double value = std::strtod(token.c_str(), &after);
        if (*after || !(low <= value && value <= high) || decimals < fewest || decimals > most) probe::stop(line);
        return value;
    }
    double readStrictReal(double low, double high, int fewest, int most, PROBE_NAME) {
        return readStrictDouble(low, high, fewest, most, "", line);
    }
    double readDouble(double low, double high, PROBE_NAME) { return readStrictDouble(low, high, 0, INT_MAX, "", line); }
    double readReal(double low, double high, PROBE_NAME) { return readDouble(low, high, "", line); }
    double readDouble(PROBE_LINE) { return readDouble(-1e300, 1e300, "", line); }
    double readReal(PROBE_LINE) { return readDouble(line); }

#define PROBE_MANY(name, Type, separate, read, ...)                                             \
    std::vector<Type> name(int count, __VA_ARGS__, probe::Text = "", int = 1, PROBE_LINE) {     \
        std::vector<Type> values;                                                               \
        for (int index = 0; index < count; index++) {                                           \
            if (separate && strict && index > 0) readSpace(line);                               \
            values.push_back(read);                                                             \
        }                                                                                       \
        return values;                                                                          \
    }
    PROBE_MANY(readInts, int, true, integer(low, high, line), int low, int high)
    PROBE_MANY(readIntegers, int, true, integer(low, high, line), int low, int high)
    PROBE_MANY(readLongs, long long, true, integer(low, high, line), long long low, long long high)
    PROBE_MANY(readUnsignedLongs, unsigned long long, true, integer(low, high, line), unsigned long long low,
               unsigned long long high)
    PROBE_MANY(readDoubles, double, true, readDouble(low, high, "", line), double low, double high)
    PROBE_MANY(readReals, double, true, readDouble(low, high, "", line), double low, double high)
    PROBE_MANY(readStrictDoubles, double, true, readStrictDouble(low, high, fewest, most, "", line), double low,
               double high, int fewest, int most)
    PROBE_MANY(readStrictReals, double, true, readStrictDouble(low, high, fewest, most, "", line), double low,
               double high, int fewest, int most)
    PROBE_MANY(readTokens, std::string, true, readToken(rule, "", line), const pattern &rule)
    PROBE_MANY(readWords, std::string, true, readToken(rule, "", line), const pattern &rule)
    PROBE_MANY(readLines, std::string, false, readLine(rule, "", line), const pattern &rule)
    PROBE_MANY(readStrings, std::string, false, readLine(rule, "", line), const pattern &rule)
    std::vector<int> readInts(int count) { return readInts(count, INT_MIN, INT_MAX); }
    std::vector<long long> readLongs(int count) { return readLongs(count, LLONG_MIN, LLONG_MAX); }
    std::vector<std::string> readTokens(int count) { return readTokens(count, "[^]+"); }
    std::vector<std::string> readLines(int count) { return readLines(count, "[^]*"); }
};
static InStream inf;

static struct Validator {
    std::map<std::string, std::string> options;
    std::string group() { return options["--group"]; }
    std::string testset() { return options["--testset"]; }
} validator;

inline void registerValidation(int count = 0, char **arguments = nullptr) {
    for (int at = 1; at + 1 < count; at++) validator.options[arguments[at]] = arguments[at + 1];
    static char block[1 << 16];
    while (size_t size = std::fread(block, 1, sizeof block, stdin)) inf.data.append(block, size);
    inf.at = inf.data.c_str();
}
inline void setTestCase(int) {}
inline void unsetTestCase() {}
inline void addFeature(probe::Text) {}
inline void feature(probe::Text) {}

template <class... Values> std::string format(probe::Text shape, const Values &...values) {
    char text[4096];
    std::snprintf(text, sizeof text, shape.c_str(), probe::plain(values)...);
    return text;
}
template <class T> std::string vtos(const T &value) {
    std::ostringstream text;
    text << value;
    return text.str();
}
template <class T> std::string toString(const T &value) { return vtos(value); }
inline std::string compress(probe::Text text) { return text; }
inline std::string englishEnding(int) { return "th"; }
inline long long stringToLongLong(InStream &, probe::Text text) { return std::atoll(text.c_str()); }
inline std::string trim(probe::Text text) {
    size_t first = text.find_first_not_of(" \t\r\n");
    return first == text.npos ? "" : text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first);
}

#define ensure(...) probe_check(__LINE__, bool(__VA_ARGS__))
#define ensuref(...) probe_check(__LINE__, __VA_ARGS__)
#define quit(...) probe_quit(__LINE__, __VA_ARGS__)
#define quitf(...) probe_quit(__LINE__, __VA_ARGS__)
#define quitif(...) probe_quit_if(__LINE__, __VA_ARGS__)
#endif
