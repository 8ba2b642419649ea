// The one finder of periods in sequences. It takes linear time and constant memory.
#ifndef NIM_BASE_PERIOD_H
#define NIM_BASE_PERIOD_H

#include "base/sequence.h"

// G(n + period) = G(n) + saltus for n >= preperiod. A period of 0 means that there is none.
typedef struct {
    size_t preperiod;
    size_t period;
    uint64_t saltus;
} Period;

typedef struct {
    const char *theorem; // NULL when nothing is proved.
    Period period;
    size_t last_heap; // The theorem used the values from the preperiod up to this heap.
} Proof;

// The least period for which the last `overlap` of the first `count` values repeat earlier ones,
// with its least preperiod. `overlap` must be at least 2 to allow a saltus, and otherwise 1.
Status period_find(Budget *budget, const Sequence *values, size_t count, size_t overlap,
                   bool allow_saltus, Period *found);

// The least period that covers the last half of the first `count` values and repeats three times.
Status period_observe(Budget *budget, const Sequence *values, size_t count, Period *found);

// How many whole periods lie between the preperiod and a heap.
static inline uint64_t period_rounds(const Period *period, uint64_t heap) {
    if (period->period == 0 || heap < period->preperiod) {
        return 0;
    }
    return (heap - period->preperiod) / period->period;
}

// The value of any heap, given those of the preperiod and one period. False if it passes 2^63 - 1.
bool period_value(const Period *period, const Sequence *values, uint64_t heap, uint64_t *value);

#endif
