#include "theory/heap/engines/naive.h"

#include <string.h>

// Returns how many moves it marked.
static size_t mark_options(const EngineRules *rules, Sequence values, uint8_t *seen) {
    size_t heap = values.count;
    seen[0] = can_take_all(rules, heap);
    Amounts takes = rules->leave_one;
    size_t moves = amounts_below(takes, heap);
    for (size_t index = 0; index < moves; index++) {
        seen[sequence_get(&values, heap - (size_t)takes.items[index])] = 1;
    }
    size_t splits = amounts_below(rules->leave_two, heap);
    for (size_t index = 0; index < splits; index++) {
        size_t total = heap - (size_t)rules->leave_two.items[index];
        size_t last = (total - rules->unequal) / 2;
        for (size_t part = 1; part <= last; part++) {
            seen[sequence_get(&values, part) ^ sequence_get(&values, total - part)] = 1;
        }
        moves += last;
    }
    return moves;
}

Status naive_extend(Budget *budget, Extension *game, size_t count, ByteArray *seen) {
    while (game->values->count < count) {
        size_t size = game->bound + 1;
        TRY(ARRAY_RESERVE(budget, *seen, size));
        memset(seen->items, 0, size);
        size_t moves = mark_options(&game->rules, *game->values, seen->items);
        const uint8_t *missing = memchr(seen->items, 0, size);
        TRY(extension_append(budget, game, (uint64_t)(missing - seen->items)));
        TRY(extension_spend(budget, game, (int64_t)(16 + size / 16 + moves)));
    }
    return STATUS_OK;
}
