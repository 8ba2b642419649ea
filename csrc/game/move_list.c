#include "game/move_list.h"

#include <inttypes.h>

enum {
    BYTES_PER_STATE = 16
};

Status move_list_close_move(Budget *budget, MoveList *list, const Game *game, size_t first_part) {
    SumBuffer *store = &list->store;
    size_t count = store->parts.count - first_part;
    bool may_be_solved = list->solved.states != NULL && count > 0;
    Part first = may_be_solved ? store->parts.items[first_part] : (Part){0};
    for (size_t index = first_part; index < store->parts.count && may_be_solved; index++) {
        Part part = store->parts.items[index];
        may_be_solved = part.game == game && part.length == first.length;
    }
    if (may_be_solved) {
        TRY(ARRAY_RESERVE(budget, *list->solved.answers, list->solved.answers->count + 1));
    }
    if (!may_be_solved || !move_list_add_answer(budget, list, store->words.items + first.offset,
                                                count, first.length)) {
        return move_list_close_single(budget, list, first_part);
    }
    store->parts.count = first_part;
    store->words.count = first.offset;
    return STATUS_OK;
}

// Returns the words of the new form's parameters, or NULL for STATUS_MEMORY.
static int64_t *add_bulk(Budget *budget, MoveList *list, Game *game, Form form, uint64_t size,
                         size_t parameters) {
    MoveGroup group = {form, 1, list->store.parts.count};
    int64_t *words = sum_buffer_add_blank(budget, &list->store, game, 1 + parameters);
    if (words == NULL || ARRAY_PUSH(budget, list->groups, group) != STATUS_OK) {
        return NULL;
    }
    words[0] = (int64_t)size;
    return words + 1;
}

static Status add_heap_form(Budget *budget, MoveList *list, Game *game, Form form, uint64_t size,
                            int64_t base) {
    int64_t *words = add_bulk(budget, list, game, form, size, 1);
    if (words == NULL) {
        return STATUS_MEMORY;
    }
    words[0] = base;
    return STATUS_OK;
}

Status move_list_add_range(Budget *budget, MoveList *list, Game *game, int64_t low, int64_t high) {
    if (low > high) {
        return STATUS_OK;
    }
    if (low < 0) {
        return BUDGET_FAIL(
            budget, STATUS_RULE,
            "to.range names the negative heap %" PRId64 "; start at math.max(0, low)", low);
    }
    return add_heap_form(budget, list, game, FORM_RANGE, (uint64_t)(high - low) + 1, low);
}

Status move_list_add_splits(Budget *budget, MoveList *list, Game *game, int64_t total,
                            bool unequal) {
    if (total < (unequal ? 3 : 2)) {
        return STATUS_OK;
    }
    return move_list_add_first_splits(budget, list, game, total, (unequal ? total - 1 : total) / 2);
}

Status move_list_add_first_splits(Budget *budget, MoveList *list, Game *game, int64_t total,
                                  int64_t last) {
    // Two equal coins are none, so that move must be seen to be the same as to().
    if (list->turns_coins && last >= 1 && last == total - last) {
        TRY(move_list_add_first_splits(budget, list, game, total, last - 1));
        return move_list_close_single(budget, list, list->store.parts.count);
    }
    return last < 1 ? STATUS_OK
                    : add_heap_form(budget, list, game, FORM_SPLITS, (uint64_t)last, total);
}

// word + multiple * step, for a result that is known to fit. Unsigned, since the product may not.
static int64_t advance(int64_t word, uint64_t multiple, int64_t step) {
    return (int64_t)((uint64_t)word + multiple * (uint64_t)step);
}

// The multiples of a direction that leave no entry negative, and the last that overflows none.
typedef struct {
    uint64_t first;
    uint64_t last;
    uint64_t last_that_fits;
} Multiples;

static void narrow_multiples(Multiples *multiples, int64_t entry, int64_t step) {
    if (step < 0) {
        uint64_t gain = 0 - (uint64_t)step;
        uint64_t needed = entry < 0 ? (0 - (uint64_t)entry - 1) / gain + 1 : 1;
        uint64_t fitting = ((uint64_t)INT64_MAX - (uint64_t)entry) / gain;
        if (needed > multiples->first) {
            multiples->first = needed;
        }
        if (fitting < multiples->last_that_fits) {
            multiples->last_that_fits = fitting;
        }
    } else if (entry < 0) {
        multiples->last = 0;
    } else if (step > 0) {
        uint64_t allowed = (uint64_t)(step == 1 ? entry : entry / step);
        if (allowed < multiples->last) {
            multiples->last = allowed;
        }
    }
}

Status move_list_add_line(Budget *budget, MoveList *list, Game *game, State state,
                          const int64_t *direction) {
    Multiples multiples = {1, UINT64_MAX, UINT64_MAX};
    bool ends = false;
    for (size_t at = 0; at < state.length; at++) {
        narrow_multiples(&multiples, state.words[at], direction[at]);
        ends = ends || direction[at] > 0;
    }
    if (!ends) {
        return BUDGET_FAIL(budget, STATUS_RULE,
                           "to.line needs a positive entry, or its moves would never end");
    }
    if (multiples.first > multiples.last) {
        return STATUS_OK;
    }
    if (multiples.last > multiples.last_that_fits) {
        return BUDGET_FAIL(budget, STATUS_RULE, "to.line makes an entry larger than 2^63 - 1");
    }
    uint64_t size = multiples.last - multiples.first + 1;
    int64_t *words = add_bulk(budget, list, game, FORM_LINE, size, 2 * state.length);
    if (words == NULL) {
        return STATUS_MEMORY;
    }
    for (size_t at = 0; at < state.length; at++) {
        words[at] = advance(state.words[at], 0 - multiples.last, direction[at]);
        words[state.length + at] = direction[at];
    }
    return STATUS_OK;
}

static Status add_step(Budget *budget, Bulk bulk, uint64_t step, SumBuffer *room) {
    if (bulk.form == FORM_SPLITS) {
        int64_t smaller = 1 + (int64_t)step;
        int64_t larger = bulk.base.words[0] - smaller;
        TRY(sum_buffer_add(budget, room, bulk.game, (State){&smaller, 1}));
        return sum_buffer_add(budget, room, bulk.game, (State){&larger, 1});
    }
    int64_t *words = sum_buffer_add_blank(budget, room, bulk.game, bulk.base.length);
    if (words == NULL) {
        return STATUS_MEMORY;
    }
    for (size_t at = 0; at < bulk.base.length; at++) {
        int64_t direction = bulk.form == FORM_LINE ? bulk.direction[at] : 1;
        words[at] = advance(bulk.base.words[at], step, direction);
    }
    return STATUS_OK;
}

Status move_list_move(Budget *budget, const MoveList *list, size_t index, uint64_t step,
                      SumBuffer *room, Sum *move) {
    if (!move_list_is_bulk(list, index)) {
        *move = move_list_single(list, index);
        return STATUS_OK;
    }
    sum_buffer_clear(room);
    TRY(add_step(budget, move_list_bulk(list, index), step, room));
    *move = sum_buffer_view(room);
    return STATUS_OK;
}

Status move_list_check_size(Budget *budget, uint64_t moves) {
    if (moves <= budget->memory_limit / BYTES_PER_STATE) {
        return STATUS_OK;
    }
    return BUDGET_FAIL(budget, STATUS_MEMORY,
                       "the position is too large to search: %" PRIu64 " moves pass the memory "
                       "budget of %zu bytes; raise it with nim.configure{ memory = bytes }, or "
                       "give the game a theory",
                       moves, budget->memory_limit);
}

void move_list_reset(MoveList *list, size_t limit) {
    list->groups.count = 0;
    sum_buffer_clear(&list->store);
    list->limit = limit;
    list->named_misere = false;
    list->grounds = 0;
}

void move_list_free(Budget *budget, MoveList *list) {
    ARRAY_FREE(budget, list->groups);
    sum_buffer_free(budget, &list->store);
}
