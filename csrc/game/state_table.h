// A set of states, each with a number that never changes and 32 bits for its owner's use.
// Keys are compared whole. A short state is packed into its entry, which takes 12 bytes.
#ifndef NIM_GAME_STATE_TABLE_H
#define NIM_GAME_STATE_TABLE_H

#include "game/sum.h"

typedef uint32_t StateId; // From 0, in order of arrival.

#define STATE_NONE UINT32_MAX

typedef struct {
    uint32_t key[2]; // In halves, so that the entry has no padding.
    uint32_t result; // STATE_NONE in a new entry.
} StateEntry;

// A zeroed table is empty.
typedef struct {
    ARRAY(StateEntry) entries;
    StateId *slots; // Open addressing. Their count is a power of two.
    size_t slot_count;
    ByteArray long_keys;
    // The slots that are to replace those, while they are being filled.
    StateId *next_slots;
    size_t next_cleared;
    StateId next_placed;
} StateTable;

StateId state_table_find(const StateTable *table, State state);

// Whether a number is that of this state. It is quicker than finding the state.
bool state_table_is(const StateTable *table, StateId id, State state);

// Finds the state, or adds it.
Status state_table_add(Budget *budget, StateTable *table, State state, StateId *id);

// The same for a table that outlasts the call, so that a slice may end while it grows.
Status state_table_add_or_pause(Budget *budget, StateTable *table, State state, StateId *id);

// Replaces the contents of `words` by a state's words.
Status state_table_read(Budget *budget, const StateTable *table, StateId id, IntegerArray *words);

// Keeps the first `count` states, and gives back the memory of the rest.
void state_table_truncate(Budget *budget, StateTable *table, size_t count);

void state_table_free(Budget *budget, StateTable *table);

#endif
