// Below, e is the preperiod, p the period, t the largest amount and k the most heaps left.
#include "theory/heap/periods/proof.h"

#include "theory/heap/periods/saltus_proof.h"

bool proof_is_possible(const Code *code, const CodeSummary *summary) {
    bool is_finite = code->tail.count == 0 && !code->is_endless;
    return summary->is_all_but || (is_finite && summary->most_heaps < CODE_MANY_HEAPS &&
                                   summary->most_with_sizes[SIZES_EQUAL] == 0);
}

// Heaps of equal value are at most t apart, and the largest value so far is among the last t + 1.
// So the last 2t + 1 values decide the next one, and adding a saltus to them adds it to that.
static Status prove_all_but(Budget *budget, size_t most_taken, const Sequence *values, size_t count,
                            Proof *proof) {
    size_t overlap = 2 * most_taken + 2;
    Period period;
    TRY(period_find(budget, values, count, overlap, true, &period));
    if (period.period > 0) {
        *proof = (Proof){"Angela Siegel's theorem for all-but games", period,
                         period.preperiod + period.period + overlap - 1};
    }
    return STATUS_OK;
}

static bool has_suffixes(const CodeSummary *summary) {
    return summary->most_with_sizes[SIZES_DISTINCT] > 0 ||
           summary->most_with_sizes[SIZES_UNEQUAL] > 0;
}

static const char *finite_theorem(const CodeSummary *summary) {
    if (summary->is_subtraction) {
        return "the periodicity theorem for subtraction games";
    }
    if (has_suffixes(summary)) {
        return "the Guy-Smith theorem, extended to unequal heaps";
    }
    return summary->most_heaps > 2 ? "the Guy-Smith theorem, extended to three or more heaps"
                                   : "the Guy-Smith periodicity theorem";
}

// Past heap k(e + p) + t, each move leaves a heap of at least e + p. Taking p from that heap gives
// a move of equal value from the heap p below, and adding p to the largest leads back. The heap
// must stay non-empty, so e counts as at least 1. Where heaps must differ, one of e + kp is needed:
// then some heap of at least e + p can lose p without becoming equal to another.
static Status prove_finite(Budget *budget, const CodeSummary *summary, const Sequence *values,
                           size_t count, Proof *proof) {
    size_t most_taken = (size_t)summary->last_amount;
    size_t heaps = (size_t)summary->most_heaps;
    size_t overlap = count - (count - 1 - most_taken) / heaps;
    Period period;
    TRY(period_find(budget, values, count, overlap, false, &period));
    size_t start = period.preperiod > 0 ? period.preperiod : 1;
    size_t large = start + period.period * (has_suffixes(summary) ? heaps : 1);
    size_t last_heap = heaps * large + most_taken;
    if (period.period > 0 && last_heap < count) {
        *proof = (Proof){finite_theorem(summary), period, last_heap};
    }
    return STATUS_OK;
}

Status proof_find(Budget *budget, const CodeSummary *summary, const Code *code,
                  const Sequence *values, size_t count, Proof *proof) {
    *proof = (Proof){0};
    if ((uint64_t)summary->last_amount >= count) {
        return STATUS_OK;
    }
    if (summary->is_all_but) {
        return prove_all_but(budget, (size_t)summary->last_amount, values, count, proof);
    }
    TRY(prove_finite(budget, summary, values, count, proof));
    if (proof->theorem == NULL && summary->most_heaps == 3 && !has_suffixes(summary)) {
        TRY(saltus_proof_find(budget, code, values, count, proof));
    }
    return STATUS_OK;
}
