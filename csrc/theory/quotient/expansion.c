#include "theory/quotient/expansion.h"

#include <string.h>

#define NO_MEMBER UINT32_MAX

enum {
    COUNTER_STATES_LIMIT = 2048,
    PAIRS_LIMIT = 1 << 23,
    // The powers of nearly every element end in a cycle of 1 or 2. A failure with many copies of a
    // heap may mean a longer one, so its counter allows for 3, 4, 6 and 12 too.
    USUAL_CYCLE = 2,
    LONG_CYCLE = 12,
    MANY_COPIES = 8,
};

static size_t add_counts(const Expansion *expansion, size_t left, size_t right) {
    size_t total = 0;
    size_t place = 1;
    for (size_t index = 0; index < expansion->chosen_count; index++) {
        size_t size = expansion->chosen[index].size;
        size_t count = left / place % size + right / place % size;
        if (count >= size) {
            size_t cycle = expansion->chosen[index].cycle;
            count = size - cycle + (count - size) % cycle;
        }
        total += count * place;
        place *= size;
    }
    return total;
}

// A state of the counters is a number with one digit for each.
static Status build_counters(Budget *budget, Expansion *expansion) {
    TRY(ARRAY_RESERVE(budget, expansion->count_of_heap, expansion->heap_count));
    Element *count_of_heap = expansion->count_of_heap.items;
    memset(count_of_heap, 0, expansion->heap_count * sizeof *count_of_heap);
    size_t states = 1;
    for (size_t index = 0; index < expansion->chosen_count; index++) {
        count_of_heap[expansion->chosen[index].heap] = (Element)states;
        states *= expansion->chosen[index].size;
    }
    monoid_free(budget, &expansion->counters);
    TRY(monoid_allocate(budget, &expansion->counters, states));
    for (size_t left = 0; left < states; left++) {
        for (size_t right = 0; right < states; right++) {
            monoid_row(&expansion->counters, left)[right] =
                (Element)add_counts(expansion, left, right);
        }
        TRY(budget_spend(budget, 10 * (int64_t)(states * expansion->chosen_count)));
    }
    expansion->valuation.counters = &expansion->counters;
    expansion->valuation.count_of_heap = count_of_heap;
    return STATUS_OK;
}

static Status add_member(Budget *budget, Expansion *expansion, Pair pair, Link least) {
    size_t index = valuation_index(&expansion->valuation, pair);
    expansion->member_at.items[index] = (uint32_t)expansion->members.count;
    TRY(ARRAY_PUSH(budget, expansion->members, pair));
    return ARRAY_PUSH(budget, expansion->least, least);
}

static Status add_generator(Budget *budget, Expansion *expansion, uint32_t heap) {
    Pair factor = valuation_of_heap(&expansion->valuation, heap);
    TRY(ARRAY_PUSH(budget, expansion->generators, heap));
    // The list grows as it is read, which adds any number of copies, in increasing order.
    for (uint32_t member = 0; member < expansion->members.count; member++) {
        Pair product =
            valuation_multiply(&expansion->valuation, factor, expansion->members.items[member]);
        if (expansion_member(expansion, product) == NO_MEMBER) {
            TRY(add_member(budget, expansion, product, (Link){member, heap}));
        }
        TRY(budget_spend(budget, 6));
    }
    return STATUS_OK;
}

static Status list_members(Budget *budget, Expansion *expansion) {
    size_t size = valuation_size(&expansion->valuation);
    TRY(ARRAY_RESERVE(budget, expansion->member_at, size));
    memset(expansion->member_at.items, 0xFF, size * sizeof(uint32_t));
    expansion->members.count = 0;
    expansion->least.count = 0;
    expansion->generators.count = 0;
    TRY(add_member(budget, expansion, (Pair){IDENTITY, IDENTITY}, (Link){0}));
    for (uint32_t heap = 0; heap < expansion->heap_count; heap++) {
        Pair pair = valuation_of_heap(&expansion->valuation, heap);
        if (expansion_member(expansion, pair) == NO_MEMBER) {
            TRY(add_generator(budget, expansion, heap));
        }
    }
    return budget_spend(budget, (int64_t)(size + expansion->heap_count));
}

// Where a position first differs from the least one of its member: an index, or its length.
static size_t first_difference(const Expansion *expansion, const IndexArray *position) {
    uint32_t member = 0;
    for (size_t index = 0; index < position->count; index++) {
        Pair factor = valuation_of_heap(&expansion->valuation, position->items[index]);
        member = expansion_multiply(expansion, member, factor);
    }
    size_t index = 0;
    while (member != 0 && expansion->least.items[member].heap == position->items[index]) {
        member = expansion->least.items[member].rest;
        index++;
    }
    return index;
}

// Chooses a counter that tells the copies of a heap in a position from any fewer.
static bool choose_counter(Expansion *expansion, const IndexArray *position, uint32_t heap) {
    uint32_t copies = 0;
    for (size_t index = 0; index < position->count; index++) {
        copies += position->items[index] == heap;
    }
    Counter counter = {heap, copies + 1, USUAL_CYCLE};
    if (copies >= MANY_COPIES) {
        counter = (Counter){heap, copies + LONG_CYCLE, LONG_CYCLE};
    }
    size_t states = expansion->counters.order * counter.size;
    if (expansion->chosen_count == EXPANSION_COUNTERS || states > COUNTER_STATES_LIMIT ||
        states * expansion->valuation.base->order > PAIRS_LIMIT) {
        return false;
    }
    expansion->chosen[expansion->chosen_count++] = counter;
    return true;
}

Status expansion_build(Budget *budget, Expansion *expansion, const Candidate *candidate,
                       size_t heap_count, const IndexArray *position, bool *fits) {
    expansion->valuation.base = &candidate->monoid;
    expansion->valuation.base_of_heap = candidate->of_heap.items;
    expansion->heap_count = heap_count;
    *fits = true;
    while (*fits) {
        TRY(build_counters(budget, expansion));
        TRY(list_members(budget, expansion));
        size_t index = first_difference(expansion, position);
        if (index == position->count) {
            break;
        }
        *fits = choose_counter(expansion, position, position->items[index]);
    }
    return STATUS_OK;
}

// The values of the options of heap n are values[ends[n]] to values[ends[n + 1] - 1].
typedef struct {
    PairArray values;
    IndexArray ends;
} OptionValues;

static Status evaluate_generators(Budget *budget, const Expansion *expansion,
                                  const MoveTable *options, OptionValues *evaluated) {
    size_t next = 0;
    TRY(ARRAY_PUSH(budget, evaluated->ends, 0));
    for (size_t heap = 0; next < expansion->generators.count; heap++) {
        if (heap == expansion->generators.items[next]) {
            TRY(move_table_evaluate(budget, options, heap, &expansion->valuation,
                                    &evaluated->values));
            next++;
        }
        TRY(ARRAY_PUSH(budget, evaluated->ends, (uint32_t)evaluated->values.count));
    }
    return STATUS_OK;
}

// The options of a least position belong to earlier members, whose outcomes are known.
static bool has_winning_move(const Expansion *expansion, const OptionValues *evaluated,
                             size_t member, int64_t *work) {
    const Valuation *valuation = &expansion->valuation;
    Pair passed = {IDENTITY, IDENTITY};
    uint32_t previous = UINT32_MAX;
    while (member != 0) {
        Link link = expansion->least.items[member];
        if (link.heap != previous) {
            Pair context =
                valuation_multiply(valuation, passed, expansion->members.items[link.rest]);
            uint32_t end = evaluated->ends.items[link.heap + 1];
            for (uint32_t index = evaluated->ends.items[link.heap]; index < end; index++) {
                Pair left = valuation_multiply(valuation, evaluated->values.items[index], context);
                *work += 4;
                if (expansion->losing.items[expansion_member(expansion, left)]) {
                    return true;
                }
            }
        }
        *work += 4;
        passed = valuation_multiply(valuation, valuation_of_heap(valuation, link.heap), passed);
        previous = link.heap;
        member = link.rest;
    }
    return false;
}

Status expansion_find_outcomes(Budget *budget, Expansion *expansion, const MoveTable *options) {
    size_t count = expansion->members.count;
    TRY(ARRAY_RESERVE(budget, expansion->losing, count));
    // Under misère play, the player who finds no move has won.
    expansion->losing.items[0] = false;
    OptionValues evaluated = {0};
    Status status = evaluate_generators(budget, expansion, options, &evaluated);
    for (size_t member = 1; member < count && status == STATUS_OK; member++) {
        int64_t work = 0;
        expansion->losing.items[member] = !has_winning_move(expansion, &evaluated, member, &work);
        status = budget_spend(budget, work);
    }
    ARRAY_FREE(budget, evaluated.values);
    ARRAY_FREE(budget, evaluated.ends);
    return status;
}

void expansion_free(Budget *budget, Expansion *expansion) {
    monoid_free(budget, &expansion->counters);
    ARRAY_FREE(budget, expansion->count_of_heap);
    ARRAY_FREE(budget, expansion->members);
    ARRAY_FREE(budget, expansion->least);
    ARRAY_FREE(budget, expansion->member_at);
    ARRAY_FREE(budget, expansion->generators);
    ARRAY_FREE(budget, expansion->losing);
}
