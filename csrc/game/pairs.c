#include "game/pairs.h"

#include <inttypes.h>
#include <stdlib.h>

#include "game/blame.h"

enum {
    WORK_PER_COIN = 100
};

typedef struct {
    int64_t game; // Its serial.
    State place;
    size_t index;
} Coin;

typedef ARRAY(Coin) CoinArray;

static int compare_places(const Coin *left, const Coin *right) {
    if (left->game != right->game) {
        return left->game < right->game ? -1 : 1;
    }
    return state_compare(left->place, right->place);
}

static int compare_coins(const void *left_pointer, const void *right_pointer) {
    const Coin *left = left_pointer;
    const Coin *right = right_pointer;
    int order = compare_places(left, right);
    return order != 0 ? order : (left->index > right->index) - (left->index < right->index);
}

static Status list_coins(Budget *budget, Sum sum, CoinArray *coins) {
    for (size_t index = 0; index < sum.count; index++) {
        const Game *game = sum.parts[index].game;
        State place = sum_state(sum, index);
        if (game->rules->cancels_pairs && place.length > 0 && place.words[0] != 0) {
            Coin coin = {game->serial, place, index};
            TRY(ARRAY_PUSH(budget, *coins, coin));
        }
    }
    if (coins->count > 1) {
        qsort(coins->items, coins->count, sizeof *coins->items, compare_coins);
    }
    return budget_spend(budget, (int64_t)coins->count * WORK_PER_COIN);
}

// A part that is to go is marked by a length of 0, which no head has.
static void turn_down(SumBuffer *sum, size_t index, bool keeps_place) {
    Part *part = &sum->parts.items[index];
    sum->words.items[part->offset] = 0;
    part->length = keeps_place && part->game->rules->shape == SHAPE_HEAP ? 1 : 0;
}

static void drop_marked(SumBuffer *sum) {
    size_t kept = 0;
    for (size_t index = 0; index < sum->parts.count; index++) {
        Part part = sum->parts.items[index];
        if (part.length > 0 || !part.game->rules->cancels_pairs) {
            sum->parts.items[kept++] = part;
        }
    }
    if (kept == 0 && sum->parts.items[0].game->rules->shape == SHAPE_HEAP) {
        sum->parts.items[kept++].length = 1;
    }
    sum->parts.count = kept;
}

Status pairs_cancel(Budget *budget, SumBuffer *sum, bool keeps_places) {
    CoinArray coins = {0};
    Status status = list_coins(budget, sum_buffer_view(sum), &coins);
    if (status == STATUS_OK && coins.count > 1) {
        for (size_t at = 0; at + 1 < coins.count; at++) {
            const Coin *pair = &coins.items[at];
            if (compare_places(&pair[0], &pair[1]) == 0) {
                turn_down(sum, pair[0].index, keeps_places);
                turn_down(sum, pair[1].index, keeps_places);
                at++;
            }
        }
        drop_marked(sum);
    }
    ARRAY_FREE(budget, coins);
    return status;
}

static Status check_turned(Budget *budget, const Game *game, int64_t head, Sum turned) {
    for (size_t index = 0; index < turned.count; index++) {
        if (turned.parts[index].game->rules != game->rules) {
            return BUDGET_FAIL(budget, STATUS_RULE,
                               "a move of a coin game turns only its own coins");
        }
        int64_t place = sum_state(turned, index).words[0];
        if (place >= head) {
            return BUDGET_FAIL(budget, STATUS_RULE,
                               "the rule of a coin game names the other coins that turn, left of "
                               "the head at %" PRId64 "; it has named coin %" PRId64,
                               head, place);
        }
    }
    return STATUS_OK;
}

static Status check_group(Budget *budget, Game *game, int64_t head, const MoveList *list,
                          size_t group) {
    if (!move_list_is_bulk(list, group)) {
        return check_turned(budget, game, head, move_list_single(list, group));
    }
    Bulk bulk = move_list_bulk(list, group);
    int64_t last = bulk.base.words[0] - 1 + (bulk.form == FORM_RANGE ? (int64_t)bulk.size : 0);
    Part part = {game, 0, 1};
    return check_turned(budget, game, head, (Sum){&part, 1, &last});
}

Status pairs_check_moves(Budget *budget, Game *game, State head, const MoveList *list,
                         size_t first_group) {
    for (size_t group = first_group; group < list->groups.count; group++) {
        Status status = check_group(budget, game, head.words[0], list, group);
        if (status != STATUS_OK) {
            blame_state(budget, game, head);
            return status;
        }
    }
    return STATUS_OK;
}
