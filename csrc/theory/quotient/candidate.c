#include "theory/quotient/candidate.h"

#include <string.h>

Status candidate_allocate(Budget *budget, Candidate *candidate, size_t order) {
    TRY(monoid_allocate(budget, &candidate->monoid, order));
    candidate->completing =
        budget_allocate_zeroed(budget, order * set_words(order), sizeof(uint64_t));
    return candidate->completing == NULL ? STATUS_MEMORY : STATUS_OK;
}

void candidate_free(Budget *budget, Candidate *candidate) {
    size_t order = candidate->monoid.order;
    budget_free(budget, candidate->completing, order * set_words(order), sizeof(uint64_t));
    candidate->completing = NULL;
    monoid_free(budget, &candidate->monoid);
    ARRAY_FREE(budget, candidate->of_heap);
    ARRAY_FREE(budget, candidate->least);
}

Status candidate_winning_contexts(Budget *budget, const Candidate *candidate,
                                  const MoveTable *options, size_t heap, uint64_t *wins) {
    Valuation valuation = {.base = &candidate->monoid, .base_of_heap = candidate->of_heap.items};
    size_t words = set_words(candidate->monoid.order);
    PairArray values = {0};
    Status status = move_table_evaluate(budget, options, heap, &valuation, &values);
    memset(wins, 0, words * sizeof *wins);
    for (size_t index = 0; index < values.count && status == STATUS_OK; index++) {
        const uint64_t *completing = candidate_completing(candidate, values.items[index].base);
        for (size_t word = 0; word < words; word++) {
            wins[word] |= completing[word];
        }
        status = budget_spend(budget, (int64_t)words);
    }
    ARRAY_FREE(budget, values);
    return status;
}

Status links_append_heaps(Budget *budget, const Link *links, size_t index, IndexArray *heaps) {
    for (; index != 0; index = links[index].rest) {
        TRY(ARRAY_PUSH(budget, *heaps, links[index].heap));
    }
    return STATUS_OK;
}
