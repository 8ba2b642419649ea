#include "theory/heap/engines/extension.h"

enum {
    SCAN_WORK = 12,         // Of starting and ending a scan.
    SCAN_BYTES_A_UNIT = 48, // How far a scan gets for one unit of work.
    FIRST_STRETCH = 512,
};

size_t amounts_below(Amounts amounts, size_t limit) {
    size_t low = 0;
    size_t high = amounts.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if ((size_t)amounts.items[middle] < limit) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static size_t find_take(const Extension *game, size_t heap, uint64_t value, size_t first,
                        size_t last) {
    Amounts amounts = game->rules.leave_one;
    for (size_t index = 0; index < amounts.count; index++) {
        size_t amount = (size_t)amounts.items[index];
        if (amount > last) {
            break;
        }
        if (amount >= first && sequence_get(game->values, heap - amount) == value) {
            return amount;
        }
    }
    return 0;
}

static size_t find_split(const Extension *game, size_t heap, uint64_t value, size_t first,
                         size_t last, int64_t *work) {
    Amounts amounts = game->rules.leave_two;
    for (size_t index = 0; index < amounts.count && (size_t)amounts.items[index] < last; index++) {
        size_t amount = (size_t)amounts.items[index];
        size_t total = heap - amount;
        size_t first_part = first > amount ? first - amount : 1;
        size_t last_part = smaller(last - amount, (total - game->rules.unequal) / 2);
        if (first_part <= last_part) {
            size_t part = game->kernels->scan(game->values, total, value, first_part, last_part);
            size_t scanned = (part == 0 ? last_part : part) - first_part;
            *work += SCAN_WORK + (int64_t)(scanned * game->values->width / SCAN_BYTES_A_UNIT);
            if (part != 0) {
                return part + amount;
            }
        }
    }
    return 0;
}

size_t extension_find_move(const Extension *game, size_t heap, uint64_t value, size_t first,
                           size_t last, int64_t *work) {
    if (value == 0 && can_take_all(&game->rules, heap)) {
        return heap;
    }
    last = smaller(last, heap - 1);
    size_t offset = find_take(game, heap, value, first, last);
    *work += (int64_t)game->rules.leave_one.count;
    // Several amounts take turns over growing stretches, as one of them may never give the value.
    size_t stretch = game->rules.leave_two.count == 1 ? heap : FIRST_STRETCH;
    for (; offset == 0 && first <= last; first += stretch, stretch *= 4) {
        offset = find_split(game, heap, value, first, smaller(first + stretch - 1, last), work);
    }
    return offset;
}

Status extension_append(Budget *budget, Extension *game, uint64_t value) {
    TRY(sequence_append(budget, game->values, value));
    if (value == game->bound) {
        game->bound *= 2;
    }
    return STATUS_OK;
}

Status extension_spend(Budget *budget, const Extension *game, int64_t work) {
    // A caller that extends in steps has described the whole run already.
    if (budget->progress.total < game->goal) {
        budget->progress = (Progress){"values", 0, game->goal};
    }
    budget->progress.done = game->values->count;
    return budget_spend(budget, work);
}
