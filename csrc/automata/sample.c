#include "automata/sample.h"

#include "automata/project.h"

enum {
    START,
    DEAD,
    END_OF_WORD,
    FIRST_INNER_STATE,
    WORK_PER_CODE = 2,
};

Status sample_start(Budget *budget, Sample *sample, Numeration numeration, size_t arity,
                    size_t length) {
    Places places;
    numeration_places(numeration, &places);
    *sample = (Sample){numeration, arity, length, .digit_bits = 1};
    while (1 << sample->digit_bits < numeration_digits(numeration)) {
        sample->digit_bits++;
    }
    size_t column_bits = sample->digit_bits * arity;
    if (length == 0 || length >= places.count || column_bits * length > SAMPLE_CODE_BITS ||
        places.values[length] > SAMPLE_LARGEST_SIDE) {
        return BUDGET_FAIL(budget, STATUS_UNSOLVED, "the table of small positions is too large");
    }
    for (int64_t number = 0; number < places.values[length]; number++) {
        uint8_t digits[NUMERATION_MOST_PLACES];
        uint64_t code = 0;
        places_write(&places, number, length, digits);
        for (size_t place = 0; place < length; place++) {
            code |= (uint64_t)digits[place] << place * column_bits;
        }
        TRY(ARRAY_PUSH(budget, sample->spread, code));
        TRY(budget_spend(budget, WORK_PER_CODE * (int64_t)length));
    }
    return STATUS_OK;
}

// `position` counts digits in the order of reading.
static size_t shift_of(const Sample *sample, size_t position) {
    return (sample->length * sample->arity - 1 - position) * sample->digit_bits;
}

static uint64_t digit_mask(const Sample *sample) {
    return (UINT64_C(1) << sample->digit_bits) - 1;
}

bool sample_is_accepted(const Sample *sample, uint64_t code, const Automaton *automaton) {
    Link link = link_to_state(0);
    for (size_t column = 0; column < sample->length && !automaton_is_sink(automaton, link);
         column++) {
        for (link = automaton->roots.items[link_state(link)]; link >= 0;) {
            const int32_t *node = automaton_node(automaton, link);
            size_t shift = shift_of(sample, column * sample->arity + (size_t)node[0]);
            link = node[1 + (code >> shift & digit_mask(sample))];
        }
    }
    return automaton->accepts.items[link_state(link)];
}

// Brings the codes that have a digit to the front, and gives how many they are.
static size_t gather(uint64_t *codes, size_t count, uint64_t mask, uint64_t digit) {
    size_t gathered = 0;
    for (size_t index = 0; index < count; index++) {
        uint64_t code = codes[index];
        codes[index] = codes[gathered];
        codes[gathered] = code;
        gathered += (code & mask) == digit ? 1 : 0; // A branch here would often be mispredicted.
    }
    return gathered;
}

typedef struct {
    Budget *budget;
    const Sample *sample;
    Interner roots; // Of the inner states.
    AutomatonDraft draft;
} Trie;

static Status state_with_root(Trie *trie, Link root, Link *link) {
    int32_t number = 0;
    TRY(interner_add(trie->budget, &trie->roots, &root, 1, &number));
    size_t state = FIRST_INNER_STATE + (size_t)number;
    *link = link_to_state(state);
    bool is_new = state == trie->draft.automaton.roots.count;
    return is_new ? draft_add_state(trie->budget, &trie->draft, root, false) : STATUS_OK;
}

// The link for some codes that have the same digits before `position`.
static Status branch(Trie *trie, uint64_t *codes, size_t count, size_t position, Link *link) {
    const Sample *sample = trie->sample;
    if (count == 0 || position == sample->length * sample->arity) {
        *link = link_to_state(count == 0 ? DEAD : END_OF_WORD);
        return STATUS_OK;
    }
    TRY(budget_spend(trie->budget, WORK_PER_CODE * (int64_t)count));
    size_t shift = shift_of(sample, position);
    uint64_t last_digit = (uint64_t)numeration_digits(sample->numeration) - 1;
    int32_t node[NODE_MOST_WORDS];
    node[0] = (int32_t)(position % sample->arity);
    for (uint64_t digit = 0; digit <= last_digit; digit++) {
        size_t own = digit == last_digit
                         ? count
                         : gather(codes, count, digit_mask(sample) << shift, digit << shift);
        TRY(branch(trie, codes, own, position + 1, &node[1 + digit]));
        codes += own;
        count -= own;
    }
    TRY(draft_add_node(trie->budget, &trie->draft, node, link));
    return node[0] == 0 && position > 0 ? state_with_root(trie, *link, link) : STATUS_OK;
}

static Status build_trie(Trie *trie, CodeArray *codes) {
    for (size_t state = START; state < FIRST_INNER_STATE; state++) {
        TRY(draft_add_state(trie->budget, &trie->draft, link_to_state(DEAD), state == END_OF_WORD));
    }
    Link root = 0;
    TRY(branch(trie, codes->items, codes->count, 0, &root));
    trie->draft.automaton.roots.items[START] = root;
    return STATUS_OK;
}

static Status make_trie(Budget *budget, Sample *sample) {
    Trie trie = {budget, sample, .draft.automaton.numeration = sample->numeration};
    Status status = build_trie(&trie, &sample->codes);
    draft_close(budget, &trie.draft);
    sample->trie = trie.draft.automaton;
    interner_free(budget, &trie.roots);
    return status;
}

Status sample_automaton(Budget *budget, Making *making, Sample *sample, Automaton *automaton) {
    if (sample->trie.roots.count == 0) {
        TRY(make_trie(budget, sample));
    }
    // No track has this number, so it only lets a word do without its leading zeros.
    return project(budget, making, &sample->trie, (int32_t)sample->arity, automaton);
}

void sample_free(Budget *budget, Sample *sample) {
    ARRAY_FREE(budget, sample->spread);
    ARRAY_FREE(budget, sample->codes);
    automaton_free(budget, &sample->trie);
}
