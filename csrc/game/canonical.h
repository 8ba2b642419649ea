// Comparing sums: the order of components does not count, and nor do dead empty heaps.
#ifndef NIM_GAME_CANONICAL_H
#define NIM_GAME_CANONICAL_H

#include "game/game.h"

typedef struct {
    Game *game;
    State state;
} Member;

// The components that count, in order. Their words stay in the sum that they came from.
typedef ARRAY(Member) Canonical;

Status canonical_make(Budget *budget, Sum sum, Canonical *canonical);

bool canonical_equal(const Canonical *left, const Canonical *right);

// Replaces the contents of `key` by words that only equal sums share.
Status canonical_key(Budget *budget, const Canonical *canonical, IntegerArray *key);

// Whether one of the bulk form's moves leaves this sum.
Status canonical_is_in_bulk(Budget *budget, const Canonical *canonical, Bulk bulk, bool *found);

// Whether group `index` of a list names the move. `room` is for the group's own canonical form.
Status canonical_is_named(Budget *budget, const Canonical *canonical, const MoveList *list,
                          size_t index, Canonical *room, bool *found);

#endif
