// Any bytes are a checkpoint or are refused. A checkpoint made of them reads back as it was
// written, and is refused once a byte is changed.
#include "theory/heap/checkpoint/checkpoint.h"

#include <assert.h>
#include <string.h>

#include "small_budget.h"

static Status decode(Budget *budget, const void *bytes, size_t size, Checkpoint *checkpoint) {
    FILE *stream = fmemopen((void *)bytes, size, "rb");
    assert(stream != NULL);
    Status status = checkpoint_decode(budget, stream, size, "input", checkpoint);
    (void)fclose(stream);
    return status;
}

static void check_round_trip(Budget *budget, const Checkpoint *written, size_t damage) {
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&bytes, &size);
    assert(stream != NULL && checkpoint_encode(stream, written));
    (void)fclose(stream);
    Checkpoint read = {0};
    assert(decode(budget, bytes, size, &read) == STATUS_OK);
    assert(read.rules.count == written->rules.count);
    assert(memcmp(read.rules.items, written->rules.items, read.rules.count) == 0);
    assert(read.values->count == written->values->count);
    for (size_t heap = 0; heap < read.values->count; heap++) {
        assert(sequence_get(read.values, heap) == sequence_get(written->values, heap));
    }
    checkpoint_free(budget, &read);
    bytes[damage % size] ^= 1;
    assert(decode(budget, bytes, size, &read) == STATUS_ARGUMENT);
    checkpoint_free(budget, &read);
    free(bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0 || size > UINT16_MAX) {
        return 0;
    }
    Budget budget = small_budget();
    Checkpoint checkpoint = {0};
    Status status = decode(&budget, data, size, &checkpoint);
    assert(status == STATUS_OK || strstr(budget.message, "'input'") != NULL);
    checkpoint_free(&budget, &checkpoint);

    assert(ARRAY_PUSH(&budget, checkpoint.rules, data[0]) == STATUS_OK);
    assert(sequence_new(&budget, &checkpoint.values) == STATUS_OK);
    for (size_t index = 0; index < size; index++) {
        uint64_t value = (uint64_t)data[index] << data[0] % 24;
        assert(sequence_append(&budget, checkpoint.values, value) == STATUS_OK);
    }
    check_round_trip(&budget, &checkpoint, data[size - 1]);
    checkpoint_free(&budget, &checkpoint);
    assert(budget.memory_used == 0);
    return 0;
}
