// Any text is a code or is refused. A code's spelling means the same rules, and a period that is
// proved early agrees with the values that are computed without it.
#include <assert.h>
#include <string.h>

#include "small_budget.h"
#include "theory/heap/run.h"

enum {
    PROVED_WITHIN = 60,
    COMPARED_HEAPS = 150,
};

static void check_spelling(Budget *budget, const Code *code) {
    ByteArray text = {0};
    Code again = {0};
    Status status = code_write(budget, code, &text);
    if (status == STATUS_OK) {
        status = code_parse(budget, (const char *)text.items, text.count, &again);
    }
    assert(status != STATUS_ARGUMENT);
    if (status == STATUS_OK) {
        assert(again.terms.count == code->terms.count && again.tail.count == code->tail.count);
        for (size_t amount = 0; amount < text.count; amount++) {
            Digit first = code_digit(code, (int64_t)amount);
            Digit second = code_digit(&again, (int64_t)amount);
            assert(digit_equals(&first, &second));
        }
    }
    code_free(budget, &again);
    ARRAY_FREE(budget, text);
}

// The breaker takes any code, so it checks the other methods as well as the proofs.
static void check_values(Budget *budget, HeapTable *table) {
    Breaker breaker;
    breaker_init(&breaker, &table->code, false);
    Sequence *expected = NULL;
    Proof result;
    if (run_period(budget, table, PROVED_WITHIN, NULL, &result) == STATUS_OK &&
        run_values(budget, table, COMPARED_HEAPS, NULL) == STATUS_OK &&
        sequence_new(budget, &expected) == STATUS_OK &&
        breaker_extend(budget, &breaker, expected, COMPARED_HEAPS) == STATUS_OK) {
        for (size_t heap = 0; heap < COMPARED_HEAPS; heap++) {
            assert(sequence_get(table->values, heap) == sequence_get(expected, heap));
        }
    }
    sequence_release(budget, expected);
    breaker_free(budget, &breaker);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Budget budget = small_budget();
    HeapTable table = {0};
    Status status = code_parse(&budget, (const char *)data, size, &table.code);
    assert(status != STATUS_ARGUMENT || strstr(budget.message, "at character") != NULL);
    if (status == STATUS_OK) {
        table_init(&table);
        check_spelling(&budget, &table.code);
        check_values(&budget, &table);
    }
    table_free(&budget, &table);
    assert(budget.memory_used == 0);
    return 0;
}
