#include "theory/quotient/quotient.h"

#include "theory/quotient/reader.h"

enum {
    HEAP_COUNT_LIMIT = 1 << 30,
    LARGE_TRIAL = 2048,
    TRY_SPACING = 16, // A period is looked for each time the known heaps grow by one in this many.
};

bool quotient_element(const Quotient *quotient, uint64_t heap, Element *element) {
    const ElementArray *of_heap = &quotient->learner.known.of_heap;
    uint64_t least = heap - period_rounds(&quotient->period, heap) * quotient->period.period;
    if (least >= of_heap->count) {
        return false;
    }
    *element = of_heap->items[least];
    return true;
}

static int64_t work_so_far(const Budget *budget) {
    return budget->work_done + BUDGET_POLL_INTERVAL - budget->work_left;
}

// Plambeck's periodicity theorem (Plambeck and Siegel, "Misère quotients for impartial games").
//
// Take an octal code whose last non-zero digit is the k-th. Let n0 >= 1 and p >= 1. Suppose that
// heaps n and n + p are one element for n0 <= n < 2 n0 + p + k, in a quotient that covers them
// all. Then that holds for every n >= n0, and the quotient is that of the whole game.
static Status try_period(Budget *budget, Quotient *quotient) {
    const ElementArray *of_heap = &quotient->learner.known.of_heap;
    size_t count = of_heap->count;
    if (!quotient->is_octal || quotient->period.period > 0 || count <= quotient->tried_count ||
        count <= quotient->last_digit) {
        return STATUS_OK;
    }
    // The heaps in hand allow n0 + p to be at most `middle`, and a later n0 asks for no more.
    size_t middle = (count - quotient->last_digit) / 2;
    Sequence elements = {.data = of_heap->items, .count = count, .width = sizeof(Element)};
    Period found;
    TRY(period_find(budget, &elements, count, count - middle, false, &found));
    if (found.period < middle) {
        quotient->period = found;
    }
    quotient->tried_count = count;
    return STATUS_OK;
}

static Status do_round(Budget *budget, Quotient *quotient, Game *game, bool *is_closed) {
    Learner *learner = &quotient->learner;
    if (learner->moves.ends.count == learner_heap_count(learner)) {
        TRY(reader_add_heap(budget, &learner->moves, game, is_closed));
    }
    if (!*is_closed) {
        return STATUS_OK;
    }
    TRY(learner_step(budget, learner));
    size_t due = quotient->tried_count + quotient->tried_count / TRY_SPACING;
    return learner_heap_count(learner) > due ? try_period(budget, quotient) : STATUS_OK;
}

static Status do_rounds(Budget *budget, Quotient *quotient, Game *game, Target target, Stop *stop) {
    const Learner *learner = &quotient->learner;
    Element element = IDENTITY;
    bool is_closed = true;
    while (!quotient_element(quotient, target.heap, &element)) {
        if (!is_closed) {
            *stop = STOP_OPEN;
        } else if (learner->overgrown || learner_heap_count(learner) == HEAP_COUNT_LIMIT) {
            *stop = STOP_OVERGROWN;
        } else if (quotient->work >= target.work) {
            *stop = STOP_EFFORT;
        }
        if (*stop != STOP_COVERED) {
            break;
        }
        budget->progress = (Progress){"quotient", learner_heap_count(learner), 0};
        int64_t before = work_so_far(budget);
        TRY(do_round(budget, quotient, game, &is_closed));
        quotient->work += work_so_far(budget) - before;
    }
    TRY(try_period(budget, quotient));
    if (quotient->period.period > 0) {
        *stop = STOP_COVERED;
    }
    return STATUS_OK;
}

Status quotient_extend(Budget *budget, Quotient *quotient, Game *game, Target target, Stop *stop) {
    *stop = STOP_COVERED;
    if (quotient->busy) {
        Element element = IDENTITY;
        *stop = quotient_element(quotient, target.heap, &element) ? STOP_COVERED : STOP_BUSY;
        return STATUS_OK;
    }
    quotient->busy = true;
    Status status = do_rounds(budget, quotient, game, target, stop);
    quotient->busy = false;
    // A trial that has run away would hold memory that a search may need next.
    bool is_large = quotient->learner.trial.monoid.order > LARGE_TRIAL;
    if (status == STATUS_MEMORY || (*stop == STOP_EFFORT && is_large)) {
        learner_drop_trial(budget, &quotient->learner);
    }
    return status;
}

Status quotient_extract(Budget *budget, Quotient *quotient, size_t heap_count, Quotient *copy) {
    copy->is_octal = quotient->is_octal;
    copy->last_digit = quotient->last_digit;
    bool was_busy = quotient->busy;
    quotient->busy = true;
    Status status = learner_extract(budget, &quotient->learner, heap_count, &copy->learner.known);
    quotient->busy = was_busy;
    return status == STATUS_OK ? try_period(budget, copy) : status;
}

void quotient_clear(Budget *budget, Quotient *quotient) {
    learner_free(budget, &quotient->learner);
    *quotient = (Quotient){.is_octal = quotient->is_octal, .last_digit = quotient->last_digit};
}
