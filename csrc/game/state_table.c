#include "game/state_table.h"

#include <string.h>

// A packed key is the state's length in 4 bits, then its words in equal shares of 59 bits.
// Any other key has the top bit set, then 23 bits of the hash, then an offset in `long_keys`,
// where the length and the words stand as variable-length numbers.
enum {
    LENGTH_BITS = 4,
    PACKED_BITS = 59,
    PACKED_LENGTH_LIMIT = 1 << LENGTH_BITS,
    OFFSET_BITS = 40,
    LONGEST_NUMBER = 10,
    FIRST_SLOT_COUNT = 16,
    LEAST_PAUSED_GROWTH = 1 << 12,
    NEIGHBOURS = 4,
    WORK_PER_ENTRY = 30,
};

#define LONG_FLAG (UINT64_C(1) << 63)
#define OFFSET_MASK ((UINT64_C(1) << OFFSET_BITS) - 1)
#define NEIGHBOUR_STEP ((UINT64_C(1) << 62) + 1) // To the next slot, and another tag.
#define GOLDEN_MULTIPLIER UINT64_C(0x9E3779B97F4A7C15)

// Looked up, since a division would be the slowest step of a search in the table.
#define SHARE(length) (PACKED_BITS / (length))
static const uint8_t BITS_PER_WORD[PACKED_LENGTH_LIMIT] = {
    0,        SHARE(1), SHARE(2),  SHARE(3),  SHARE(4),  SHARE(5),  SHARE(6),  SHARE(7),
    SHARE(8), SHARE(9), SHARE(10), SHARE(11), SHARE(12), SHARE(13), SHARE(14), SHARE(15),
};

// 0, -1, 1, -2, ... become 0, 1, 2, 3, ..., so that small words of either sign are short.
static uint64_t zigzag(int64_t word) {
    return ((uint64_t)word << 1) ^ (0 - ((uint64_t)word >> 63));
}

static int64_t unzigzag(uint64_t number) {
    return (int64_t)((number & 1) != 0 ? ~(number >> 1) : number >> 1);
}

static uint64_t mix(uint64_t hash, uint64_t number) {
    hash = (hash ^ number) * GOLDEN_MULTIPLIER;
    hash = (hash ^ (hash >> 32)) * GOLDEN_MULTIPLIER;
    return hash ^ (hash >> 32);
}

// States that differ a little in their last word get neighbouring slots, since a search tends to
// meet them together, and a large table costs a cache miss for each place that is touched.
static uint64_t hash_of_packed(uint64_t key) {
    const unsigned shift = LENGTH_BITS + 1; // The bit between them is the word's sign.
    uint64_t neighbour = (key >> shift) % NEIGHBOURS;
    return mix(0, key - (neighbour << shift)) + neighbour * NEIGHBOUR_STEP;
}

// A slot has a state's number in its low bits, and the top of its hash in those left over. So most
// wrong slots are passed without reading their entries.
static uint32_t tag_of(uint64_t hash, size_t slot_count) {
    return (uint32_t)(hash >> 32) & ~(uint32_t)(slot_count - 1);
}

static uint8_t *write_number(uint8_t *bytes, uint64_t number) {
    for (; number >= 0x80; number >>= 7) {
        *bytes++ = (uint8_t)(number | 0x80);
    }
    *bytes++ = (uint8_t)number;
    return bytes;
}

static uint64_t read_number(const uint8_t **bytes) {
    uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        uint8_t byte = *(*bytes)++;
        number |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            return number;
        }
    }
}

static uint64_t key_of(const StateTable *table, StateId id) {
    uint64_t key = 0;
    memcpy(&key, table->entries.items[id].key, sizeof key);
    return key;
}

typedef struct {
    uint64_t key; // Of a long state, without the offset.
    uint64_t hash;
} Probe;

// Gives LONG_FLAG for a state that does not fit.
static inline uint64_t pack(State state) {
    if (state.length >= PACKED_LENGTH_LIMIT) {
        return LONG_FLAG;
    }
    unsigned bits = BITS_PER_WORD[state.length];
    uint64_t packed = 0;
    uint64_t all = 0;
    for (size_t at = 0; at < state.length; at++) {
        all |= zigzag(state.words[at]);
        packed = (packed << bits) | zigzag(state.words[at]);
    }
    return all >> bits == 0 ? (packed << LENGTH_BITS) | state.length : LONG_FLAG;
}

static inline Probe probe_for(State state) {
    uint64_t key = pack(state);
    if (key != LONG_FLAG) {
        return (Probe){key, hash_of_packed(key)};
    }
    uint64_t hash = state.length;
    for (size_t at = 0; at < state.length; at++) {
        hash = mix(hash, zigzag(state.words[at]));
    }
    return (Probe){LONG_FLAG | (hash & ~OFFSET_MASK), hash};
}

static uint64_t hash_of_entry(const StateTable *table, StateId id) {
    uint64_t key = key_of(table, id);
    if ((key & LONG_FLAG) == 0) {
        return hash_of_packed(key);
    }
    const uint8_t *bytes = table->long_keys.items + (key & OFFSET_MASK);
    uint64_t length = read_number(&bytes);
    uint64_t hash = length;
    for (uint64_t at = 0; at < length; at++) {
        hash = mix(hash, read_number(&bytes));
    }
    return hash;
}

static bool long_key_equals(const uint8_t *bytes, State state) {
    if (read_number(&bytes) != state.length) {
        return false;
    }
    for (size_t at = 0; at < state.length; at++) {
        if (read_number(&bytes) != zigzag(state.words[at])) {
            return false;
        }
    }
    return true;
}

static inline StateId find_probe(const StateTable *table, State state, Probe probe) {
    if (table->slot_count == 0) {
        return STATE_NONE;
    }
    size_t mask = table->slot_count - 1;
    bool is_long = (probe.key & LONG_FLAG) != 0;
    uint32_t tag = tag_of(probe.hash, table->slot_count);
    for (size_t slot = probe.hash & mask;; slot = (slot + 1) & mask) {
        if (table->slots[slot] == STATE_NONE) {
            return STATE_NONE;
        }
        StateId id = table->slots[slot] ^ tag;
        if (id > mask) {
            continue;
        }
        uint64_t key = key_of(table, id);
        if (!is_long && key == probe.key) {
            return id;
        }
        if (is_long && (key & ~OFFSET_MASK) == probe.key &&
            long_key_equals(table->long_keys.items + (key & OFFSET_MASK), state)) {
            return id;
        }
    }
}

StateId state_table_find(const StateTable *table, State state) {
    return find_probe(table, state, probe_for(state));
}

bool state_table_is(const StateTable *table, StateId id, State state) {
    uint64_t key = key_of(table, id);
    if ((key & LONG_FLAG) == 0) {
        return key == pack(state);
    }
    return long_key_equals(table->long_keys.items + (key & OFFSET_MASK), state);
}

static void place(StateId *slots, size_t slot_count, uint64_t hash, StateId id) {
    size_t slot = hash & (slot_count - 1);
    while (slots[slot] != STATE_NONE) {
        slot = (slot + 1) & (slot_count - 1);
    }
    slots[slot] = id | tag_of(hash, slot_count);
}

// The slots are at most two thirds full.
static bool slots_hold(size_t slot_count, size_t entries) {
    return entries <= slot_count / 3 * 2;
}

static size_t next_slot_count(const StateTable *table) {
    return table->slot_count == 0 ? FIRST_SLOT_COUNT : 2 * table->slot_count;
}

static void drop_next_slots(Budget *budget, StateTable *table) {
    budget_free(budget, table->next_slots, next_slot_count(table), sizeof(StateId));
    table->next_slots = NULL;
}

// The old slots stay until the new are ready, so this can be stopped, and then goes on.
static Status grow_slots(Budget *budget, StateTable *table, bool may_pause) {
    size_t count = next_slot_count(table);
    if (table->next_slots == NULL) {
        table->next_slots = budget_allocate(budget, count, sizeof(StateId));
        table->next_cleared = 0;
        table->next_placed = 0;
    }
    StateId *slots = table->next_slots;
    if (slots == NULL) {
        return STATUS_MEMORY;
    }
    while (table->next_cleared < count) {
        memset(slots + table->next_cleared, 0xFF, FIRST_SLOT_COUNT * sizeof *slots);
        table->next_cleared += FIRST_SLOT_COUNT;
        TRY(budget_spend(budget, WORK_PER_ENTRY));
        TRY(may_pause ? budget_pause(budget) : STATUS_OK);
    }
    while (table->next_placed < table->entries.count) {
        StateId id = table->next_placed++;
        place(slots, count, hash_of_entry(table, id), id);
        TRY(budget_spend(budget, WORK_PER_ENTRY));
        TRY(may_pause ? budget_pause(budget) : STATUS_OK);
    }
    budget_free(budget, table->slots, table->slot_count, sizeof *slots);
    table->slots = slots;
    table->slot_count = count;
    table->next_slots = NULL;
    return STATUS_OK;
}

static Status store_long_key(Budget *budget, ByteArray *keys, State state) {
    TRY(ARRAY_RESERVE(budget, *keys, keys->count + (state.length + 1) * LONGEST_NUMBER));
    uint8_t *end = write_number(keys->items + keys->count, state.length);
    for (size_t at = 0; at < state.length; at++) {
        end = write_number(end, zigzag(state.words[at]));
    }
    keys->count = (size_t)(end - keys->items);
    return STATUS_OK;
}

Status state_table_add(Budget *budget, StateTable *table, State state, StateId *id) {
    Probe probe = probe_for(state);
    *id = find_probe(table, state, probe);
    if (*id != STATE_NONE) {
        return STATUS_OK;
    }
    size_t count = table->entries.count;
    if (count >= INT32_MAX || table->long_keys.count > OFFSET_MASK) {
        return BUDGET_FAIL(budget, STATUS_UNSOLVED,
                           "the search passes the limit of 2^31 states, or 2^40 bytes of them");
    }
    if (!slots_hold(table->slot_count, count + 1)) {
        TRY(grow_slots(budget, table, false));
    }
    TRY(ARRAY_RESERVE(budget, table->entries, count + 1));
    if ((probe.key & LONG_FLAG) != 0) {
        probe.key |= table->long_keys.count;
        TRY(store_long_key(budget, &table->long_keys, state));
    }
    StateEntry *entry = &table->entries.items[table->entries.count++];
    memcpy(entry->key, &probe.key, sizeof probe.key);
    entry->result = STATE_NONE;
    *id = (StateId)count;
    place(table->slots, table->slot_count, probe.hash, *id);
    return STATUS_OK;
}

Status state_table_add_or_pause(Budget *budget, StateTable *table, State state, StateId *id) {
    size_t count = table->entries.count;
    if (budget->slice != NULL && count >= LEAST_PAUSED_GROWTH && count < INT32_MAX &&
        !slots_hold(table->slot_count, count + 1)) {
        TRY(grow_slots(budget, table, true));
    }
    return state_table_add(budget, table, state, id);
}

Status state_table_read(Budget *budget, const StateTable *table, StateId id, IntegerArray *words) {
    uint64_t key = key_of(table, id);
    if ((key & LONG_FLAG) != 0) {
        const uint8_t *bytes = table->long_keys.items + (key & OFFSET_MASK);
        size_t length = (size_t)read_number(&bytes);
        TRY(ARRAY_RESERVE(budget, *words, length));
        for (size_t at = 0; at < length; at++) {
            words->items[at] = unzigzag(read_number(&bytes));
        }
        words->count = length;
        return STATUS_OK;
    }
    size_t length = key % PACKED_LENGTH_LIMIT;
    unsigned bits = BITS_PER_WORD[length];
    TRY(ARRAY_RESERVE(budget, *words, length + 1));
    key >>= LENGTH_BITS;
    for (size_t at = length; at > 0; at--, key >>= bits) {
        words->items[at - 1] = unzigzag(key & ((UINT64_C(1) << bits) - 1));
    }
    words->count = length;
    return STATUS_OK;
}

// Keeps the larger block if the allocator refuses, and then keeps the earlier failure too.
static void *shrink(Budget *budget, void *block, size_t *capacity, size_t count, size_t size) {
    if (count >= *capacity) {
        return block;
    }
    Budget before = *budget;
    budget->reclaim = NULL;
    void *smaller = budget_resize(budget, block, *capacity, count, size);
    before.memory_used = budget->memory_used;
    *budget = before;
    if (smaller == NULL) {
        return block;
    }
    *capacity = count;
    return smaller;
}

void state_table_truncate(Budget *budget, StateTable *table, size_t count) {
    drop_next_slots(budget, table);
    if (count == 0) {
        state_table_free(budget, table);
        return;
    }
    for (StateId id = (StateId)count; id < table->entries.count; id++) {
        if ((key_of(table, id) & LONG_FLAG) != 0) {
            table->long_keys.count = (size_t)(key_of(table, id) & OFFSET_MASK);
            break;
        }
    }
    size_t slot_count = FIRST_SLOT_COUNT;
    while (!slots_hold(slot_count, count)) {
        slot_count *= 2;
    }
    ByteArray *keys = &table->long_keys;
    keys->items = shrink(budget, keys->items, &keys->capacity, keys->count + 1, 1);
    table->entries.count = count;
    table->entries.items =
        shrink(budget, table->entries.items, &table->entries.capacity, count, sizeof(StateEntry));
    table->slots = shrink(budget, table->slots, &table->slot_count, slot_count, sizeof(StateId));
    memset(table->slots, 0xFF, table->slot_count * sizeof(StateId));
    for (StateId id = 0; id < count; id++) {
        place(table->slots, table->slot_count, hash_of_entry(table, id), id);
    }
}

void state_table_free(Budget *budget, StateTable *table) {
    drop_next_slots(budget, table);
    ARRAY_FREE(budget, table->entries);
    ARRAY_FREE(budget, table->long_keys);
    budget_free(budget, table->slots, table->slot_count, sizeof *table->slots);
    *table = (StateTable){0};
}
