#include "theory/heap/engines/partitions.h"

#include <string.h>

enum {
    WORD_BITS = 64,
    LEAST_ROW_WORDS = 4,
};

typedef struct {
    uint64_t *words;
    RowExtent *extent;
} Row;

// One or more heaps that are being added to splits.
typedef struct {
    size_t tokens;
    size_t value;
} Addition;

void partitions_init(Partitions *partitions, const CodeSummary *summary) {
    *partitions = (Partitions){0};
    for (int shape = SIZES_ANY; shape < SIZES_EQUAL; shape++) {
        int most = summary->most_with_sizes[shape];
        if (shape == SIZES_ANY && most < summary->most_with_sizes[SIZES_UNEQUAL]) {
            most = summary->most_with_sizes[SIZES_UNEQUAL]; // Those are built from these.
        }
        SplitFamily *family = &partitions->families[shape];
        family->first_layer = partitions->layer_count;
        family->is_open = most == CODE_MANY_HEAPS;
        if (most >= 3) {
            family->depth = (size_t)(family->is_open ? summary->uniform_from : most);
        }
        partitions->layer_count += family->depth;
    }
}

void partitions_free(Budget *budget, Partitions *partitions) {
    ARRAY_FREE(budget, partitions->bits);
    ARRAY_FREE(budget, partitions->extents);
}

static size_t layer_of(const Partitions *partitions, Sizes shape, size_t count) {
    return partitions->families[shape].first_layer + count - 1;
}

static Row row_at(const Partitions *partitions, size_t layer, size_t value) {
    size_t index = value * partitions->layer_count + layer;
    return (Row){partitions->bits.items + index * partitions->row_words,
                 &partitions->extents.items[index]};
}

bool partitions_reach(const Partitions *partitions, Sizes shape, size_t count, size_t total,
                      uint64_t value) {
    if (value >= partitions->value_count) {
        return false;
    }
    Row row = row_at(partitions, layer_of(partitions, shape, count), (size_t)value);
    return (row.words[total / WORD_BITS] >> total % WORD_BITS & 1) != 0;
}

static void widen_extent(RowExtent *extent, size_t start, size_t end) {
    if (extent->end == 0 || start < extent->start) {
        extent->start = start;
    }
    if (end > extent->end) {
        extent->end = end;
    }
}

// Adds to `target` each total of `source` plus `tokens`, and returns the work done. It goes from
// the top down, so the two rows may be one.
static size_t merge_row(Row target, Row source, size_t tokens, size_t row_words) {
    size_t skip = tokens / WORD_BITS;
    unsigned shift = tokens % WORD_BITS;
    size_t start = source.extent->start;
    if (source.extent->end == 0 || start + skip >= row_words) {
        return 1;
    }
    size_t end = source.extent->end + 1; // The last word spills into the next.
    if (end + skip > row_words) {
        end = row_words - skip;
    }
    uint64_t *out = target.words + skip;
    uint64_t upper = source.words[end - 1];
    for (size_t word = end - 1; word > start; word--) {
        uint64_t lower = source.words[word - 1];
        out[word] |= upper << shift | lower >> 1 >> (WORD_BITS - 1 - shift);
        upper = lower;
    }
    out[start] |= upper << shift;
    widen_extent(target.extent, start + skip, end + skip);
    return 10 + 4 * (end - start); // Long runs wait for memory.
}

static size_t merge_layer(Partitions *partitions, size_t target, size_t source, Addition added) {
    size_t work = 0;
    for (size_t value = 0; value < partitions->value_count; value++) {
        work += merge_row(row_at(partitions, target, value ^ added.value),
                          row_at(partitions, source, value), added.tokens, partitions->row_words);
    }
    return work;
}

// Merges a layer into itself, so that no split gains the addition twice.
static size_t merge_once(Partitions *partitions, size_t layer, Addition added) {
    if (added.value == 0) {
        return merge_layer(partitions, layer, layer, added);
    }
    size_t words = partitions->row_words;
    Row spare = row_at(partitions, 0, partitions->value_count);
    size_t work = 0;
    for (size_t value = 0; value < partitions->value_count; value++) {
        if (value < (value ^ added.value)) {
            Row one = row_at(partitions, layer, value);
            Row other = row_at(partitions, layer, value ^ added.value);
            memcpy(spare.words, one.words, words * sizeof *one.words);
            *spare.extent = *one.extent;
            work += merge_row(one, other, added.tokens, words);
            work += merge_row(other, spare, added.tokens, words);
        }
    }
    return work;
}

// Gives each split one more heap, and returns the work done. The splits come from `source`, in
// their state before this call.
static size_t add_one_copy(Partitions *partitions, Sizes target, Sizes source, Addition heap) {
    const SplitFamily *family = &partitions->families[target];
    size_t work = 0;
    if (family->is_open) {
        size_t deepest = layer_of(partitions, target, family->depth);
        work += source == target ? merge_once(partitions, deepest, heap)
                                 : merge_layer(partitions, deepest,
                                               layer_of(partitions, source, family->depth), heap);
    }
    for (size_t count = family->depth; count >= 2; count--) {
        work += merge_layer(partitions, layer_of(partitions, target, count),
                            layer_of(partitions, source, count - 1), heap);
    }
    return work;
}

// Gives each split any number of copies of a heap, and returns the work done.
static size_t add_many_copies(Partitions *partitions, Sizes shape, Addition heap) {
    const SplitFamily *family = &partitions->families[shape];
    size_t work = 0;
    for (size_t count = 2; count <= family->depth; count++) {
        work += merge_layer(partitions, layer_of(partitions, shape, count),
                            layer_of(partitions, shape, count - 1), heap);
    }
    // Every number of copies is a sum of powers of two, and an even number has value 0.
    for (Addition copies = heap;
         family->is_open && copies.tokens < partitions->row_words * WORD_BITS;
         copies = (Addition){2 * copies.tokens, 0}) {
        size_t deepest = layer_of(partitions, shape, family->depth);
        work += merge_layer(partitions, deepest, deepest, copies);
    }
    return work;
}

static void add_lone_heap(Partitions *partitions, Sizes shape, Addition heap) {
    if (partitions->families[shape].depth > 0) {
        Row row = row_at(partitions, layer_of(partitions, shape, 1), heap.value);
        size_t word = heap.tokens / WORD_BITS;
        row.words[word] |= (uint64_t)1 << heap.tokens % WORD_BITS;
        widen_extent(row.extent, word, word + 1);
    }
}

// The heap is larger than all before it, so joined to any of their splits it makes an unequal one.
static size_t add_heap(Partitions *partitions, Addition heap) {
    size_t work = add_one_copy(partitions, SIZES_DISTINCT, SIZES_DISTINCT, heap);
    add_lone_heap(partitions, SIZES_DISTINCT, heap);
    work += add_one_copy(partitions, SIZES_UNEQUAL, SIZES_ANY, heap);
    work += add_many_copies(partitions, SIZES_UNEQUAL, heap);
    add_lone_heap(partitions, SIZES_ANY, heap);
    return work + add_many_copies(partitions, SIZES_ANY, heap);
}

// Adds empty rows until there are some for this value.
static Status make_room(Budget *budget, Partitions *partitions, uint64_t value) {
    while (value >= partitions->value_count) {
        size_t value_count = partitions->value_count == 0 ? 1 : 2 * partitions->value_count;
        size_t kept = partitions->value_count * partitions->layer_count;
        size_t rows = value_count * partitions->layer_count + 1;
        size_t words = partitions->row_words;
        TRY(ARRAY_RESERVE(budget, partitions->bits, rows * words));
        TRY(ARRAY_RESERVE(budget, partitions->extents, rows));
        memset(partitions->bits.items + kept * words, 0, (rows - kept) * words * sizeof(uint64_t));
        memset(partitions->extents.items + kept, 0, (rows - kept) * sizeof(RowExtent));
        partitions->value_count = value_count;
    }
    return STATUS_OK;
}

// Rows cannot be lengthened, as what fell off their ends is lost. So the work starts again, and
// the rows grow by at least a quarter to make that rare.
static void restart(Partitions *partitions, size_t total, size_t expected) {
    size_t horizon = expected < 2 * total ? expected : 2 * total;
    if (horizon < total + total / 4) {
        horizon = total + total / 4;
    }
    partitions->row_words = horizon / WORD_BITS + LEAST_ROW_WORDS;
    partitions->value_count = 0;
    partitions->largest_heap = 0;
}

Status partitions_cover(Budget *budget, Partitions *partitions, const Sequence *values,
                        size_t total, size_t expected) {
    if (partitions->layer_count == 0) {
        return STATUS_OK;
    }
    if (total >= partitions->row_words * WORD_BITS) {
        restart(partitions, total, expected);
    }
    while (partitions->largest_heap + 1 < total) {
        size_t heap = partitions->largest_heap + 1;
        uint64_t value = sequence_get(values, heap);
        TRY(make_room(budget, partitions, value));
        size_t work = add_heap(partitions, (Addition){heap, (size_t)value});
        partitions->largest_heap = heap;
        TRY(budget_spend(budget, (int64_t)work));
    }
    return STATUS_OK;
}
