#include "theory/quotient/verifier.h"

#include <string.h>

static uint64_t *stuck_contexts(const Verifier *verifier, size_t element) {
    return verifier->stuck + element * set_words(verifier->order);
}

static size_t contexts_start(const Verifier *verifier, size_t position) {
    return position == 0 ? 0 : verifier->witnesses.items[position - 1].end;
}

// Lists a position for the contexts that were appended since the one before it.
static Status add_witness(Budget *budget, Verifier *verifier, Link position, Element element) {
    Witness witness = {element, (uint32_t)verifier->contexts.count};
    TRY(ARRAY_PUSH(budget, verifier->positions, position));
    return ARRAY_PUSH(budget, verifier->witnesses, witness);
}

Status verifier_start(Budget *budget, Verifier *verifier, const Candidate *candidate) {
    size_t order = candidate->monoid.order;
    verifier->order = order;
    verifier->stuck = budget_allocate_zeroed(budget, order * set_words(order), sizeof(uint64_t));
    if (verifier->stuck == NULL) {
        return STATUS_MEMORY;
    }
    TRY(ARRAY_RESERVE(budget, verifier->divided, order));
    TRY(ARRAY_RESERVE(budget, verifier->divided_ends, order + 1));
    for (size_t context = 0; context < order; context++) {
        if (!candidate_is_losing(candidate, context)) {
            set_add(stuck_contexts(verifier, IDENTITY), context);
            TRY(ARRAY_PUSH(budget, verifier->contexts, (Element)context));
        }
    }
    return add_witness(budget, verifier, (Link){0}, IDENTITY);
}

// The least context in which the heap has a move from P to P, or the order.
static size_t first_losing_move(const Candidate *candidate, Claim claim) {
    const uint64_t *losing = candidate_completing(candidate, claim.element);
    size_t order = candidate->monoid.order;
    for (size_t word = 0; word < set_words(order); word++) {
        if ((losing[word] & claim.wins[word]) != 0) {
            size_t context = word * 64;
            while (!set_has(losing, context) || !set_has(claim.wins, context)) {
                context++;
            }
            return context;
        }
    }
    return order;
}

// Copies of the claimed heap: how many, the element of all but one, and that of all.
typedef struct {
    size_t count;
    Element others;
    Element all;
} Copies;

// Whether smaller heaps of this element can make, with the copies, an N-position with no move to P.
static bool is_stuck_with(const Verifier *verifier, const Candidate *candidate, Claim claim,
                          Copies copies, size_t element) {
    return !set_has(claim.wins, monoid_multiply(&candidate->monoid, copies.others, element)) &&
           set_has(stuck_contexts(verifier, element), copies.all);
}

// The fewest copies in an N-position with no move to P. Their count is 0 if there is no such.
static Copies fewest_stuck_copies(const Verifier *verifier, const Candidate *candidate,
                                  Claim claim) {
    uint64_t tried[(MONOID_ORDER_LIMIT + 63) / 64];
    memset(tried, 0, set_words(verifier->order) * sizeof *tried);
    Copies copies = {1, IDENTITY, claim.element};
    while (!set_has(tried, copies.others)) {
        set_add(tried, copies.others);
        for (size_t element = 0; element < verifier->order; element++) {
            if (is_stuck_with(verifier, candidate, claim, copies, element)) {
                return copies;
            }
        }
        Element more = monoid_multiply(&candidate->monoid, copies.all, claim.element);
        copies = (Copies){copies.count + 1, copies.all, more};
    }
    return (Copies){0};
}

bool verifier_accepts(const Verifier *verifier, const Candidate *candidate, Claim claim) {
    return verifier->failure.count == 0 && first_losing_move(candidate, claim) == verifier->order &&
           fewest_stuck_copies(verifier, candidate, claim).count == 0;
}

static bool is_witness_for(const Verifier *verifier, size_t position, Element context) {
    size_t end = verifier->witnesses.items[position].end;
    for (size_t index = contexts_start(verifier, position); index < end; index++) {
        if (verifier->contexts.items[index] == context) {
            return true;
        }
    }
    return false;
}

// Leaves `failure` empty when every N-position has a move to P.
static Status find_stuck_position(Budget *budget, const Verifier *verifier,
                                  const Candidate *candidate, Claim claim, IndexArray *failure) {
    Copies copies = fewest_stuck_copies(verifier, candidate, claim);
    if (copies.count == 0) {
        return STATUS_OK;
    }
    for (size_t copy = 0; copy < copies.count; copy++) {
        TRY(ARRAY_PUSH(budget, *failure, (uint32_t)verifier->heap_count));
    }
    size_t position = 0;
    while (!is_stuck_with(verifier, candidate, claim, copies,
                          verifier->witnesses.items[position].element) ||
           !is_witness_for(verifier, position, copies.all)) {
        position++;
        TRY(budget_spend(budget, 5));
    }
    return links_append_heaps(budget, verifier->positions.items, position, failure);
}

static bool precedes(const IndexArray *left, const IndexArray *right) {
    for (size_t index = 0; index < left->count && index < right->count; index++) {
        if (left->items[index] != right->items[index]) {
            return left->items[index] < right->items[index];
        }
    }
    return left->count < right->count;
}

// Leaves `failure` empty when the heap has no move from P to P.
static Status find_losing_move(Budget *budget, const Verifier *verifier, const Candidate *candidate,
                               Claim claim, IndexArray *failure) {
    size_t context = first_losing_move(candidate, claim);
    if (context == verifier->order) {
        return STATUS_OK;
    }
    TRY(links_append_heaps(budget, candidate->least.items, context, failure));
    TRY(ARRAY_PUSH(budget, *failure, 0));
    size_t place = failure->count - 1;
    for (; place > 0 && failure->items[place - 1] < verifier->heap_count; place--) {
        failure->items[place] = failure->items[place - 1];
    }
    failure->items[place] = (uint32_t)verifier->heap_count;
    return STATUS_OK;
}

typedef Status FindFailure(Budget *budget, const Verifier *verifier, const Candidate *candidate,
                           Claim claim, IndexArray *failure);

static Status keep_least_failure(Budget *budget, Verifier *verifier, const Candidate *candidate,
                                 Claim claim, FindFailure *find) {
    IndexArray found = {0};
    Status status = find(budget, verifier, candidate, claim, &found);
    if (status == STATUS_OK && found.count > 0 &&
        (verifier->failure.count == 0 || precedes(&found, &verifier->failure))) {
        IndexArray later = verifier->failure;
        verifier->failure = found;
        found = later;
    }
    ARRAY_FREE(budget, found);
    return status;
}

Status verifier_find_failure(Budget *budget, Verifier *verifier, const Candidate *candidate,
                             Claim claim) {
    TRY(keep_least_failure(budget, verifier, candidate, claim, find_losing_move));
    return keep_least_failure(budget, verifier, candidate, claim, find_stuck_position);
}

// Whether an earlier position of the same element is stuck wherever this heap is.
static bool is_redundant(const Verifier *verifier, const Candidate *candidate, Claim claim) {
    const uint64_t *stuck = stuck_contexts(verifier, claim.element);
    const uint64_t *losing = candidate_completing(candidate, claim.element);
    for (size_t context = 0; context < verifier->order; context++) {
        if (!set_has(claim.wins, context) && !set_has(losing, context) &&
            !set_has(stuck, context)) {
            return false;
        }
    }
    return true;
}

// Sorts the elements by their product with one element.
static void prepare_division(Verifier *verifier, const Element *products) {
    uint32_t *ends = verifier->divided_ends.items;
    size_t order = verifier->order;
    memset(ends, 0, (order + 1) * sizeof *ends);
    for (size_t element = 0; element < order; element++) {
        ends[products[element]]++;
    }
    for (size_t product = 0; product < order; product++) {
        ends[product + 1] += ends[product];
    }
    for (size_t element = 0; element < order; element++) {
        verifier->divided.items[--ends[products[element]]] = (Element)element;
    }
}

// Lists the next position plus the heap, if that is stuck in a new context.
static Status extend(Budget *budget, Verifier *verifier, const Candidate *candidate, Claim claim) {
    TRY(ARRAY_RESERVE(budget, verifier->contexts, verifier->contexts.count + verifier->order));
    TRY(ARRAY_RESERVE(budget, verifier->positions, verifier->positions.count + 1));
    TRY(ARRAY_RESERVE(budget, verifier->witnesses, verifier->witnesses.count + 1));
    size_t position = verifier->extended++;
    Witness witness = verifier->witnesses.items[position];
    const Element *products = monoid_row(&candidate->monoid, witness.element);
    const uint32_t *ends = verifier->divided_ends.items;
    Element *contexts = verifier->contexts.items;
    Element element = products[claim.element];
    uint64_t *stuck = stuck_contexts(verifier, element);
    size_t count = verifier->contexts.count;
    int64_t work = 10;
    for (size_t index = contexts_start(verifier, position); index < witness.end; index++) {
        uint32_t start = ends[contexts[index]];
        uint32_t end = ends[contexts[index] + 1];
        work += 3 + 2 * (end - start);
        for (uint32_t place = start; place < end; place++) {
            Element context = verifier->divided.items[place];
            if (!set_has(stuck, context) && !set_has(claim.wins, products[context])) {
                set_add(stuck, context);
                contexts[count++] = context;
            }
        }
    }
    if (count > verifier->contexts.count) {
        verifier->contexts.count = count;
        Link link = {(uint32_t)position, (uint32_t)verifier->heap_count};
        TRY(add_witness(budget, verifier, link, element));
    }
    return budget_spend_or_pause(budget, work);
}

Status verifier_add(Budget *budget, Verifier *verifier, const Candidate *candidate, Claim claim) {
    // Its contexts include heaps that are yet to be checked.
    TRY(keep_least_failure(budget, verifier, candidate, claim, find_losing_move));
    if (verifier->extended > 0 || !is_redundant(verifier, candidate, claim)) {
        prepare_division(verifier, monoid_row(&candidate->monoid, claim.element));
        // The list grows as it is read, which adds any number of copies, in increasing order.
        while (verifier->extended < verifier->positions.count) {
            TRY(extend(budget, verifier, candidate, claim));
        }
    }
    verifier->extended = 0;
    verifier->heap_count++;
    return budget_spend(budget, 2 * (int64_t)verifier->order);
}

void verifier_free(Budget *budget, Verifier *verifier) {
    size_t order = verifier->order;
    budget_free(budget, verifier->stuck, order * set_words(order), sizeof(uint64_t));
    ARRAY_FREE(budget, verifier->failure);
    ARRAY_FREE(budget, verifier->positions);
    ARRAY_FREE(budget, verifier->witnesses);
    ARRAY_FREE(budget, verifier->contexts);
    ARRAY_FREE(budget, verifier->divided);
    ARRAY_FREE(budget, verifier->divided_ends);
    *verifier = (Verifier){0};
}
