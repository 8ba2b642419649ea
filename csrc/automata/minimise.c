#include "automata/minimise.h"

static Link image_of(const Refinement *refinement, Link link) {
    return link >= 0 ? refinement->images.items[link]
                     : link_to_state((size_t)refinement->classes.items[link_state(link)]);
}

static Status refine_once(Budget *budget, Refinement *refinement) {
    const Automaton *automaton = refinement->automaton;
    size_t words = automaton_node_words(automaton);
    while (refinement->next_link < refinement->images.count) {
        size_t link = refinement->next_link++;
        const int32_t *node = automaton_node(automaton, (Link)link);
        int32_t image[NODE_MOST_WORDS];
        image[0] = node[0];
        for (size_t index = 1; index < words; index++) {
            image[index] = image_of(refinement, node[index]);
        }
        TRY(draft_add_node(budget, &refinement->quotient, image, &refinement->images.items[link]));
        TRY(budget_pause(budget));
    }
    while (refinement->next_state < automaton->roots.count) {
        size_t state = refinement->next_state++;
        const int32_t profile[] = {refinement->classes.items[state],
                                   image_of(refinement, automaton->roots.items[state])};
        TRY(interner_add(budget, &refinement->profiles, profile, 2,
                         &refinement->refined.items[state]));
        TRY(budget_pause(budget));
    }
    return STATUS_OK;
}

static Status begin_round(Budget *budget, Refinement *refinement) {
    for (size_t state = 0; refinement->rounds != NULL && state < refinement->classes.count;
         state++) {
        TRY(ARRAY_PUSH(budget, *refinement->rounds, refinement->classes.items[state]));
    }
    interner_clear(&refinement->quotient.nodes);
    interner_clear(&refinement->profiles);
    refinement->next_link = 0;
    refinement->next_state = 0;
    return STATUS_OK;
}

static Status begin(Budget *budget, Refinement *refinement, const Automaton *automaton) {
    size_t states = automaton->roots.count;
    refinement->automaton = automaton;
    refinement->quotient.automaton.numeration = automaton->numeration;
    TRY(keys_fill(budget, &refinement->classes, states, 0));
    TRY(keys_fill(budget, &refinement->refined, states, 0));
    TRY(keys_fill(budget, &refinement->images, automaton_node_count(automaton), 0));
    refinement->class_count = 1;
    for (size_t state = 0; state < states; state++) {
        if (automaton->accepts.items[state] != automaton->accepts.items[0]) {
            refinement->classes.items[state] = 1;
            refinement->class_count = 2;
        }
    }
    return begin_round(budget, refinement);
}

static Status refine(Budget *budget, Refinement *refinement) {
    for (;;) {
        TRY(refine_once(budget, refinement));
        if (interner_count(&refinement->profiles) == refinement->class_count) {
            return STATUS_OK;
        }
        refinement->class_count = interner_count(&refinement->profiles);
        KeyArray old = refinement->classes;
        refinement->classes = refinement->refined;
        refinement->refined = old;
        TRY(begin_round(budget, refinement));
    }
}

static Status add_classes(Budget *budget, Refinement *refinement) {
    const Automaton *automaton = refinement->automaton;
    AutomatonDraft *quotient = &refinement->quotient;
    for (size_t state = 0; state < automaton->roots.count; state++) {
        if ((size_t)refinement->classes.items[state] == quotient->automaton.roots.count) {
            Link root = image_of(refinement, automaton->roots.items[state]);
            TRY(draft_add_state(budget, quotient, root, automaton->accepts.items[state]));
        }
    }
    return STATUS_OK;
}

Status refinement_finish(Budget *budget, Refinement *refinement, const Automaton *automaton,
                         Automaton *minimal) {
    if (refinement->automaton == NULL) {
        TRY(begin(budget, refinement, automaton));
    }
    TRY(refine(budget, refinement));
    TRY(add_classes(budget, refinement));
    draft_close(budget, &refinement->quotient);
    *minimal = refinement->quotient.automaton;
    refinement->quotient.automaton = (Automaton){0};
    return STATUS_OK;
}

void refinement_free(Budget *budget, Refinement *refinement) {
    draft_free(budget, &refinement->quotient);
    ARRAY_FREE(budget, refinement->classes);
    ARRAY_FREE(budget, refinement->refined);
    ARRAY_FREE(budget, refinement->images);
    interner_free(budget, &refinement->profiles);
}

Status minimise(Budget *budget, const Automaton *automaton, Automaton *minimal, KeyArray *rounds) {
    Refinement refinement = {.rounds = rounds};
    Status status = refinement_finish(budget, &refinement, automaton, minimal);
    refinement_free(budget, &refinement);
    return status;
}

// `links` has a place for each of the atom's sums.
static Status add_atom_state(Budget *budget, const Atom *atom, size_t state, Link *links,
                             AutomatonDraft *draft) {
    size_t digits = (size_t)numeration_digits(atom->numeration);
    size_t totals = atom_total_count(atom);
    for (size_t total = 0; total < totals; total++) {
        int32_t next = atom->next.items[state * totals + total];
        links[atom->first_total + total] = link_to_state((size_t)next);
    }
    for (size_t sum = atom->first_total; sum-- > 0;) {
        int32_t node[NODE_MOST_WORDS];
        node[0] = interner_key(&atom->sums, sum)[0];
        for (size_t digit = 0; digit < digits; digit++) {
            node[1 + digit] = links[atom->longer.items[sum * digits + digit]];
        }
        TRY(draft_add_node(budget, draft, node, &links[sum]));
    }
    return draft_add_state(budget, draft, links[0], atom->accepts.items[state]);
}

Status minimise_atom(Budget *budget, const Atom *atom, Automaton *minimal) {
    AutomatonDraft draft = {.automaton.numeration = atom->numeration};
    KeyArray links = {0};
    Status status = keys_fill(budget, &links, interner_count(&atom->sums), 0);
    for (size_t state = 0; state < atom->accepts.count && status == STATUS_OK; state++) {
        status = add_atom_state(budget, atom, state, links.items, &draft);
    }
    ARRAY_FREE(budget, links);
    if (status == STATUS_OK) {
        draft_close(budget, &draft);
        status = minimise(budget, &draft.automaton, minimal, NULL);
    }
    draft_free(budget, &draft);
    return status;
}
