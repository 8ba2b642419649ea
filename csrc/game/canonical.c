#include "game/canonical.h"

#include <stdlib.h>
#include <string.h>

enum {
    WORK_PER_MEMBER = 30
};

static int compare_members(const void *left_pointer, const void *right_pointer) {
    const Member *left = left_pointer;
    const Member *right = right_pointer;
    if (left->game != right->game) {
        return strcmp(left->game->identity, right->game->identity);
    }
    return state_compare(left->state, right->state);
}

// A move may name a coin twice, which leaves it as it is.
static void cancel_pairs(Canonical *canonical) {
    size_t kept = 0;
    for (size_t index = 0; index < canonical->count; index++) {
        Member member = canonical->items[index];
        if (kept > 0 && member.game->rules->cancels_pairs &&
            compare_members(&canonical->items[kept - 1], &member) == 0) {
            kept--;
        } else {
            canonical->items[kept++] = member;
        }
    }
    canonical->count = kept;
}

Status canonical_make(Budget *budget, Sum sum, Canonical *canonical) {
    canonical->count = 0;
    for (size_t index = 0; index < sum.count; index++) {
        Member member = {sum.parts[index].game, sum_state(sum, index)};
        bool is_nothing = false;
        TRY(game_is_nothing(budget, member.game, member.state, &is_nothing));
        if (!is_nothing) {
            TRY(ARRAY_PUSH(budget, *canonical, member));
        }
    }
    if (canonical->count > 1) {
        qsort(canonical->items, canonical->count, sizeof *canonical->items, compare_members);
        cancel_pairs(canonical);
    }
    return budget_spend(budget, (int64_t)(sum.count + 1) * WORK_PER_MEMBER);
}

bool canonical_equal(const Canonical *left, const Canonical *right) {
    if (left->count != right->count) {
        return false;
    }
    for (size_t index = 0; index < left->count; index++) {
        if (compare_members(&left->items[index], &right->items[index]) != 0) {
            return false;
        }
    }
    return true;
}

Status canonical_key(Budget *budget, const Canonical *canonical, IntegerArray *key) {
    key->count = 0;
    for (size_t index = 0; index < canonical->count; index++) {
        Member member = canonical->items[index];
        TRY(ARRAY_RESERVE(budget, *key, key->count + 2 + member.state.length));
        key->items[key->count++] = member.game->serial;
        key->items[key->count++] = (int64_t)member.state.length;
        state_copy(key->items + key->count, member.state);
        key->count += member.state.length;
    }
    return STATUS_OK;
}

static bool is_on_line(State state, Bulk line) {
    if (state.length != line.base.length) {
        return false;
    }
    size_t rising = 0;
    while (line.direction[rising] <= 0) {
        rising++;
    }
    if (state.words[rising] < line.base.words[rising]) {
        return false;
    }
    uint64_t step =
        (uint64_t)((state.words[rising] - line.base.words[rising]) / line.direction[rising]);
    for (size_t at = 0; at < state.length; at++) {
        uint64_t expected = (uint64_t)line.base.words[at] + step * (uint64_t)line.direction[at];
        if ((uint64_t)state.words[at] != expected) {
            return false;
        }
    }
    return step < line.size;
}

static bool is_a_step(const Canonical *canonical, Bulk bulk) {
    size_t parts = bulk.form == FORM_SPLITS ? 2 : 1;
    if (canonical->count != parts || canonical->items[0].game != bulk.game ||
        canonical->items[parts - 1].game != bulk.game) {
        return false;
    }
    State first = canonical->items[0].state;
    if (bulk.form == FORM_LINE) {
        return is_on_line(first, bulk);
    }
    int64_t heap = first.words[0];
    int64_t base = bulk.base.words[0];
    if (bulk.form == FORM_RANGE) {
        return heap >= base && (uint64_t)(heap - base) < bulk.size;
    }
    return heap >= 1 && (uint64_t)heap <= bulk.size &&
           canonical->items[1].state.words[0] == base - heap;
}

Status canonical_is_in_bulk(Budget *budget, const Canonical *canonical, Bulk bulk, bool *found) {
    if (canonical->count == 0 && bulk.form == FORM_RANGE) {
        return game_is_nothing(budget, bulk.game, bulk.base, found);
    }
    *found = is_a_step(canonical, bulk);
    return budget_spend(budget, WORK_PER_MEMBER);
}

Status canonical_is_named(Budget *budget, const Canonical *canonical, const MoveList *list,
                          size_t index, Canonical *room, bool *found) {
    if (move_list_is_bulk(list, index)) {
        return canonical_is_in_bulk(budget, canonical, move_list_bulk(list, index), found);
    }
    TRY(canonical_make(budget, move_list_single(list, index), room));
    *found = canonical_equal(canonical, room);
    return STATUS_OK;
}
