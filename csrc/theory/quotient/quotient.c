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
    if (least >= quotient_heap_count(quotient)) {
        return false;
    }
    *element = of_heap->items[quotient->nim_heaps + least];
    return true;
}

size_t quotient_p_count(const Quotient *quotient) {
    const Candidate *known = &quotient->learner.known;
    size_t count = 0;
    for (size_t element = 0; element < known->monoid.order; element++) {
        count += candidate_is_losing(known, element);
    }
    return count;
}

static bool find_factor(const Quotient *quotient, int64_t entry, Element *factor) {
    if (entry >= 0) {
        return quotient_element(quotient, (uint64_t)entry, factor);
    }
    size_t size = (size_t)sum_entry_nim_heap(entry);
    bool is_covered = size < quotient->nim_heaps && quotient_heap_count(quotient) > 0;
    *factor = is_covered ? quotient->learner.known.of_heap.items[size] : IDENTITY;
    return is_covered || size == 0;
}

bool quotient_product(const Quotient *quotient, State heaps, size_t left_out, Element *product) {
    const Monoid *monoid = &quotient->learner.known.monoid;
    *product = IDENTITY;
    if (monoid->order == 0) {
        return false;
    }
    for (size_t index = 0; index < heaps.length; index++) {
        Element factor = IDENTITY;
        if (!find_factor(quotient, heaps.words[index], &factor)) {
            return false;
        }
        *product = index == left_out ? *product : monoid_multiply(monoid, factor, *product);
    }
    return true;
}

// A position has the misère value v exactly when it loses beside a Nim heap of v.
static size_t find_value(const Quotient *quotient, Element element) {
    const Candidate *known = &quotient->learner.known;
    size_t value = 0;
    while (value < quotient->nim_heaps &&
           !candidate_is_losing(
               known, monoid_multiply(&known->monoid, element, known->of_heap.items[value]))) {
        value++;
    }
    return value;
}

Status quotient_list_values(Budget *budget, const Quotient *quotient, Element element,
                            bool wants_all, IntegerArray *values) {
    const Candidate *known = &quotient->learner.known;
    Element two = known->of_heap.items[2];
    Element two_twos = monoid_multiply(&known->monoid, two, two);
    bool repeats = false;
    values->count = 0;
    while (values->count <= known->monoid.order &&
           find_value(quotient, element) < quotient->nim_heaps) {
        TRY(ARRAY_PUSH(budget, *values, (int64_t)find_value(quotient, element)));
        if (repeats || !wants_all) {
            return STATUS_OK;
        }
        repeats = monoid_multiply(&known->monoid, element, two_twos) == element;
        element = monoid_multiply(&known->monoid, element, two);
    }
    values->count = 0;
    return STATUS_OK;
}

void quotient_append_reason(Budget *budget, const Quotient *quotient, Stop stop) {
    static const char *const WORDS[][2] = {
        [STOP_EFFORT] = {"the work allowed ran out at heap",
                         ", where the quotient may be infinite"},
        [STOP_OVERGROWN] = {"at heap",
                            " the quotient grows too large to hold, and may be infinite"},
        [STOP_OPEN] = {"a move from heap", " leaves something other than smaller heaps of the same "
                                           "game, or lies beyond its horizon"},
        [STOP_BUSY] = {"heap", " is still being worked on, by a call that the game's own rule has "
                               "interrupted"},
    };
    size_t heap = quotient_heap_count(quotient);
    budget_append(budget, "%s %zu%s", WORDS[stop][0], heap, WORDS[stop][1]);
}

void quotient_append_shortfall(Budget *budget, const Quotient *quotient, const Game *game,
                               Stop stop) {
    size_t count = quotient_heap_count(quotient);
    if (quotient->nim_heaps > 0) {
        budget_append(budget, "beside Nim heaps up to %zu, ", quotient->nim_heaps - 1);
    }
    if (count == 0) {
        budget_append(budget, "no misere quotient of %s is known: ", game->name);
    } else {
        budget_append(budget,
                      "the misere quotient of %s is known up to heap %zu, with order %zu, but ",
                      game->name, count - 1, quotient->learner.known.monoid.order);
    }
    quotient_append_reason(budget, quotient, stop);
}

// Plambeck's periodicity theorem (Plambeck and Siegel, "Misère quotients for impartial games").
//
// Take an octal code whose last non-zero digit is the k-th. Let n0 >= 1 and p >= 1. Suppose that
// heaps n and n + p are one element for n0 <= n < 2 n0 + p + k, in a quotient that covers them
// all. Then that holds for every n >= n0, and the quotient is that of the whole game. The proof
// compares only the moves of those heaps, so it holds just as well beside some Nim heaps.
static Status try_period(Budget *budget, Quotient *quotient) {
    const ElementArray *of_heap = &quotient->learner.known.of_heap;
    size_t count = quotient_heap_count(quotient);
    if (quotient->digits == NULL || quotient->period.period > 0 || count <= quotient->tried_count ||
        count <= quotient->last_digit) {
        return STATUS_OK;
    }
    // The heaps in hand allow n0 + p to be at most `middle`, and a later n0 asks for no more.
    size_t middle = (count - quotient->last_digit) / 2;
    Sequence elements = {
        .data = of_heap->items + quotient->nim_heaps, .count = count, .width = sizeof(Element)};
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
    learner->moves.first_own = quotient->nim_heaps;
    if (learner->moves.ends.count == learner_heap_count(learner)) {
        TRY(reader_add_heap(budget, &learner->moves, game, is_closed));
    }
    if (!*is_closed) {
        return STATUS_OK;
    }
    TRY(learner_step(budget, learner));
    size_t due = quotient->tried_count + quotient->tried_count / TRY_SPACING;
    return quotient_heap_count(quotient) > due ? try_period(budget, quotient) : STATUS_OK;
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
        budget->progress = (Progress){"quotient", quotient_heap_count(quotient), 0};
        int64_t before = budget_work(budget);
        Status status = do_round(budget, quotient, game, &is_closed);
        bool is_kept = status == STATUS_OK || status == STATUS_PAUSED;
        quotient->work += is_kept ? budget_work(budget) - before : 0;
        TRY(status);
        TRY(is_closed ? budget_pause(budget) : STATUS_OK);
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
    copy->digits = quotient->digits;
    copy->last_digit = quotient->last_digit;
    bool was_busy = quotient->busy;
    quotient->busy = true;
    Status status = learner_extract(budget, &quotient->learner, heap_count, &copy->learner.known);
    quotient->busy = was_busy;
    return status == STATUS_OK ? try_period(budget, copy) : status;
}

void quotient_clear(Budget *budget, Quotient *quotient) {
    learner_free(budget, &quotient->learner);
    *quotient = (Quotient){
        .digits = quotient->digits,
        .last_digit = quotient->last_digit,
        .nim_heaps = quotient->nim_heaps,
    };
}
