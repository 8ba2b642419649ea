#include "solve/search/stretch.h"

enum {
    WORK_PER_HEAP = 10
};

static bool belongs(const Memo *memo, Question question, uint64_t heap) {
    uint32_t result = memo_heap_result(memo, heap);
    return question_is_outcome(question) ? result == OUTCOME_N : result < SET_VALUE_LIMIT;
}

static Stretch *stretch_at(Memo *memo, Question question, uint64_t heap) {
    for (size_t index = 0; index < MEMO_STRETCHES; index++) {
        Stretch *stretch = &memo->stretches[index];
        if (stretch->first <= heap && heap <= stretch->end) {
            return stretch;
        }
    }
    if (!belongs(memo, question, heap)) {
        return NULL;
    }
    Stretch *oldest = &memo->stretches[memo->stretches_made++ % MEMO_STRETCHES];
    *oldest = (Stretch){heap, heap};
    return oldest;
}

Status stretch_find(Budget *budget, Memo *memo, Question question, uint64_t first, uint64_t limit,
                    uint64_t *end) {
    *end = first;
    Stretch *stretch = stretch_at(memo, question, first);
    if (stretch == NULL) {
        return STATUS_OK;
    }
    for (; stretch->end < limit && belongs(memo, question, stretch->end); stretch->end++) {
        TRY(budget_spend(budget, WORK_PER_HEAP));
    }
    *end = stretch->end < limit ? stretch->end : limit;
    return STATUS_OK;
}
