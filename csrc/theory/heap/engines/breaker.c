#include "theory/heap/engines/breaker.h"

#include <string.h>

// A set of values: those whose entries hold the stamp.
typedef struct {
    uint8_t *entries;
    uint8_t stamp;
} Marks;

void breaker_init(Breaker *breaker, const Code *code, bool is_misere) {
    *breaker = (Breaker){
        .code = code, .summary = code_summarise(code), .is_misere = is_misere, .value_bound = 2};
    partitions_init(&breaker->partitions, &breaker->summary);
}

void breaker_free(Budget *budget, Breaker *breaker) {
    for (size_t index = 0; index < breaker->tails.count; index++) {
        ARRAY_FREE(budget, breaker->tails.items[index].seen);
    }
    ARRAY_FREE(budget, breaker->tails);
    ARRAY_FREE(budget, breaker->seen);
    partitions_free(budget, &breaker->partitions);
}

bool breaker_may_split(const Breaker *breaker, Sizes shape, size_t count, bool or_more,
                       size_t total, uint64_t value) {
    const Partitions *partitions = &breaker->partitions;
    size_t depth = partitions->families[shape].depth;
    if (count > depth || total > partitions->largest_heap + 1) {
        return true;
    }
    for (size_t heaps = count; heaps <= (or_more ? depth : count); heaps++) {
        if (partitions_reach(partitions, shape, heaps, total, value)) {
            return true;
        }
    }
    return false;
}

static void mark(Marks marks, uint64_t value) {
    marks.entries[value] = marks.stamp;
}

// Each of these marks the values of some ways to leave `total` tokens, and returns the work done.

static size_t mark_pairs(const Sequence *values, Sizes shape, size_t total, Marks marks) {
    size_t last = (shape == SIZES_ANY ? total : total - 1) / 2;
    for (size_t part = 1; part <= last; part++) {
        mark(marks, sequence_get(values, part) ^ sequence_get(values, total - part));
    }
    return 2 * last;
}

static void mark_copies(const Sequence *values, const Digit *digit, size_t count, size_t size,
                        Marks marks) {
    if (digit_sizes(digit, count) == SIZES_EQUAL) {
        mark(marks, count % 2 == 0 ? 0 : sequence_get(values, size));
    }
}

static size_t mark_equal_heaps(const Sequence *values, const Digit *digit, size_t total,
                               Marks marks) {
    size_t divisor = 1;
    for (; divisor * divisor <= total; divisor++) {
        if (total % divisor == 0) {
            mark_copies(values, digit, divisor, total / divisor, marks);
            mark_copies(values, digit, total / divisor, divisor, marks);
        }
    }
    return 6 * divisor;
}

static size_t mark_many_heaps(const Partitions *partitions, Sizes shape, size_t count, size_t total,
                              Marks marks) {
    for (size_t value = 0; value < partitions->value_count; value++) {
        if (partitions_reach(partitions, shape, count, total, value)) {
            mark(marks, value);
        }
    }
    return 4 * partitions->value_count;
}

static size_t mark_digit(const Breaker *breaker, const Sequence *values, const Digit *digit,
                         size_t total, Marks marks) {
    size_t work = 10;
    if (total == 0) {
        if (digit_sizes(digit, 0) != SIZES_NONE) {
            mark(marks, breaker->is_misere ? 1 : 0); // The value of no heaps at all.
        }
        return work;
    }
    if (digit_sizes(digit, 1) != SIZES_NONE) {
        mark(marks, sequence_get(values, total));
    }
    const CodeSummary *summary = &breaker->summary;
    if (summary->most_with_sizes[SIZES_EQUAL] > 0) {
        work += mark_equal_heaps(values, digit, total, marks);
    }
    for (int count = 2; count <= summary->most_heaps && count <= summary->uniform_from; count++) {
        Sizes shape = digit_sizes(digit, (size_t)count);
        if (shape != SIZES_NONE && shape != SIZES_EQUAL) {
            work += count == 2
                        ? mark_pairs(values, shape, total, marks)
                        : mark_many_heaps(&breaker->partitions, shape, (size_t)count, total, marks);
        }
    }
    return work;
}

// Lengthens a set of values with zeros, so that it holds every option and one value more.
static Status fit_set(Budget *budget, ByteArray *set, size_t value_bound) {
    if (set->count <= value_bound) {
        TRY(ARRAY_RESERVE(budget, *set, value_bound + 1));
        memset(set->items + set->count, 0, value_bound + 1 - set->count);
        set->count = value_bound + 1;
    }
    return STATUS_OK;
}

// Past the last term, a heap has the options of the heap one tail's length below, and those of
// one more round of the tail. Marking twice does no harm, so a stopped call can be repeated.
static Status mark_tail(Budget *budget, Breaker *breaker, const Sequence *values,
                        TailOptions **options) {
    size_t heap = breaker->next_heap;
    size_t length = breaker->code->tail.count;
    if (heap % length == breaker->tails.count) {
        TRY(ARRAY_PUSH(budget, breaker->tails, (TailOptions){0}));
    }
    *options = &breaker->tails.items[heap % length];
    TRY(fit_set(budget, &(*options)->seen, breaker->value_bound));
    Marks marks = {(*options)->seen.items, 1};
    size_t first = (size_t)breaker->summary.last_amount + 1;
    for (size_t amount = first; amount < first + length && amount <= heap; amount++) {
        const Digit *digit = &breaker->code->tail.items[amount % length];
        size_t work = mark_digit(breaker, values, digit, heap - amount, marks);
        TRY(budget_spend(budget, (int64_t)work));
    }
    while ((*options)->seen.items[(*options)->least_unseen] != 0) {
        (*options)->least_unseen++;
    }
    return STATUS_OK;
}

// Marks the options of the digits before the tail.
static Status mark_terms(Budget *budget, Breaker *breaker, const Sequence *values) {
    const Code *code = breaker->code;
    size_t heap = breaker->next_heap;
    TRY(fit_set(budget, &breaker->seen, breaker->value_bound));
    if (++breaker->stamp == 0) {
        memset(breaker->seen.items, 0, breaker->seen.count);
        breaker->stamp = 1;
        TRY(budget_spend(budget, (int64_t)breaker->seen.count / 16));
    }
    Marks marks = {breaker->seen.items, breaker->stamp};
    // With a tail, the amounts between the terms have digits too.
    bool is_sparse = code->tail.count == 0;
    size_t steps = is_sparse ? code->terms.count : (size_t)breaker->summary.last_amount + 1;
    for (size_t step = 0; step < steps; step++) {
        Term term = is_sparse ? code->terms.items[step]
                              : (Term){(int64_t)step, code_digit(code, (int64_t)step)};
        if ((uint64_t)term.amount > heap) {
            break;
        }
        size_t total = heap - (size_t)term.amount;
        size_t work = mark_digit(breaker, values, &term.digit, total, marks);
        TRY(budget_spend(budget, (int64_t)work));
    }
    return STATUS_OK;
}

static Status append_value(Budget *budget, Breaker *breaker, Sequence *values,
                           const TailOptions *tail) {
    size_t value = tail == NULL ? 0 : tail->least_unseen;
    TRY(mark_terms(budget, breaker, values));
    const uint8_t *seen = breaker->seen.items;
    while (seen[value] == breaker->stamp || (tail != NULL && tail->seen.items[value] != 0)) {
        value++;
    }
    bool is_misere_end =
        breaker->is_misere && memchr(seen, breaker->stamp, breaker->seen.count) == NULL;
    return sequence_append(budget, values, is_misere_end ? 1 : value);
}

Status breaker_extend(Budget *budget, Breaker *breaker, Sequence *values, size_t count) {
    TRY(sequence_reserve(budget, values, count, 0));
    while (breaker->next_heap < count) {
        size_t heap = breaker->next_heap;
        TRY(partitions_cover(budget, &breaker->partitions, values, heap, count));
        TailOptions *tail = NULL;
        if (breaker->code->tail.count > 0) {
            TRY(mark_tail(budget, breaker, values, &tail));
        }
        if (heap == values->count) {
            TRY(append_value(budget, breaker, values, tail));
        }
        while (sequence_get(values, heap) >= breaker->value_bound) {
            breaker->value_bound *= 2;
        }
        budget->progress.done = ++breaker->next_heap;
        TRY(budget_spend(budget, 30));
    }
    return STATUS_OK;
}
