#include "theory/heap/sparse/common.h"

#include <string.h>

enum {
    MOST_PAGE_BYTES = 16 << 20, // Moves that reach further than this allows go heap by heap.
    HEAPS_A_POLL = 1 << 16,
};

size_t common_usual_bands(const Census *census, const Extension *game) {
    float shares[LARGEST_SPARSE_BOUND / 2 / BAND] = {0};
    for (size_t value = 0; value < game->bound; value++) {
        shares[common_code_of(census->division, value) / BAND] += census->frequencies.items[value];
    }
    size_t bands = game->bound / 2 / BAND;
    for (float beyond = 0; bands > 1; bands--) {
        beyond += shares[bands - 1];
        if (beyond * BATCH > 0.5F) {
            break;
        }
    }
    return bands;
}

Status common_add_rare(Budget *budget, Common *common, const Extension *game, size_t heap,
                       size_t value) {
    Amounts splits = game->rules.leave_two;
    TRY(ARRAY_RESERVE(budget, common->moves, common->moves.count + splits.count));
    for (size_t index = 0; index < splits.count; index++) {
        CommonMove move = {heap + (size_t)splits.items[index], value};
        common->moves.items[common->moves.count++] = move;
    }
    common->last_rare = heap;
    common->listed = heap + 1;
    return STATUS_OK;
}

static Status list_takes(Budget *budget, Common *common, const Extension *game) {
    Amounts takes = game->rules.leave_one;
    for (size_t index = 0; index < takes.count; index++) {
        // An odd amount turns a common heap of an alternating division into a rare option.
        if (!common->division.alternates || takes.items[index] % 2 == 0) {
            TRY(ARRAY_PUSH(budget, common->moves, ((CommonMove){(size_t)takes.items[index], 0})));
        }
    }
    return STATUS_OK;
}

static Status list_rare_heaps(Budget *budget, Common *common, const Extension *game, size_t end) {
    const Sequence values = *game->values;
    const Division division = common->division;
    for (size_t heap = common->listed; heap < end; heap++) {
        size_t value = sequence_get(&values, heap);
        if (!division_is_common(division, value, heap)) {
            TRY(common_add_rare(budget, common, game, heap, value));
        }
    }
    common->listed = end;
    return STATUS_OK;
}

static Status list_moves(Budget *budget, Common *common, Division division, const Extension *game) {
    if (common->listed == 0 || division.mask != common->division.mask ||
        division.alternates != common->division.alternates) {
        common->division = division;
        common->listed = 0;
        common->last_rare = 0;
        common->moves.count = 0;
        TRY(list_takes(budget, common, game));
        common->listed = 1;
    }
    while (common->listed < game->values->count) {
        size_t first = common->listed;
        size_t end = smaller(first + HEAPS_A_POLL, game->values->count);
        TRY(list_rare_heaps(budget, common, game, end));
        TRY(budget_spend(budget, 2 * (int64_t)(end - first)));
    }
    return STATUS_OK;
}

static Status build_codes(Budget *budget, Common *common, size_t bound) {
    common->codes = bound / 2;
    common->no_code = larger(common->codes, 64);
    TRY(ARRAY_RESERVE(budget, common->encode, 2 * bound));
    TRY(ARRAY_RESERVE(budget, common->decode, bound));
    TRY(ARRAY_RESERVE(budget, common->bit_of, 3 * common->no_code));
    for (size_t index = 0; index < 2 * bound; index++) {
        size_t value = index / 2;
        size_t parity = index % 2;
        size_t code = common_code_of(common->division, value);
        if (division_is_common(common->division, value, parity)) {
            common->encode.items[index] = (uint32_t)code;
            common->decode.items[2 * code + parity] = (uint32_t)value;
        } else {
            common->encode.items[index] = (uint32_t)common->no_code;
        }
    }
    memset(common->bit_of.items, 0, 3 * common->no_code * sizeof(uint64_t));
    for (size_t bit = 0; bit < 64; bit++) {
        common->bit_of.items[common->no_code + bit] = (uint64_t)1 << bit;
    }
    return STATUS_OK;
}

// Far enough for nearly every move, and for new ones too while rare heaps keep coming.
static size_t choose_reach(const Common *common, size_t pages) {
    size_t index = common->moves.count - common->moves.count / 1024;
    size_t offset = index == 0 ? 0 : common->moves.items[index - 1].offset;
    size_t wanted = smaller(offset + offset / 2, MOST_PAGE_BYTES / pages);
    return block_start(wanted) + FAR_OFFSET + BLOCK;
}

static Status build_pages(Budget *budget, Common *common, const Sequence *values) {
    size_t start = block_start(values->count);
    size_t pages = larger(common->codes / PAGE, 1);
    size_t reach = choose_reach(common, pages);
    PlaneShape shape = {.count = pages, .heaps_a_byte = 1, .reach = reach, .blank = PAGE};
    TRY(planes_reset(budget, &common->pages, shape, start));
    for (size_t heap = start > reach ? start - reach : 1; heap < values->count; heap++) {
        size_t code = common_code_at(common, values, heap);
        if (code != common->no_code) {
            common_record(planes_at(&common->pages, heap), common->pages.stride, code);
        }
        TRY(budget_spend(budget, 2));
    }
    return STATUS_OK;
}

static Status table_near_moves(Budget *budget, Common *common) {
    TRY(ARRAY_RESERVE(budget, common->near, NEAR_MOVES_A_STEP));
    common->near.count = 0;
    // The nearest go last, as they must wait for the latest values.
    for (size_t index = common->moves_tabled; index-- > 0;) {
        CommonMove move = common->moves.items[index];
        if (move.offset < MIDDLE_OFFSET) {
            size_t code = common_code_of(common->division, move.value);
            TRY(ARRAY_PUSH(budget, common->near, ((NearMove){-(ptrdiff_t)move.offset, code})));
        }
    }
    while (common->near.count % NEAR_MOVES_A_STEP != 0) {
        NearMove last = common->near.items[common->near.count - 1];
        TRY(ARRAY_PUSH(budget, common->near, last));
    }
    return STATUS_OK;
}

// Tables the moves with offsets from `first` up to `end`.
static Status table_moves(Budget *budget, const Common *common, CommonMoves *table, size_t first,
                          size_t end) {
    TRY(ARRAY_RESERVE(budget, table->moves, common->moves_tabled + 1));
    table->moves.count = 0;
    for (size_t page = 0; page < common->pages.shape.count; page++) {
        for (size_t index = 0; index < common->moves_tabled; index++) {
            CommonMove move = common->moves.items[index];
            size_t code = common_code_of(common->division, move.value);
            if (code / PAGE == page && move.offset >= first && move.offset < end) {
                table->moves.items[table->moves.count++] =
                    (ByteMove){(uint32_t)move.offset, (uint32_t)(code % PAGE) * 0x01010101};
            }
        }
        table->ends[page] = (uint32_t)table->moves.count;
    }
    return STATUS_OK;
}

// Counts as tabled the moves up to the first that reaches beyond the pages. Says if any are new.
static bool admit_moves(Common *common) {
    size_t before = common->moves_tabled;
    while (common->moves_tabled < common->moves.count &&
           common->moves.items[common->moves_tabled].offset <= common->pages.shape.reach) {
        common->moves_tabled++;
    }
    return common->moves_tabled > before;
}

Status common_reset(Budget *budget, Common *common, const Census *census, const Extension *game) {
    TRY(list_moves(budget, common, census->division, game));
    TRY(build_codes(budget, common, game->bound));
    TRY(build_pages(budget, common, game->values));
    common->usual_bands = common_usual_bands(census, game);
    common->moves_tabled = 0;
    admit_moves(common);
    TRY(table_near_moves(budget, common));
    TRY(table_moves(budget, common, &common->middle, MIDDLE_OFFSET, FAR_OFFSET));
    return table_moves(budget, common, &common->far, FAR_OFFSET, SIZE_MAX);
}

Status common_advance(Budget *budget, Common *common, size_t start) {
    planes_advance(&common->pages, start);
    return admit_moves(common) ? table_moves(budget, common, &common->far, FAR_OFFSET, SIZE_MAX)
                               : STATUS_OK;
}

void common_erase(Common *common, size_t first, size_t end) {
    for (size_t page = 0; page < common->pages.shape.count; page++) {
        memset(planes_at(&common->pages, first) + page * common->pages.stride, PAGE, end - first);
    }
}

void common_free(Budget *budget, Common *common) {
    ARRAY_FREE(budget, common->moves);
    ARRAY_FREE(budget, common->encode);
    ARRAY_FREE(budget, common->decode);
    ARRAY_FREE(budget, common->bit_of);
    ARRAY_FREE(budget, common->pages.bytes);
    ARRAY_FREE(budget, common->near);
    ARRAY_FREE(budget, common->middle.moves);
    ARRAY_FREE(budget, common->far.moves);
}
