// The nim-values of all small heaps, or all small pairs, of a game.
#ifndef NIM_POSITION_TABLE_H
#define NIM_POSITION_TABLE_H

#include "solve/search/search.h"

typedef struct {
    Game *game;
    bool misere;
    uint64_t rows;    // The heaps, or the first entries, from 0.
    uint64_t columns; // The second entries. 1 for heaps.
} Table;

// Appends the values, row by row.
Status table_fill(Search *search, Table table, Sequence *values);

#endif
