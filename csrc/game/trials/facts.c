#include "game/trials/facts.h"

#include "base/sizes.h"

enum {
    FIRST_HOMES = 128,
    SLOTS_AT_A_TIME = 4096,
    WORK_PER_SLOT = 10,
};

#define MOST_HOMES ((size_t)INT32_MAX)

static Facts merged(Facts old, Facts new) {
    uint32_t cost = facts_cost(old) > facts_cost(new) ? facts_cost(old) : facts_cost(new);
    Facts known = old | new;
    if (facts_are_exact(known)) {
        known = facts_are_exact(old) ? old : new;
    }
    return (known & (FACTS_EXACT | FACTS_BODY)) | cost << FACTS_VALUES;
}

// Gives whether it took an empty slot.
static bool put(uint32_t *slots, size_t homes, bool is_wide, Bits key, Facts facts) {
    size_t length = facts_slot_length(is_wide);
    uint32_t *slot = slots + facts_home(facts_hash(key), homes) * length;
    uint32_t *chosen = slot;
    for (int step = 0; step < FACTS_WINDOW; step++, slot += length) {
        if (slot[0] == 0) {
            chosen = slot;
            break;
        }
        if (bits_equal(facts_key_at(slot, is_wide), key)) {
            slot[0] = merged(slot[0], facts);
            return false;
        }
        chosen = facts_cost(slot[0]) < facts_cost(chosen[0]) ? slot : chosen;
    }
    bool was_empty = chosen[0] == 0;
    chosen[0] = facts;
    memcpy(chosen + 1, &key, (length - 1) * sizeof *chosen);
    return was_empty;
}

void facts_record(FactTable *table, Bits key, Facts facts) {
    if ((facts & (FACTS_EXACT | FACTS_BODY)) != 0) {
        table->count += put(table->slots, table->homes, table->is_wide, key, facts) ? 1 : 0;
    }
}

static size_t slot_size(const FactTable *table) {
    return facts_slot_length(table->is_wide) * sizeof *table->slots;
}

// Twice as many, but a quarter of the free memory stays for others. 0 if that gains too little.
static size_t affordable_homes(Budget *budget, const FactTable *table) {
    if (table->slots == NULL) {
        return FIRST_HOMES;
    }
    size_t wanted = smaller(2 * table->homes, MOST_HOMES);
    if (budget_has_room(budget, wanted + wanted / 2, slot_size(table))) {
        return wanted > table->homes ? wanted : 0;
    }
    size_t homes = smaller(wanted, budget_memory_left(budget) / slot_size(table) / 4 * 3);
    return homes > table->homes + table->homes / 4 ? homes : 0;
}

static Status fill_next_slots(Budget *budget, FactTable *table) {
    size_t length = facts_slot_length(table->is_wide);
    while (table->cleared < table->next_homes + FACTS_WINDOW) {
        size_t count = smaller(SLOTS_AT_A_TIME, table->next_homes + FACTS_WINDOW - table->cleared);
        memset(table->next_slots + table->cleared * length, 0, count * slot_size(table));
        table->cleared += count;
        TRY(budget_spend_or_pause(budget, (int64_t)count * WORK_PER_SLOT));
    }
    while (table->slots != NULL && table->moved < table->homes + FACTS_WINDOW) {
        const uint32_t *slot = table->slots + table->moved++ * length;
        if (slot[0] != 0) {
            Bits key = facts_key_at(slot, table->is_wide);
            put(table->next_slots, table->next_homes, table->is_wide, key, slot[0]);
        }
        TRY(budget_spend(budget, WORK_PER_SLOT));
        TRY(table->moved % SLOTS_AT_A_TIME == 0 ? budget_pause(budget) : STATUS_OK);
    }
    return STATUS_OK;
}

Status facts_make_room(Budget *budget, FactTable *table) {
    if (table->count < table->count_to_grow_at) {
        return STATUS_OK;
    }
    if (table->next_slots == NULL) {
        table->next_homes = affordable_homes(budget, table);
        if (table->next_homes == 0) {
            table->count_to_grow_at = table->count + table->homes / 8; // The budget may be raised.
            return STATUS_OK;
        }
        table->next_slots =
            budget_allocate(budget, table->next_homes + FACTS_WINDOW, slot_size(table));
        table->cleared = 0;
        table->moved = 0;
    }
    if (table->next_slots == NULL) {
        return STATUS_MEMORY;
    }
    TRY(fill_next_slots(budget, table));
    budget_free(budget, table->slots, table->homes + FACTS_WINDOW, slot_size(table));
    table->slots = table->next_slots;
    table->homes = table->next_homes;
    table->next_slots = NULL;
    table->count_to_grow_at = table->homes / 2;
    return STATUS_OK;
}

void facts_free(Budget *budget, FactTable *table) {
    budget_free(budget, table->slots, table->homes + FACTS_WINDOW, slot_size(table));
    budget_free(budget, table->next_slots, table->next_homes + FACTS_WINDOW, slot_size(table));
    *table = (FactTable){.is_wide = table->is_wide};
}
