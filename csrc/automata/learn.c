// In breadth-first order, a state that is first met after d columns joins a kept state that agrees
// with it on the next `length - d`. Of several it takes the latest, which tends to need less data.
#include "automata/learn.h"

#include "automata/minimise.h"
#include "automata/product.h"

enum {
    UNSEEN = -1
};

typedef struct {
    Budget *budget;
    const Automaton *sample;
    KeyArray rounds;     // As from minimise.
    KeyArray kept;       // For each round and each class, the latest state that was kept.
    KeyArray queue;      // Of states.
    KeyArray depths;     // Of each state.
    KeyArray is_visited; // For each node.
    KeyArray stand_ins;  // For each state.
    Automaton merged;
} Lesson;

static Status visit(Lesson *lesson, Link link, int32_t depth) {
    if (link < 0 && lesson->depths.items[link_state(link)] == UNSEEN) {
        lesson->depths.items[link_state(link)] = depth;
        return ARRAY_PUSH(lesson->budget, lesson->queue, (int32_t)link_state(link));
    }
    if (link >= 0 && !lesson->is_visited.items[link]) {
        lesson->is_visited.items[link] = 1;
        for (size_t index = 1; index < automaton_node_words(lesson->sample); index++) {
            TRY(visit(lesson, automaton_node(lesson->sample, link)[index], depth));
        }
    }
    return STATUS_OK;
}

static int32_t *kept_like(const Lesson *lesson, size_t state, size_t round) {
    size_t row = round * lesson->sample->roots.count;
    return &lesson->kept.items[row + (size_t)lesson->rounds.items[row + state]];
}

static void place_state(Lesson *lesson, size_t state, size_t columns_left) {
    size_t round_count = lesson->rounds.count / lesson->sample->roots.count;
    size_t round = columns_left < round_count ? columns_left : round_count - 1;
    if (*kept_like(lesson, state, round) == UNSEEN) {
        for (size_t each = 0; each < round_count; each++) {
            *kept_like(lesson, state, each) = (int32_t)state;
        }
    }
    lesson->stand_ins.items[state] = *kept_like(lesson, state, round);
}

static void redirect(const Lesson *lesson, KeyArray *links) {
    for (size_t index = 0; index < links->count; index++) {
        Link link = links->items[index]; // The track of a node is not negative, so it stays.
        if (link < 0) {
            links->items[index] = link_to_state((size_t)lesson->stand_ins.items[link_state(link)]);
        }
    }
}

static Status merge_states(Lesson *lesson, size_t length) {
    Budget *budget = lesson->budget;
    const Automaton *sample = lesson->sample;
    Status status = minimise(budget, sample, &lesson->merged, &lesson->rounds);
    automaton_free(budget, &lesson->merged);
    TRY(status);
    TRY(keys_fill(budget, &lesson->kept, lesson->rounds.count, UNSEEN));
    TRY(keys_fill(budget, &lesson->depths, sample->roots.count, UNSEEN));
    TRY(keys_fill(budget, &lesson->stand_ins, sample->roots.count, 0));
    TRY(keys_fill(budget, &lesson->is_visited, automaton_node_count(sample), 0));
    TRY(visit(lesson, link_to_state(0), 0));
    for (size_t index = 0; index < lesson->queue.count; index++) {
        size_t state = (size_t)lesson->queue.items[index];
        int32_t depth = lesson->depths.items[state];
        TRY(visit(lesson, sample->roots.items[state], depth + 1));
        if ((size_t)depth <= length) {
            place_state(lesson, state, length - (size_t)depth);
        }
    }
    TRY(automaton_copy(budget, sample, &lesson->merged));
    redirect(lesson, &lesson->merged.nodes);
    redirect(lesson, &lesson->merged.roots);
    return STATUS_OK;
}

Status learn(Budget *budget, const Automaton *sample, size_t length, Automaton *learnt) {
    Lesson lesson = {budget, .sample = sample};
    Status status = merge_states(&lesson, length);
    if (status == STATUS_OK) {
        // A product leaves out the states that are no longer reached.
        Making making = {0};
        status = product(budget, &making, &lesson.merged, &lesson.merged, CONNECTIVE_AND, learnt);
        making_free(budget, &making);
    }
    automaton_free(budget, &lesson.merged);
    ARRAY_FREE(budget, lesson.rounds);
    ARRAY_FREE(budget, lesson.kept);
    ARRAY_FREE(budget, lesson.queue);
    ARRAY_FREE(budget, lesson.depths);
    ARRAY_FREE(budget, lesson.is_visited);
    ARRAY_FREE(budget, lesson.stand_ins);
    return status;
}
