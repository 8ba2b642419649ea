#include "automata/product.h"

// In the place of a left link: the answer is settled, and stands in the place of the right one.
#define SETTLED INT32_MIN

typedef struct {
    Budget *budget;
    const Automaton *left;
    const Automaton *right;
    Connective connective;
    Making *making; // Its sources are pairs.
} Pairing;

static bool accepts_at(const Automaton *automaton, Link state) {
    return automaton->accepts.items[link_state(state)];
}

// A sink on one side may decide the answer, whatever the other side does.
static void settle(const Pairing *pairing, Link *pair) {
    Connective connective = pairing->connective;
    if (automaton_is_sink(pairing->left, pair[0])) {
        bool left = accepts_at(pairing->left, pair[0]);
        bool answer = connective_holds(connective, left, false);
        if (answer == connective_holds(connective, left, true)) {
            pair[0] = SETTLED;
            pair[1] = answer;
            return;
        }
    }
    if (automaton_is_sink(pairing->right, pair[1])) {
        bool right = accepts_at(pairing->right, pair[1]);
        bool answer = connective_holds(connective, false, right);
        if (answer == connective_holds(connective, true, right)) {
            pair[0] = SETTLED;
            pair[1] = answer;
        }
    }
}

static Status join(Pairing *pairing, Link left, Link right, Link *result);

static Status join_tests(Pairing *pairing, Link left, Link right, Link *result) {
    int32_t left_track = automaton_track(pairing->left, left);
    int32_t right_track = automaton_track(pairing->right, right);
    int32_t node[NODE_MOST_WORDS];
    node[0] = left_track < right_track ? left_track : right_track;
    for (int32_t digit = 0; digit < numeration_digits(pairing->left->numeration); digit++) {
        TRY(join(pairing, automaton_follow(pairing->left, left, node[0], digit),
                 automaton_follow(pairing->right, right, node[0], digit), &node[1 + digit]));
    }
    return draft_add_node(pairing->budget, &pairing->making->draft, node, result);
}

static Status join(Pairing *pairing, Link left, Link right, Link *result) {
    Link pair[] = {left, right};
    int32_t number = 0;
    settle(pairing, pair);
    TRY(interner_add(pairing->budget, &pairing->making->sources, pair, 2, &number));
    if ((size_t)number < pairing->making->results.count) {
        *result = pairing->making->results.items[number];
        return STATUS_OK;
    }
    TRY(ARRAY_PUSH(pairing->budget, pairing->making->results, 0));
    if (pair[0] == SETTLED || (left < 0 && right < 0)) {
        *result = link_to_state(pairing->making->states.count);
        TRY(ARRAY_PUSH(pairing->budget, pairing->making->states, number));
    } else {
        TRY(join_tests(pairing, left, right, result));
    }
    pairing->making->results.items[number] = *result;
    return STATUS_OK;
}

static Status add_state(Pairing *pairing, size_t state) {
    Making *making = pairing->making;
    const Link *pair = interner_key(&making->sources, (size_t)making->states.items[state]);
    Link left = pair[0];
    Link right = pair[1];
    if (left == SETTLED) {
        return draft_add_state(pairing->budget, &making->draft, link_to_state(state), right);
    }
    bool accepts = connective_holds(pairing->connective, accepts_at(pairing->left, left),
                                    accepts_at(pairing->right, right));
    Link root = 0;
    TRY(join(pairing, pairing->left->roots.items[link_state(left)],
             pairing->right->roots.items[link_state(right)], &root));
    return draft_add_state(pairing->budget, &making->draft, root, accepts);
}

Status product(Budget *budget, Making *making, const Automaton *left, const Automaton *right,
               Connective connective, Automaton *result) {
    Pairing pairing = {budget, left, right, connective, making};
    Automaton *draft = &making->draft.automaton;
    if (draft->roots.count == 0) {
        Link start = 0;
        draft->numeration = left->numeration;
        TRY(join(&pairing, link_to_state(0), link_to_state(0), &start));
    }
    while (draft->roots.count < making->states.count) {
        TRY(add_state(&pairing, draft->roots.count));
        TRY(budget_pause(budget));
    }
    return making_finish(budget, making, result);
}
