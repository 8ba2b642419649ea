// A finite set of tuples, and the automaton that accepts just those.
#ifndef NIM_AUTOMATA_SAMPLE_H
#define NIM_AUTOMATA_SAMPLE_H

#include "automata/making.h"

enum {
    SAMPLE_CODE_BITS = 64,
    SAMPLE_LARGEST_SIDE = 1 << 21,
};

typedef ARRAY(uint64_t) CodeArray;

// The code of a tuple is its digits in the order of reading, with the same few bits for each.
typedef struct {
    Numeration numeration;
    size_t arity;
    size_t length; // Of each entry, in digits.
    size_t digit_bits;
    CodeArray spread; // For each number of that length, the code with it as the last entry.
    CodeArray codes;
    Automaton trie; // Of the codes, once sample_automaton has begun.
} Sample;

// Takes a zeroed sample. It refuses a size whose codes would not fit.
Status sample_start(Budget *budget, Sample *sample, Numeration numeration, size_t arity,
                    size_t length);

// The entries are below this.
static inline int64_t sample_side(const Sample *sample) {
    return (int64_t)sample->spread.count;
}

static inline uint64_t sample_code(const Sample *sample, const int64_t *tuple) {
    uint64_t code = 0;
    for (size_t index = 0; index < sample->arity; index++) {
        code = code << sample->digit_bits | sample->spread.items[tuple[index]];
    }
    return code;
}

// Whether an automaton on the tracks from 0 accepts the tuple with this code.
bool sample_is_accepted(const Sample *sample, uint64_t code, const Automaton *automaton);

// The automaton has the tracks from 0, and accepts no word that is longer than the sample's.
Status sample_automaton(Budget *budget, Making *making, Sample *sample, Automaton *automaton);

void sample_free(Budget *budget, Sample *sample);

#endif
