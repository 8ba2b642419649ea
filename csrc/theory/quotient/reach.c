#include "theory/quotient/reach.h"

enum {
    WORK_PER_MOVE = 20
};

typedef struct {
    Budget *budget;
    const Quotient *quotient;
    Game *game;
    Element context;
    MoveList *list;
    IntegerArray heaps; // Room for one move.
} Aim;

static bool wins(const Aim *aim, State heaps) {
    const Candidate *known = &aim->quotient->learner.known;
    Element product = IDENTITY;
    quotient_product(aim->quotient, heaps, heaps.length, &product);
    return candidate_is_losing(known, monoid_multiply(&known->monoid, aim->context, product));
}

static Status offer(const Aim *aim, State heaps) {
    if (!move_list_is_cut(aim->list) && wins(aim, heaps)) {
        size_t first_part = aim->list->store.parts.count;
        for (size_t at = 0; at < heaps.length; at++) {
            TRY(sum_buffer_add(aim->budget, &aim->list->store, aim->game,
                               (State){heaps.words + at, 1}));
        }
        TRY(move_list_close_single(aim->budget, aim->list, first_part));
    }
    return budget_spend(aim->budget, WORK_PER_MOVE);
}

static Status offer_heap(const Aim *aim, uint64_t heap) {
    const int64_t word = (int64_t)heap;
    return offer(aim, (State){&word, 1});
}

// Splits repeat with the period once both parts are periodic, so a whole round of them without a
// win ends the search.
static Status offer_splits(const Aim *aim, uint64_t most, uint64_t total) {
    const Period *period = &aim->quotient->period;
    uint64_t quiet_since = period->preperiod;
    for (uint64_t part = 1; part <= most && !move_list_is_cut(aim->list); part++) {
        if (period->period > 0 && part > quiet_since + period->period) {
            break;
        }
        const int64_t pair[] = {(int64_t)part, (int64_t)(total - part)};
        size_t named = aim->list->groups.count;
        TRY(offer(aim, (State){pair, 2}));
        quiet_since = aim->list->groups.count > named && part > quiet_since ? part : quiet_since;
    }
    return STATUS_OK;
}

static Status offer_run(Aim *aim, MoveRun run) {
    const MoveTable *moves = &aim->quotient->learner.moves;
    if (run.form == RUN_SPLITS) {
        return offer_splits(aim, run.low, run.high);
    }
    if (run.form == RUN_RANGE) {
        for (uint64_t rest = run.low; rest <= run.high; rest++) {
            TRY(offer_heap(aim, rest - moves->first_own));
        }
        return STATUS_OK;
    }
    aim->heaps.count = 0;
    for (size_t part = run.low; part < run.high; part++) {
        int64_t heap = (int64_t)(moves->parts.items[part] - moves->first_own);
        TRY(ARRAY_PUSH(aim->budget, aim->heaps, heap));
    }
    return offer(aim, (State){aim->heaps.items, aim->heaps.count});
}

static Status offer_read_moves(Aim *aim, size_t heap) {
    const MoveTable *moves = &aim->quotient->learner.moves;
    size_t row = moves->first_own + heap;
    for (size_t at = move_table_start(moves, row); at < moves->ends.items[row]; at++) {
        TRY(offer_run(aim, moves->runs.items[at]));
    }
    return STATUS_OK;
}

static Status offer_octal_moves(const Aim *aim, uint64_t heap) {
    for (uint64_t amount = 0; amount <= aim->quotient->last_digit && amount <= heap; amount++) {
        uint8_t digit = aim->quotient->digits[amount];
        uint64_t rest = heap - amount;
        if ((digit & (rest == 0 ? DIGIT_LEAVES_NOTHING : DIGIT_LEAVES_ONE)) != 0) {
            TRY(offer_heap(aim, rest));
        }
        if ((digit & DIGIT_LEAVES_TWO) != 0) {
            TRY(offer_splits(aim, rest / 2, rest));
        }
    }
    return STATUS_OK;
}

Status quotient_reach(Budget *budget, const Quotient *quotient, Game *game, uint64_t heap,
                      Element context, MoveList *list) {
    Aim aim = {budget, quotient, game, context, list, {0}};
    // Only an octal code is covered beyond the heaps that were read.
    Status status = quotient->digits != NULL ? offer_octal_moves(&aim, heap)
                                             : offer_read_moves(&aim, (size_t)heap);
    ARRAY_FREE(budget, aim.heaps);
    return status;
}
