// What is known of one take-and-break game: its values so far, and perhaps a proved period.
#ifndef NIM_THEORY_HEAP_TABLE_H
#define NIM_THEORY_HEAP_TABLE_H

#include "theory/heap/periods/proof.h"
#include "theory/heap/tabulator.h"

typedef struct HeapTable HeapTable;

// Gives the least member of an endless subtraction set from `first` to `last`, or 0.
// It may run a user's code, which may use the same table.
typedef Status (*MemberSource)(Budget *budget, const HeapTable *table, int64_t first, int64_t last,
                               int64_t *member);

// What the table's values and the search for a proof have cost, in units of work.
typedef struct {
    double total;
    double tabulating;
    size_t heaps;     // That were tabulated, rather than read from a file or copied.
    double last_heap; // The mean of the latest step.
} Effort;

// Zero it, fill in `code` and the two fields after it, and call table_init.
struct HeapTable {
    Code code;
    bool is_misere;
    MemberSource next_member; // Only for an endless code.
    CodeSummary summary;
    int64_t members_known_to;
    int sources_running;
    Sequence *values; // NULL until some are needed.
    Tabulator tabulator;
    Proof proof;
    size_t searched; // No proof lies in this many values.
    Effort effort;
};

void table_init(HeapTable *table);
// Frees what was computed. Does nothing while the table's own MemberSource runs.
void table_forget(Budget *budget, HeapTable *table);
void table_free(Budget *budget, HeapTable *table);

size_t table_count(const HeapTable *table);

// Lists the members of an endless set that are below `count`.
Status table_list_members(Budget *budget, HeapTable *table, size_t count);

// Makes room for `count` values at once, so that a hopeless request fails early.
Status table_reserve(Budget *budget, HeapTable *table, size_t count);

// Makes sure of `count` values, by the period if it is proved.
Status table_extend(Budget *budget, HeapTable *table, size_t count);

// Looks for a proof in the first `count` values, which must be there.
Status table_prove(Budget *budget, HeapTable *table, size_t count);

// Has a new table treat a period as if it were proved. Such a table must not answer for a game.
Status table_assume(Budget *budget, HeapTable *table, Period period);

// Replaces the values by a longer list, taking a reference to it.
void table_adopt(Budget *budget, HeapTable *table, Sequence *values);

// False unless the heap is tabulated, or follows from the proved period and its value fits.
bool table_lookup(const HeapTable *table, uint64_t heap, uint64_t *value);

#endif
