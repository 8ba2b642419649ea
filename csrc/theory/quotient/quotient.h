// What is known of one game's misère quotient, and the loop that finds out more.
#ifndef NIM_THEORY_QUOTIENT_QUOTIENT_H
#define NIM_THEORY_QUOTIENT_QUOTIENT_H

#include "base/period.h"
#include "game/game.h"
#include "theory/quotient/learner.h"

// A zeroed quotient covers no heaps, of a game that is no octal code.
typedef struct {
    Learner learner;
    const uint8_t *digits; // Those of a finite octal code, from amount 0; else NULL.
    size_t last_digit;     // Its place.
    size_t nim_heaps;      // It also covers the Nim heaps below this.
    Period period;         // Of the heaps' elements, once it is proved.
    size_t tried_count;    // How many heaps were known at the last try for a period.
    int64_t work;          // All that has been spent on it.
    bool busy;             // Inside quotient_extend, which runs the host's code.
} Quotient;

// The bits of an octal digit.
enum {
    DIGIT_LEAVES_NOTHING = 1,
    DIGIT_LEAVES_ONE = 2,
    DIGIT_LEAVES_TWO = 4,
};

// Why quotient_extend returned. Each but the first is about the first heap not covered.
typedef enum {
    STOP_COVERED,
    STOP_EFFORT,
    STOP_OVERGROWN,
    STOP_OPEN, // See reader_add_heap.
    STOP_BUSY, // The game's own rule is asking.
} Stop;

typedef struct {
    uint64_t heap;
    int64_t work; // No new round starts once the quotient's total has reached this.
} Target;

// Covers more heaps. After a failure, calling again goes on.
Status quotient_extend(Budget *budget, Quotient *quotient, Game *game, Target target, Stop *stop);

size_t quotient_p_count(const Quotient *quotient);

// Gives false if the heap is not covered.
bool quotient_element(const Quotient *quotient, uint64_t heap, Element *element);

// How many of the game's own heaps are verified.
static inline size_t quotient_heap_count(const Quotient *quotient) {
    size_t rows = learner_heap_count(&quotient->learner);
    return rows > quotient->nim_heaps ? rows - quotient->nim_heaps : 0;
}

// The element of a sum, listed as theory.h says, without the one at `left_out`. Gives false unless
// all are covered.
bool quotient_product(const Quotient *quotient, State heaps, size_t left_out, Element *product);

// Replaces the contents of `values` as Theory's `sum_values` does. The quotient must have the Nim
// heap of 2. It gives none if a value is not among its Nim heaps.
Status quotient_list_values(Budget *budget, const Quotient *quotient, Element element,
                            bool wants_all, IntegerArray *values);

// Append to the budget's message why the first heap that is not covered is not; and what is known,
// with that reason.
void quotient_append_reason(Budget *budget, const Quotient *quotient, Stop stop);
void quotient_append_shortfall(Budget *budget, const Quotient *quotient, const Game *game,
                               Stop stop);

// Fills a zeroed quotient with that of the first known heaps. It keeps a period that they prove.
Status quotient_extract(Budget *budget, Quotient *quotient, size_t heap_count, Quotient *copy);

// Leaves it covering no heaps.
void quotient_clear(Budget *budget, Quotient *quotient);

#endif
