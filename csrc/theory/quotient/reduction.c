#include "theory/quotient/reduction.h"

#include <string.h>

#define NONE UINT32_MAX

enum {
    PARTITION_ARRAYS = 7
};

// Classes of members. Each array has one entry for each member, or for each class.
typedef struct {
    size_t size;
    size_t class_count;
    uint32_t *class_of;
    uint32_t *product;      // Each member times the generator at hand.
    uint32_t *target;       // The class of that product.
    uint32_t *first;        // The least member of a class.
    uint32_t *next;         // The next member of the same class.
    uint32_t *source;       // The class that last led to a target,
    uint32_t *source_class; // and the new class of its members that did.
} Partition;

static void link_classes(Partition *partition) {
    memset(partition->first, 0xFF, partition->class_count * sizeof(uint32_t));
    for (size_t member = partition->size; member-- > 0;) {
        partition->next[member] = partition->first[partition->class_of[member]];
        partition->first[partition->class_of[member]] = (uint32_t)member;
    }
}

// Parts the members of a class whose products lie in different classes.
static void split_classes(Partition *partition) {
    for (size_t member = 0; member < partition->size; member++) {
        partition->target[member] = partition->class_of[partition->product[member]];
    }
    link_classes(partition);
    memset(partition->source, 0xFF, partition->class_count * sizeof(uint32_t));
    uint32_t count = 0;
    for (uint32_t old = 0; old < partition->class_count; old++) {
        for (uint32_t member = partition->first[old]; member != NONE;
             member = partition->next[member]) {
            uint32_t target = partition->target[member];
            if (partition->source[target] != old) {
                partition->source[target] = old;
                partition->source_class[target] = count++;
            }
            partition->class_of[member] = partition->source_class[target];
        }
    }
    partition->class_count = count;
}

// As products commute, classes that one generator respects still do after others split them. So
// each generator takes a single turn.
static Status find_classes(Budget *budget, const Expansion *expansion, size_t order_limit,
                           Partition *partition) {
    partition->class_count = 1;
    for (size_t member = 0; member < partition->size; member++) {
        partition->class_of[member] = expansion->losing.items[member];
        if (expansion->losing.items[member]) {
            partition->class_count = 2;
        }
    }
    for (size_t index = 0; index < expansion->generators.count; index++) {
        Pair factor = valuation_of_heap(&expansion->valuation, expansion->generators.items[index]);
        for (size_t member = 0; member < partition->size; member++) {
            partition->product[member] = expansion_multiply(expansion, member, factor);
        }
        size_t before = 0;
        while (partition->class_count > before && partition->class_count <= order_limit) {
            before = partition->class_count;
            split_classes(partition);
            TRY(budget_spend(budget, 10 * (int64_t)partition->size));
        }
    }
    return STATUS_OK;
}

// Numbers the classes in the order of their least members.
static void sort_classes(Partition *partition) {
    uint32_t *renamed = partition->source;
    memset(renamed, 0xFF, partition->class_count * sizeof *renamed);
    uint32_t count = 0;
    for (uint32_t member = 0; member < partition->size; member++) {
        uint32_t old = partition->class_of[member];
        if (renamed[old] == NONE) {
            partition->first[count] = member;
            renamed[old] = count++;
        }
        partition->class_of[member] = renamed[old];
    }
}

// Needs the rows of the earlier elements.
static void fill_row(const Expansion *expansion, const Partition *partition, Candidate *reduced,
                     size_t element) {
    size_t order = reduced->monoid.order;
    Element *row = monoid_row(&reduced->monoid, element);
    Link least = reduced->least.items[element];
    if (least.rest == IDENTITY) {
        Pair factor = expansion->members.items[partition->first[element]];
        for (size_t other = 0; other < order; other++) {
            uint32_t product = expansion_multiply(expansion, partition->first[other], factor);
            row[other] = (Element)partition->class_of[product];
        }
        return;
    }
    const Element *rest = monoid_row(&reduced->monoid, least.rest);
    const Element *heap = monoid_row(&reduced->monoid, reduced->of_heap.items[least.heap]);
    for (size_t other = 0; other < order; other++) {
        row[other] = heap[rest[other]];
    }
}

static void fill_completing(Candidate *reduced, const uint32_t *losing, size_t element) {
    size_t order = reduced->monoid.order;
    const Element *row = monoid_row(&reduced->monoid, element);
    uint64_t *completing = candidate_completing(reduced, element);
    for (size_t start = 0; start < order; start += 64) {
        uint64_t word = 0;
        for (size_t other = start + 64 < order ? start + 64 : order; other-- > start;) {
            word = 2 * word + losing[row[other]];
        }
        completing[start / 64] = word;
    }
}

static Status fill_candidate(Budget *budget, const Expansion *expansion, Partition *partition,
                             Candidate *reduced) {
    size_t order = partition->class_count;
    sort_classes(partition);
    TRY(candidate_allocate(budget, reduced, order));
    for (size_t heap = 0; heap < expansion->heap_count; heap++) {
        uint32_t member =
            expansion_member(expansion, valuation_of_heap(&expansion->valuation, heap));
        TRY(ARRAY_PUSH(budget, reduced->of_heap, (Element)partition->class_of[member]));
    }
    uint32_t *losing = partition->target;
    for (size_t element = 0; element < order; element++) {
        Link least = expansion->least.items[partition->first[element]];
        least.rest = partition->class_of[least.rest];
        TRY(ARRAY_PUSH(budget, reduced->least, least));
        losing[element] = expansion->losing.items[partition->first[element]];
    }
    for (size_t element = 0; element < order; element++) {
        fill_row(expansion, partition, reduced, element);
        fill_completing(reduced, losing, element);
        TRY(budget_spend(budget, 2 * (int64_t)order));
    }
    return STATUS_OK;
}

Status reduction_build(Budget *budget, const Expansion *expansion, size_t order_limit,
                       Candidate *reduced) {
    size_t size = expansion->members.count;
    uint32_t *block = budget_allocate(budget, PARTITION_ARRAYS * size, sizeof *block);
    if (block == NULL) {
        return STATUS_MEMORY;
    }
    Partition partition = {
        .size = size,
        .class_of = block,
        .product = block + size,
        .target = block + 2 * size,
        .first = block + 3 * size,
        .next = block + 4 * size,
        .source = block + 5 * size,
        .source_class = block + 6 * size,
    };
    Status status = find_classes(budget, expansion, order_limit, &partition);
    if (status == STATUS_OK && partition.class_count <= order_limit) {
        status = fill_candidate(budget, expansion, &partition, reduced);
    }
    budget_free(budget, block, PARTITION_ARRAYS * size, sizeof *block);
    return status;
}
