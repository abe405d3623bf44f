/* Linked into a C, C++ or Rust solution, whose compiler calls these functions at every block and comparison.
   `mod.rs` has the form of the file that it writes as the program ends. */
#include <stdint.h>
#include <stdio.h>

enum { SLOTS = 1 << 16, MOST_SITES = SLOTS / 2, MOST_TEXTS = 32, LONGEST_TEXT = 32 };

/* A block has a count. A comparison has the last operands that were less, equal and greater. */
struct site {
    uintptr_t address;
    uint64_t count;
    int64_t operands[3][2];
    char has[3];
};

static struct site sites[MOST_SITES];
static uint16_t slots[SLOTS];
static int site_count = 1; /* The first takes whatever has no room. */

static inline struct site *site_at(void *caller) {
    uintptr_t address = (uintptr_t)caller;
    uint16_t slot = (uint16_t)address;
    while (slots[slot] && sites[slots[slot]].address != address) slot++;
    if (!slots[slot] && site_count < MOST_SITES) {
        slots[slot] = (uint16_t)site_count++;
        sites[slots[slot]].address = address;
    }
    return &sites[slots[slot]];
}

static inline void compare(void *caller, int64_t left, int64_t right) {
    struct site *site = site_at(caller);
    int relation = (left >= right) + (left > right);
    site->has[relation] = 1;
    site->operands[relation][0] = left;
    site->operands[relation][1] = right;
}

#define CALLER __builtin_return_address(0)
#define COMPARISONS(bytes, type) \
    void __sanitizer_cov_trace_cmp##bytes(type left, type right) { compare(CALLER, left, right); } \
    void __sanitizer_cov_trace_const_cmp##bytes(type left, type right) { compare(CALLER, left, right); }

COMPARISONS(1, int8_t)
COMPARISONS(2, int16_t)
COMPARISONS(4, int32_t)
COMPARISONS(8, int64_t)

void __sanitizer_cov_trace_pc(void) { site_at(CALLER)->count++; }
void __sanitizer_cov_trace_cmpf(float left, float right) { (void)left, (void)right; }
void __sanitizer_cov_trace_cmpd(double left, double right) { (void)left, (void)right; }
/* Its labels are constants of the source, which are tried anyway. */
void __sanitizer_cov_trace_switch(uint64_t value, void *labels) { (void)value, (void)labels; }

static struct text {
    unsigned char sides[2][LONGEST_TEXT + 1];
} texts[MOST_TEXTS];
static int text_count;

#ifdef __linux__
/* These take the place of the C library's, for the standard libraries too. */
static void note_texts(const unsigned char *left, const unsigned char *right, size_t length) {
    for (int side = 0; side < 2 && length > 1 && text_count < MOST_TEXTS; side++) {
        const unsigned char *text = side ? right : left;
        for (size_t at = 0; at < length && at < LONGEST_TEXT && text[at]; at++) texts[text_count].sides[side][at] = text[at];
        text_count += side;
    }
}

int memcmp(const void *left, const void *right, size_t length) {
    const unsigned char *a = left, *b = right;
    note_texts(a, b, length);
    for (; length > 0; length--, a++, b++)
        if (*a != *b) return *a - *b;
    return 0;
}

int bcmp(const void *left, const void *right, size_t length) { return memcmp(left, right, length); }

int strcmp(const char *left, const char *right) {
    const unsigned char *a = (const void *)left, *b = (const void *)right;
    note_texts(a, b, LONGEST_TEXT);
    while (*a && *a == *b) a++, b++;
    return *a - *b;
}
#endif

#ifdef __APPLE__
/* Only here does a program lie elsewhere in each run. */
#include <mach-o/dyld.h>
#define SLIDE ((uintptr_t)_dyld_get_image_vmaddr_slide(0))
#else
#define SLIDE 0
#endif

__attribute__((destructor)) static void write_trace(void) {
    FILE *file = fopen("harness.trace", "w");
    if (!file) return;
    for (struct site *site = sites + 1; site < sites + site_count; site++) {
        unsigned long long number = site->address - SLIDE;
        if (site->count) fprintf(file, "block %llu %llu\n", number, (unsigned long long)site->count);
        for (int relation = 0; relation < 3; relation++) {
            long long left = site->operands[relation][0], right = site->operands[relation][1];
            if (site->has[relation]) fprintf(file, "numbers %llu %lld %lld\n", number, left, right);
        }
    }
    for (struct text *text = texts; text < texts + text_count; text++)
        fprintf(file, "texts 0 %s %s\n", text->sides[0], text->sides[1]);
    fclose(file);
}
