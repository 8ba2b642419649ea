// The rules of a take-and-break game: for each amount taken, how the rest may be left.
#ifndef NIM_THEORY_HEAP_CODE_CODE_H
#define NIM_THEORY_HEAP_CODE_CODE_H

#include <stdbool.h>

#include "base/array.h"

enum {
    CODE_MANY_HEAPS = 63 // This count of heaps stands for every larger one too.
};

// Which ways of leaving a given number of heaps are moves.
typedef enum {
    SIZES_NONE,
    SIZES_ANY,
    SIZES_DISTINCT, // The suffix !: no two heaps are equal.
    SIZES_UNEQUAL,  // The suffix ?: they are not all equal.
    SIZES_EQUAL,    // The suffix =: they are all equal.
} Sizes;

// A Sizes for each count of heaps, in binary: bit `count` of each word is one bit of it.
typedef struct {
    uint64_t bits[3];
} Digit;

typedef struct {
    int64_t amount;
    Digit digit;
} Term;

// A background that repeats for ever, and the amounts that differ from it. Equal rules have equal
// Codes, and a huge amount costs no more than a small one.
typedef struct {
    ARRAY(Term) terms; // Ascending.
    ARRAY(Digit) tail; // For each amount from 1, modulo its length. Empty in a finite code.
    bool is_endless;   // A subtraction set that is known only as far as `terms` goes.
} Code;

// What decides how a code is computed and which theorem covers it.
typedef struct {
    int64_t last_amount; // Of the terms; 0 when there are none.
    int most_heaps;      // That a move may leave; at least 1.
    int uniform_from;    // From this count of heaps up, no digit changes. At least 3.
    // The most heaps that a move may leave in each shape; 0 when the shape is not used.
    int most_with_sizes[SIZES_EQUAL + 1];
    bool is_subtraction;
    bool is_all_but;
} CodeSummary;

Sizes digit_sizes(const Digit *digit, size_t count);
// Shapes that mean the same for so few heaps are stored alike.
void digit_allow(Digit *digit, int count, Sizes shape);
// Bit i of `counts` allows leaving i heaps of any sizes.
Digit digit_plain(uint64_t counts);
bool digit_equals(const Digit *a, const Digit *b);
bool digit_is_zero(const Digit *digit);

// Each constructor needs a zeroed Code, which code_free must release even after a failure.

// CGSuite's syntax. A malformed code gives STATUS_ARGUMENT.
Status code_parse(Budget *budget, const char *text, size_t length, Code *code);
// Makes every amount legal, as the start of an all-but game.
Status code_allow_all(Budget *budget, Code *code);
// Lists the next member of a subtraction set, or the next exception of an all-but game.
Status code_list_amount(Budget *budget, Code *code, int64_t amount);
void code_free(Budget *budget, Code *code);

Digit code_digit(const Code *code, int64_t amount);
CodeSummary code_summarise(const Code *code);

// Both append to `text` without a final zero byte.

// The shortest spelling of a parsed code.
Status code_write(Budget *budget, const Code *code, ByteArray *text);
// A text that identifies the rules: a code, or a list such as "subtraction{1,4}". An endless set
// shows its members below `count`, and then "...".
Status code_write_rules(Budget *budget, const Code *code, size_t count, ByteArray *text);

#endif
