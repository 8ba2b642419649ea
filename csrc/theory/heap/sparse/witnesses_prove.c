// Learning is a greedy set cover: a heap that the list leaves in doubt adds its witness with the
// most frequent partner, if the scans that this is likely to save cost more than its row does.
#include "theory/heap/sparse/witnesses.h"

#include <string.h>

enum {
    VALUES_A_TASK = 16,
    MOST_NEW = 128, // Witnesses for one value from one block.
    LONGEST_LIST = 2048,
    ROW_WORK = 3,
    SCAN_OVERHEAD = 15,   // The branches that a scan makes the processor mispredict.
    BLOCKS_TO_REPAY = 32, // The search for a better witness than the one that a scan found.
    LEAST_SAVING = 5,     // The work that a witness must save in each block.
};

// The heaps that no witness shows to reach a value.
typedef struct {
    size_t value;
    size_t count;
    HeapSet heaps;
} Doubts;

typedef struct {
    int32_t place;
    unsigned shift;
} LearntWitness;

// Few bits are set, and not every processor counts them in one step.
static size_t count_heaps(const HeapSet *heaps) {
    size_t count = 0;
    for (size_t word = 0; word < BLOCK_WORDS; word++) {
        uint64_t x = heaps->words[word];
        x -= x >> 1 & 0x5555555555555555;
        x = (x & 0x3333333333333333) + (x >> 2 & 0x3333333333333333);
        x = (x + (x >> 4)) & 0x0F0F0F0F0F0F0F0F;
        count += x * 0x0101010101010101 >> 56;
    }
    return count;
}

static const uint8_t *planes_of(const ForecastProof *proof) {
    return planes_at(&proof->witnesses->planes, block_start(proof->first));
}

static void remove_row(const ForecastProof *proof, Doubts *doubts, LearntWitness witness) {
    Rows row = {.places = &witness.place};
    for (size_t shift = witness.shift; shift < SHIFTS; shift++) {
        row.ends[shift] = 1;
    }
    proof->game->kernels->remove_rows(&doubts->heaps, planes_of(proof), &row);
    doubts->count = count_heaps(&doubts->heaps);
}

// The offset of a move from `heap` to `value` that leaves a heap of the partner's value, or 0.
static size_t find_with_partner(const ForecastProof *proof, size_t heap, size_t value,
                                size_t partner, int64_t *work) {
    const Sequence values = *proof->game->values;
    Amounts takes = proof->game->rules.leave_one;
    for (size_t index = 0; partner == value && index < takes.count; index++) {
        if (sequence_get(&values, heap - (size_t)takes.items[index]) == partner) {
            return (size_t)takes.items[index];
        }
    }
    Amounts splits = proof->game->rules.leave_two;
    const uint32_t *parts = proof->witnesses->parts.items;
    const uint32_t *starts = proof->witnesses->part_starts.items + (value ^ partner);
    *work += 10 + (int64_t)(splits.count * (starts[1] - starts[0]) / 2);
    for (size_t split = 0; split < splits.count; split++) {
        size_t amount = (size_t)splits.items[split];
        for (size_t index = starts[0]; index < starts[1]; index++) {
            if (sequence_get(&values, heap - amount - parts[index]) == partner) {
                return amount + parts[index];
            }
        }
    }
    return 0;
}

static LearntWitness make_witness(const ForecastProof *proof, size_t offset, size_t partner) {
    size_t bytes_back = (offset + 7) / 8;
    return (LearntWitness){
        .place = (int32_t)(partner * proof->witnesses->planes.stride) - (int32_t)bytes_back,
        .shift = (unsigned)(8 * bytes_back - offset),
    };
}

static void add_witness(Rows *rows, LearntWitness witness) {
    // Each later group moves its first place to its end.
    for (size_t group = SHIFTS - 1; group > witness.shift; group--) {
        if (rows->ends[group] > rows->ends[group - 1]) {
            rows->places[rows->ends[group]] = rows->places[rows->ends[group - 1]];
        }
        rows->ends[group]++;
    }
    rows->places[rows->ends[witness.shift]++] = witness.place;
}

// Follows a scan of `heap` that took `scan_work` to find `offset`. Returns the work done.
static int64_t learn(const ForecastProof *proof, Doubts *doubts, size_t heap, size_t offset,
                     int64_t scan_work) {
    const Witnesses *witnesses = proof->witnesses;
    Partner best = {0};
    if (offset < witnesses->longest) {
        best.value = (uint32_t)sequence_get(proof->game->values, heap - offset);
        best.frequency = proof->census->frequencies.items[best.value];
    }
    float at_stake = (float)doubts->count * (float)(scan_work + SCAN_OVERHEAD);
    int64_t work = 0;
    for (size_t rank = 0; rank < witnesses->partners.count; rank++) {
        Partner partner = witnesses->partners.items[rank];
        float saving = partner.frequency * at_stake;
        float gain = saving - best.frequency * at_stake;
        if (saving < LEAST_SAVING || gain * BLOCKS_TO_REPAY <= (float)work) {
            break;
        }
        size_t better = find_with_partner(proof, heap, doubts->value, partner.value, &work);
        if (better != 0) {
            offset = better;
            best = partner;
        }
    }
    if (best.frequency * at_stake >= LEAST_SAVING) {
        LearntWitness witness = make_witness(proof, offset, best.value);
        add_witness(&witnesses->lists.items[doubts->value].rows, witness);
        remove_row(proof, doubts, witness);
    }
    return work + 40;
}

static void report_flaw(ForecastProof *proof, size_t flaw) {
    size_t first = atomic_load(&proof->first_flaw);
    while (flaw < first && !atomic_compare_exchange_weak(&proof->first_flaw, &first, flaw)) {
    }
}

static int64_t scan_doubts(ForecastProof *proof, Doubts *doubts) {
    const WitnessList *list = &proof->witnesses->lists.items[doubts->value];
    int64_t work = 0;
    for (size_t word = 0; word < BLOCK_WORDS; word++) {
        const uint64_t *in_doubt = &doubts->heaps.words[word];
        for (uint64_t bits = *in_doubt; bits != 0; bits &= (bits - 1) & *in_doubt) {
            size_t index = 64 * word + (size_t)__builtin_ctzll(bits);
            size_t heap = block_start(proof->first) + index;
            size_t flaw = index * proof->game->bound + doubts->value;
            if (flaw > atomic_load(&proof->first_flaw)) {
                return work;
            }
            int64_t scan_work = 0;
            size_t offset =
                extension_find_move(proof->game, heap, doubts->value, 1, heap, &scan_work);
            work += scan_work;
            if (offset == 0) {
                report_flaw(proof, flaw);
            } else if (proof->learns && rows_count(&list->rows) < list->capacity) {
                work += learn(proof, doubts, heap, offset, scan_work);
            }
        }
    }
    return work;
}

// The heaps of a word at which a value is rare.
static uint64_t where_rare(Division division, size_t value) {
    const uint64_t even_heaps = 0x5555555555555555;
    return (division_is_common(division, value, 0) ? 0 : even_heaps) |
           (division_is_common(division, value, 1) ? 0 : ~even_heaps);
}

static int64_t prove_value(ForecastProof *proof, size_t value) {
    uint64_t rare = where_rare(proof->census->division, value);
    if (rare == 0) {
        return 0;
    }
    Doubts doubts = {.value = value, .heaps = proof->witnesses->above.items[value]};
    for (size_t word = 0; word < BLOCK_WORDS; word++) {
        doubts.heaps.words[word] &= rare & proof->forecast_to.words[word];
    }
    const Rows *rows = &proof->witnesses->lists.items[value].rows;
    int64_t work = 50 + ROW_WORK * (int64_t)rows_count(rows);
    if (!proof->game->kernels->remove_rows(&doubts.heaps, planes_of(proof), rows)) {
        return work;
    }
    doubts.count = proof->learns ? count_heaps(&doubts.heaps) : 0;
    return work + scan_doubts(proof, &doubts);
}

int64_t witnesses_prove(ForecastProof *proof, size_t task) {
    int64_t work = 0;
    size_t lowest = (proof->tasks - 1 - task) * VALUES_A_TASK;
    for (size_t value = lowest; value < lowest + VALUES_A_TASK; value++) {
        work += prove_value(proof, value);
    }
    return work;
}

static Status make_room(Budget *budget, WitnessList *list) {
    size_t wanted = smaller(rows_count(&list->rows) + MOST_NEW, LONGEST_LIST);
    if (wanted > list->capacity) {
        int32_t *places =
            budget_resize(budget, list->rows.places, list->capacity, wanted, sizeof *places);
        if (places == NULL) {
            return STATUS_MEMORY;
        }
        list->rows.places = places;
        list->capacity = wanted;
    }
    return STATUS_OK;
}

// No later heap is in the planes yet.
static HeapSet heaps_from(size_t first) {
    HeapSet heaps = {0};
    heaps.words[first % BLOCK / 64] = UINT64_MAX << first % 64;
    for (size_t word = first % BLOCK / 64 + 1; word < BLOCK_WORDS; word++) {
        heaps.words[word] = UINT64_MAX;
    }
    return heaps;
}

Status witnesses_begin_proof(Budget *budget, ForecastProof *proof) {
    Witnesses *witnesses = proof->witnesses;
    size_t highest = proof->game->kernels->unite_later_planes(
        witnesses->above.items, planes_of(proof), witnesses->planes.stride, proof->game->bound);
    for (size_t value = 0; proof->learns && value < highest; value++) {
        if (where_rare(proof->census->division, value) != 0) {
            TRY(make_room(budget, &witnesses->lists.items[value]));
        }
    }
    proof->forecast_to = heaps_from(proof->first);
    proof->tasks = highest / VALUES_A_TASK + 1;
    atomic_store(&proof->first_flaw, SIZE_MAX);
    return STATUS_OK;
}

size_t witnesses_first_flaw(const ForecastProof *proof, size_t *value) {
    size_t flaw = atomic_load(&proof->first_flaw);
    if (flaw == SIZE_MAX) {
        return proof->end;
    }
    *value = flaw % proof->game->bound;
    return block_start(proof->first) + flaw / proof->game->bound;
}
