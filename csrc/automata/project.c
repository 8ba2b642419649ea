#include "automata/project.h"

enum {
    WORK_PER_MEMBER = 15
};

typedef struct {
    Budget *budget;
    const Automaton *automaton;
    int32_t track;
    Making *making;   // Its sources are sets.
    KeyArray pending; // A stack of the sets that are being merged.
} Projection;

// Brings the set from `first` on, which is on top of the stack, into its one form.
static void tidy(Projection *projection, size_t first) {
    Link *links = projection->pending.items + first;
    size_t count = projection->pending.count - first;
    size_t kept = 0;
    for (size_t index = 0; index < count; index++) {
        Link link = links[index];
        if (!automaton_is_sink(projection->automaton, link)) {
            links[kept++] = link;
        } else if (!automaton_is_dead(projection->automaton, link)) {
            links[0] = link; // It accepts all that the others could.
            kept = 1;
            break;
        }
    }
    projection->pending.count = first + keys_make_set(links, kept);
}

// Pushes where a digit leads from each of some links on the stack.
static Status push_followers(Projection *projection, size_t first, size_t end, int32_t track,
                             int32_t digit) {
    KeyArray *pending = &projection->pending;
    TRY(ARRAY_RESERVE(projection->budget, *pending, pending->count + (end - first)));
    for (size_t index = first; index < end; index++) {
        pending->items[pending->count++] =
            automaton_follow(projection->automaton, pending->items[index], track, digit);
    }
    return budget_spend(projection->budget, WORK_PER_MEMBER * (int64_t)(end - first));
}

static Status merge(Projection *projection, size_t first, Link *result);

static Status merge_tests(Projection *projection, size_t first, int32_t track, Link *result) {
    size_t end = projection->pending.count;
    int32_t node[NODE_MOST_WORDS];
    node[0] = track;
    for (int32_t digit = 0; digit < numeration_digits(projection->automaton->numeration); digit++) {
        TRY(push_followers(projection, first, end, track, digit));
        if (track != projection->track) {
            TRY(merge(projection, end, &node[1 + digit]));
        }
    }
    return track == projection->track
               ? merge(projection, end, result)
               : draft_add_node(projection->budget, &projection->making->draft, node, result);
}

// Pops the set from `first` on, and gives the link that does what all of its links do.
static Status merge(Projection *projection, size_t first, Link *result) {
    KeyArray *pending = &projection->pending;
    int32_t number = 0;
    tidy(projection, first);
    TRY(interner_add(projection->budget, &projection->making->sources, pending->items + first,
                     pending->count - first, &number));
    if ((size_t)number == projection->making->results.count) {
        TRY(ARRAY_PUSH(projection->budget, projection->making->results, 0));
        int32_t track = TRACK_OF_STATES;
        for (size_t index = first; index < pending->count; index++) {
            int32_t own = automaton_track(projection->automaton, pending->items[index]);
            track = own < track ? own : track;
        }
        Link link = link_to_state(projection->making->states.count);
        TRY(track == TRACK_OF_STATES
                ? ARRAY_PUSH(projection->budget, projection->making->states, number)
                : merge_tests(projection, first, track, &link));
        projection->making->results.items[number] = link;
    }
    *result = projection->making->results.items[number];
    pending->count = first;
    return STATUS_OK;
}

// Pushes the states that columns of zeros lead to, with any digits on the track that is dropped.
static Status push_starts(Projection *projection, KeyArray *is_start) {
    const Automaton *automaton = projection->automaton;
    KeyArray *pending = &projection->pending;
    TRY(keys_fill(projection->budget, is_start, automaton->roots.count, 0));
    TRY(ARRAY_PUSH(projection->budget, *pending, link_to_state(0)));
    is_start->items[0] = 1;
    for (size_t index = 0; index < pending->count; index++) {
        size_t state = link_state(pending->items[index]);
        for (int32_t digit = 0; digit < numeration_digits(automaton->numeration); digit++) {
            size_t next = automaton_after_zeros(automaton, state, projection->track, digit);
            if (is_start->items[next]) {
                continue;
            }
            is_start->items[next] = 1;
            TRY(ARRAY_PUSH(projection->budget, *pending, link_to_state(next)));
        }
    }
    return STATUS_OK;
}

static Status add_start(Projection *projection) {
    KeyArray is_start = {0};
    Link start = 0;
    projection->making->draft.automaton.numeration = projection->automaton->numeration;
    Status status = push_starts(projection, &is_start);
    ARRAY_FREE(projection->budget, is_start);
    return status == STATUS_OK ? merge(projection, 0, &start) : status;
}

static Status add_state(Projection *projection, size_t state) {
    const Automaton *automaton = projection->automaton;
    Making *making = projection->making;
    size_t set = (size_t)making->states.items[state];
    bool accepts = false;
    for (size_t index = 0; index < interner_length(&making->sources, set); index++) {
        size_t member = link_state(interner_key(&making->sources, set)[index]);
        accepts = accepts || automaton->accepts.items[member];
        TRY(ARRAY_PUSH(projection->budget, projection->pending, automaton->roots.items[member]));
    }
    Link root = 0;
    TRY(merge(projection, 0, &root));
    return draft_add_state(projection->budget, &making->draft, root, accepts);
}

static Status explore_sets(Projection *projection) {
    const Making *making = projection->making;
    const Automaton *draft = &making->draft.automaton;
    TRY(ARRAY_RESERVE(projection->budget, projection->pending, 1));
    if (draft->roots.count == 0) {
        TRY(add_start(projection));
    }
    while (draft->roots.count < making->states.count) {
        TRY(add_state(projection, draft->roots.count));
        TRY(budget_pause(projection->budget));
    }
    return STATUS_OK;
}

Status project(Budget *budget, Making *making, const Automaton *automaton, int32_t track,
               Automaton *result) {
    Projection projection = {budget, automaton, track, making, {0}};
    Status status = explore_sets(&projection);
    ARRAY_FREE(budget, projection.pending);
    return status == STATUS_OK ? making_finish(budget, making, result) : status;
}
