#include "game/pairs.h"

#include <stdlib.h>

enum {
    WORK_PER_COIN = 100
};

typedef struct {
    int64_t game; // Its serial.
    int64_t place;
    size_t index;
} Coin;

typedef ARRAY(Coin) CoinArray;

static int compare_coins(const void *left_pointer, const void *right_pointer) {
    const Coin *left = left_pointer;
    const Coin *right = right_pointer;
    const int64_t left_words[] = {left->game, left->place, (int64_t)left->index};
    const int64_t right_words[] = {right->game, right->place, (int64_t)right->index};
    return state_compare((State){left_words, 3}, (State){right_words, 3});
}

static Status list_coins(Budget *budget, Sum sum, CoinArray *coins) {
    for (size_t index = 0; index < sum.count; index++) {
        const Game *game = sum.parts[index].game;
        if (game->rules->cancels_pairs && sum_state(sum, index).words[0] != 0) {
            Coin coin = {game->serial, sum_state(sum, index).words[0], index};
            TRY(ARRAY_PUSH(budget, *coins, coin));
        }
    }
    if (coins->count > 1) {
        qsort(coins->items, coins->count, sizeof *coins->items, compare_coins);
    }
    return budget_spend(budget, (int64_t)coins->count * WORK_PER_COIN);
}

// A part that is to go is marked by a length of 0, which no heap has.
static void turn_down(SumBuffer *sum, size_t index, bool keeps_place) {
    Part *part = &sum->parts.items[index];
    sum->words.items[part->offset] = 0;
    part->length = keeps_place ? 1 : 0;
}

static void drop_marked(SumBuffer *sum) {
    size_t kept = 0;
    for (size_t index = 0; index < sum->parts.count; index++) {
        Part part = sum->parts.items[index];
        if (part.length > 0 || !part.game->rules->cancels_pairs) {
            sum->parts.items[kept++] = part;
        }
    }
    if (kept == 0) {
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
            if (pair[0].game == pair[1].game && pair[0].place == pair[1].place) {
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
