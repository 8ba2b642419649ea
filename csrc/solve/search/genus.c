#include "solve/search/genus.h"

#include "solve/search/mex.h"
#include "solve/search/tameness.h"

enum {
    WORK_PER_TERM = 40
};

static uint64_t term(const IntegerArray *list, size_t heaps) {
    size_t at = heaps < list->count ? heaps : list->count - 2 + (heaps - list->count) % 2;
    return (uint64_t)list->items[at];
}

// With `heaps` heaps of 2, a move is in the position, or leaves 0 or 1 of a heap. A heap of 1 flips
// the last bit of a misère value.
static Status next_term(Stack *stack, const Frame *frame, IntegerArray *genus, size_t *longest) {
    Budget *budget = stack->budget;
    size_t heaps = genus->count;
    size_t end = stack->results.count;
    for (size_t index = frame->first_result; index < end; index++) {
        StateId number = (StateId)stack->results.items[index];
        TRY(state_table_read(budget, &joint_of(frame->game)->genera, number, &stack->sorted));
        TRY(ARRAY_PUSH(budget, stack->results, term(&stack->sorted, heaps)));
        TRY(budget_spend(budget, WORK_PER_TERM));
        *longest = stack->sorted.count > *longest ? stack->sorted.count : *longest;
    }
    if (heaps > 0) {
        TRY(ARRAY_PUSH(budget, stack->results, (uint64_t)genus->items[heaps - 1]));
        TRY(ARRAY_PUSH(budget, stack->results, (uint64_t)genus->items[heaps - 1] ^ 1));
    }
    uint64_t value = 1;
    if (stack->results.count > end) {
        TRY(mex_of_results(stack, end, &value));
    }
    stack->results.count = end;
    return ARRAY_PUSH(budget, *genus, (int64_t)value);
}

static bool ends_in_repeat(const IntegerArray *genus) {
    return genus->count > 2 && genus->items[genus->count - 1] == genus->items[genus->count - 3];
}

void genus_shorten(IntegerArray *genus) {
    while (ends_in_repeat(genus)) {
        genus->count--;
    }
}

Status genus_conclude(Stack *stack, Frame *frame, uint64_t *number) {
    IntegerArray *genus = &stack->joined;
    genus->count = 0;
    // Once the moves' lists alternate, each term depends on the last one and on parity alone.
    size_t longest = 0;
    while (genus->count <= longest || !ends_in_repeat(genus)) {
        TRY(next_term(stack, frame, genus, &longest));
    }
    genus_shorten(genus);
    StateId id = STATE_NONE;
    StateTable *genera = &joint_of(frame->game)->genera;
    TRY(state_table_add(stack->budget, genera, (State){genus->items, genus->count}, &id));
    *number = id;
    return STATUS_OK;
}

// With a heap of 2 added, a tame position is firm.
Status genus_of_tame(Budget *budget, uint64_t tameness, IntegerArray *genus) {
    uint64_t value = tameness_value(tameness);
    genus->count = 0;
    TRY(ARRAY_PUSH(budget, *genus, (int64_t)tameness_misere_value(tameness)));
    TRY(ARRAY_PUSH(budget, *genus, (int64_t)(value ^ 2)));
    return tameness_is_firm(tameness) ? STATUS_OK : ARRAY_PUSH(budget, *genus, (int64_t)value);
}
