// Heaps go in batches. An amount that reaches from the whole batch to known, non-empty heaps is
// applied to all of it by one vector load. Only the shortest and the longest go heap by heap.
#include "theory/heap/engines/takes.h"

enum {
    BANDS_A_WORD = 64 / BAND,
    WORDS = 256 / 64 + 1, // Of a set that has room for every byte and for their mex.
};

typedef struct {
    const Extension *game;
    const ByteMove *moves; // One for each amount before `long_begin`.
    size_t start;
    size_t short_end;  // The amounts before this index may reach into the batch.
    size_t long_begin; // The amounts from this index on may exceed a heap.
    size_t words_ready;
    uint64_t words[WORDS][BATCH]; // The options by all but the short amounts.
} TakesBatch;

static uint64_t bit_in_word(size_t value, size_t word) {
    return (uint64_t)(value / 64 == word) << value % 64;
}

static void add_long_amounts(TakesBatch *batch, size_t word) {
    const uint8_t *values = batch->game->values->data;
    size_t end = batch->start + BATCH;
    Amounts takes = batch->game->rules.leave_one;
    for (size_t index = batch->long_begin; index < takes.count; index++) {
        size_t amount = (size_t)takes.items[index];
        if (amount >= end) {
            break;
        }
        for (size_t heap = amount + 1; heap < end; heap++) {
            batch->words[word][heap - batch->start] |= bit_in_word(values[heap - amount], word);
        }
    }
}

static void add_whole_heaps(TakesBatch *batch) {
    Amounts whole = batch->game->rules.leave_none;
    for (size_t index = amounts_below(whole, batch->start);
         index < whole.count && (size_t)whole.items[index] < batch->start + BATCH; index++) {
        batch->words[0][(size_t)whole.items[index] - batch->start] |= 1;
    }
}

static void gather_word(TakesBatch *batch, size_t word) {
    const Extension *game = batch->game;
    size_t first_band = BANDS_A_WORD * word;
    size_t band_count = smaller(BANDS_A_WORD, game->bound / BAND - first_band);
    Band bands[BANDS_A_WORD] = {0};
    game->kernels->gather(bands, first_band, band_count,
                          (const uint8_t *)game->values->data + batch->start,
                          batch->moves + batch->short_end, batch->long_begin - batch->short_end);
    game->kernels->join_bands(batch->words[word], bands, BANDS_A_WORD);
    add_long_amounts(batch, word);
    if (word == 0) {
        add_whole_heaps(batch);
    }
}

// A word is gathered only when a heap of the batch gets that far.
static size_t value_of(TakesBatch *batch, size_t heap) {
    const uint8_t *values = batch->game->values->data;
    for (size_t word = 0;; word++) {
        if (word == batch->words_ready) {
            gather_word(batch, batch->words_ready++);
        }
        uint64_t options = batch->words[word][heap - batch->start];
        for (size_t index = batch->short_end; index-- > 0;) {
            options |= bit_in_word(values[heap - batch->moves[index].offset], word);
        }
        if (options != UINT64_MAX) {
            return 64 * word + (size_t)__builtin_ctzll(~options);
        }
    }
}

// Stops early after a value that raises the bound.
static Status extend_by_batch(Budget *budget, Extension *game, TakesBatch *batch) {
    Sequence *values = game->values;
    uint8_t *bytes = values->data;
    size_t end = smaller(batch->start + BATCH, game->goal);
    for (size_t heap = batch->start; heap < end; heap++) {
        size_t value = value_of(batch, heap);
        if (value == game->bound) {
            values->count = heap;
            return extension_append(budget, game, value);
        }
        bytes[heap] = (uint8_t)value;
    }
    values->count = end;
    return STATUS_OK;
}

Status takes_extend(Budget *budget, ByteMoves *moves, Extension *game) {
    Amounts takes = game->rules.leave_one;
    const Sequence *values = game->values;
    TakesBatch batch = {.game = game, .short_end = amounts_below(takes, BATCH)};
    TRY(ARRAY_RESERVE(budget, *moves, amounts_below(takes, game->goal) + 1));
    batch.moves = moves->items;
    while (values->count < smaller(game->goal, UINT32_MAX) && values->width == 1) {
        batch.start = values->count;
        batch.long_begin = amounts_below(takes, batch.start);
        batch.words_ready = 0;
        for (; moves->count < batch.long_begin; moves->count++) {
            moves->items[moves->count] = (ByteMove){.offset = (uint32_t)takes.items[moves->count]};
        }
        TRY(extend_by_batch(budget, game, &batch));
        size_t work_a_word = 100 + BATCH * batch.short_end + 2 * batch.long_begin;
        TRY(extension_spend(budget, game, (int64_t)(batch.words_ready * work_a_word)));
    }
    return STATUS_OK;
}
