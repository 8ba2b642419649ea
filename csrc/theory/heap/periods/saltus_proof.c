// Theorem 6.8 of R. B. Austin, "Impartial and partisan games" (1976). The last irregular heap is e,
// the last digit has index t, the period p is at least t + 2, and the saltus s is a power of two.
// Then G(i + p) = G(i) + s for all i > e if:
//
// 1. it is so for i < e + 7p + t;
// 2. G(i) < s for i <= e;
// 3. G(i) < 2s for i <= e + p;
// 4. splits into three heaps may take amounts of both parities, and every value below 2s is that of
//    a non-empty heap; or there are such splits, and every such value is that of an odd heap and of
//    an even one.
#include "theory/heap/periods/saltus_proof.h"

enum {
    PERIODS_IN_WINDOW = 8,
    BOTH_PARITIES = 3, // A set of parities has bit 0 for even and bit 1 for odd.
};

typedef struct {
    size_t last_irregular;
    size_t period;
    uint64_t saltus;
} SaltusClaim;

static unsigned parities_of_triple_splits(const Code *code) {
    unsigned parities = 0;
    for (size_t index = 0; index < code->terms.count; index++) {
        const Term *term = &code->terms.items[index];
        if (digit_sizes(&term->digit, 3) != SIZES_NONE) {
            parities |= 1U << term->amount % 2;
        }
    }
    return parities;
}

// Conditions 2 and 3.
static bool starts_low(const Sequence *values, SaltusClaim claim) {
    for (size_t heap = 0; heap <= claim.last_irregular + claim.period; heap++) {
        uint64_t bound = heap <= claim.last_irregular ? claim.saltus : 2 * claim.saltus;
        if (sequence_get(values, heap) >= bound) {
            return false;
        }
    }
    return true;
}

// Condition 4. Two periods after the last irregular heap, no value is below 2s any more.
static Status has_all_low_values(Budget *budget, const Code *code, const Sequence *values,
                                 SaltusClaim claim, bool *holds) {
    size_t last_heap = claim.last_irregular + 2 * claim.period;
    size_t bound = 2 * (size_t)claim.saltus;
    uint8_t *parities = budget_allocate_zeroed(budget, bound, 1);
    if (parities == NULL) {
        return STATUS_MEMORY;
    }
    for (size_t heap = 1; heap <= last_heap; heap++) {
        uint64_t value = sequence_get(values, heap);
        if (value < bound) {
            parities[value] |= 1U << heap % 2;
        }
    }
    bool either_will_do = parities_of_triple_splits(code) == BOTH_PARITIES;
    *holds = true;
    for (size_t value = 0; *holds && value < bound; value++) {
        *holds = either_will_do ? parities[value] != 0 : parities[value] == BOTH_PARITIES;
    }
    budget_free(budget, parities, bound, 1);
    return budget_spend(budget, (int64_t)last_heap);
}

Status saltus_proof_find(Budget *budget, const Code *code, const Sequence *values, size_t count,
                         Proof *proof) {
    Period found;
    TRY(period_observe(budget, values, count, &found));
    if (found.saltus == 0 || (found.saltus & (found.saltus - 1)) != 0) {
        return STATUS_OK;
    }
    size_t last_amount = (size_t)code->terms.items[code->terms.count - 1].amount;
    SaltusClaim claim = {found.preperiod > 0 ? found.preperiod - 1 : 0, found.period, found.saltus};
    // A multiple of the period may meet the conditions where the period itself does not.
    for (;; claim.period *= 2, claim.saltus *= 2) {
        size_t end = claim.last_irregular + PERIODS_IN_WINDOW * claim.period + last_amount;
        if (end > count) {
            return STATUS_OK;
        }
        bool holds =
            last_amount >= 1 && claim.period >= last_amount + 2 && starts_low(values, claim);
        if (holds) {
            TRY(has_all_low_values(budget, code, values, claim, &holds));
        }
        if (holds) {
            *proof = (Proof){"Austin's arithmetic periodicity theorem", found, end - 1};
            return STATUS_OK;
        }
    }
}
