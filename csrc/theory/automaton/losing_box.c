#include "theory/automaton/losing_box.h"

#include <string.h>

#include "game/sum.h"

#define MOST_CELLS 4e9

enum {
    WORD_BITS = 64,
    WORK_PER_MARK = 8,
    WORK_PER_TEST = 4,
    WORK_PER_POSITION = 30,
};

// A track of a kind of move. It holds an entry of the P-position, or one that is being chosen.
typedef struct {
    int32_t track;
    size_t axis;
    bool is_given;
} MoveTrack;

typedef struct {
    Budget *budget;
    const BoxedGame *game;
    const Sample *sample;
    Places places;
    LosingBox box; // A copy, since the inner loops use it.
    // The search for the positions that have one kind of move to `losing`.
    const Automaton *automaton;
    MoveTrack tracks[2 * LOSING_BOX_AXES];
    size_t track_count;
    int64_t earlier[LOSING_BOX_AXES];
    uint8_t digits[LOSING_BOX_AXES][NUMERATION_MOST_PLACES]; // Of `losing`.
    int64_t work;
} Marking;

static Status fill_codes(Budget *budget, CodeArray *codes, size_t count) {
    TRY(ARRAY_RESERVE(budget, *codes, count));
    memset(codes->items, 0, count * sizeof *codes->items);
    codes->count = count;
    return STATUS_OK;
}

// The first axis varies fastest. For rising entries, the offsets are binomial coefficients.
static Status lay_out_cells(Marking *marking) {
    size_t side = (size_t)sample_side(marking->sample);
    size_t arity = marking->sample->arity;
    bool is_sorted = marking->game->is_sorted;
    double cells = 1;
    for (size_t axis = 0; axis < arity; axis++) {
        cells *= is_sorted ? (double)(side + axis) / (double)(axis + 1) : (double)side;
    }
    if (cells > MOST_CELLS) {
        return BUDGET_FAIL(marking->budget, STATUS_UNSOLVED,
                           "the table of small positions is too large");
    }
    TRY(budget_spend(marking->budget, (int64_t)cells));
    TRY(fill_codes(marking->budget, &marking->box.offsets, arity * side));
    uint64_t *offsets = marking->box.offsets.items;
    uint64_t stride = 1;
    for (size_t axis = 0; axis < arity; axis++, offsets += side, stride *= side) {
        for (size_t entry = 1; entry < side; entry++) {
            uint64_t rise = is_sorted && axis > 0 ? (offsets - side)[entry] : stride;
            offsets[entry] = offsets[entry - 1] + rise;
        }
    }
    return fill_codes(marking->budget, &marking->box.marks, (size_t)cells / WORD_BITS + 2);
}

static void mark(Marking *marking, const int64_t *position) {
    size_t side = (size_t)sample_side(marking->sample);
    size_t arity = marking->sample->arity;
    int64_t sorted[LOSING_BOX_AXES];
    if (marking->game->is_sorted) {
        memcpy(sorted, position, arity * sizeof *sorted);
        words_sort(sorted, arity);
        position = sorted;
    }
    uint64_t cell = 0;
    for (size_t axis = 0; axis < arity; axis++) {
        cell += marking->box.offsets.items[axis * side + (size_t)position[axis]];
    }
    marking->box.marks.items[cell / WORD_BITS] |= UINT64_C(1) << cell % WORD_BITS;
    marking->work += WORK_PER_MARK;
}

static bool read_tracks(Marking *marking, Link link, size_t place, size_t index);

// Marks every position that the rest of the digits can spell, and says whether there is any.
static bool read_places(Marking *marking, size_t state, size_t places_left) {
    if (places_left == 0) {
        bool accepts = marking->automaton->accepts.items[state];
        if (accepts) {
            mark(marking, marking->earlier);
        }
        return accepts;
    }
    uint64_t *barren =
        &marking->box.barren.items[state * marking->sample->length + places_left - 1];
    if (*barren != marking->box.searches &&
        !read_tracks(marking, marking->automaton->roots.items[state], places_left - 1, 0)) {
        *barren = marking->box.searches;
    }
    return *barren != marking->box.searches;
}

static bool read_tracks(Marking *marking, Link link, size_t place, size_t index) {
    const Automaton *automaton = marking->automaton;
    const MoveTrack *tracks = marking->tracks;
    for (; index < marking->track_count && tracks[index].is_given; index++) {
        int32_t digit = marking->digits[tracks[index].axis][place];
        link = automaton_follow(automaton, link, tracks[index].track, digit);
    }
    marking->work += WORK_PER_TEST;
    if (automaton_is_dead(automaton, link)) {
        return false;
    }
    if (index == marking->track_count) {
        return read_places(marking, link_state(link), place);
    }
    int64_t *entry = &marking->earlier[tracks[index].axis];
    int64_t before = *entry;
    bool has_any = false;
    for (int32_t digit = 0; digit < numeration_digits(automaton->numeration); digit++) {
        *entry = before + digit * marking->places.values[place];
        Link next = automaton_follow(automaton, link, tracks[index].track, digit);
        if (*entry < sample_side(marking->sample) && read_tracks(marking, next, place, index + 1)) {
            has_any = true;
        }
    }
    *entry = before;
    return has_any;
}

static void mark_by_automaton(Marking *marking, const MoveKind *kind) {
    marking->automaton = kind->automaton;
    marking->track_count = 0;
    marking->box.searches++;
    for (size_t axis = 0; axis < marking->sample->arity; axis++) {
        bool changes = (kind->changed >> axis & 1) != 0;
        marking->earlier[axis] = changes ? 0 : marking->box.losing[axis];
        places_write(&marking->places, marking->box.losing[axis], marking->sample->length,
                     marking->digits[axis]);
        if ((kind->read >> axis & 1) != 0) {
            marking->tracks[marking->track_count++] =
                (MoveTrack){2 * (int32_t)axis, axis, !changes};
        }
        if (changes) {
            marking->tracks[marking->track_count++] =
                (MoveTrack){2 * (int32_t)axis + 1, axis, true};
        }
    }
    (void)read_places(marking, 0, marking->sample->length);
}

static void mark_by_step(Marking *marking, const MoveKind *kind) {
    for (size_t axis = 0; axis < marking->sample->arity; axis++) {
        if (kind->step[axis] >= sample_side(marking->sample) - marking->box.losing[axis]) {
            return;
        }
        marking->earlier[axis] = marking->box.losing[axis] + kind->step[axis];
    }
    mark(marking, marking->earlier);
}

static Status note_unmarked(Marking *marking, Sample *sample) {
    const BoxedGame *game = marking->game;
    uint64_t code = sample_code(sample, marking->box.losing);
    marking->work = WORK_PER_POSITION;
    if (sample_is_accepted(sample, code, game->live)) {
        TRY(ARRAY_PUSH(marking->budget, sample->codes, code));
        for (size_t index = 0; index < game->kind_count; index++) {
            if (game->kinds[index].automaton != NULL) {
                mark_by_automaton(marking, &game->kinds[index]);
            } else {
                mark_by_step(marking, &game->kinds[index]);
            }
        }
    }
    return budget_spend(marking->budget, marking->work);
}

// Goes on to the position of the next cell, if there is one.
static bool advance(Marking *marking) {
    size_t arity = marking->sample->arity;
    int64_t *position = marking->box.losing;
    for (size_t axis = 0; axis < arity; axis++) {
        bool is_capped = marking->game->is_sorted && axis + 1 < arity;
        if (position[axis] < (is_capped ? position[axis + 1] : sample_side(marking->sample) - 1)) {
            position[axis]++;
            return true;
        }
        position[axis] = 0;
    }
    return false;
}

static Status lay_out(Marking *marking) {
    size_t most_states = 1;
    for (size_t index = 0; index < marking->game->kind_count; index++) {
        const Automaton *automaton = marking->game->kinds[index].automaton;
        size_t states = automaton != NULL ? automaton->roots.count : 0;
        most_states = states > most_states ? states : most_states;
    }
    TRY(lay_out_cells(marking));
    return fill_codes(marking->budget, &marking->box.barren, most_states * marking->sample->length);
}

static Status mark_all(Marking *marking, Sample *sample) {
    LosingBox *box = &marking->box;
    numeration_places(sample->numeration, &marking->places);
    if (box->cell == 0) {
        TRY(lay_out(marking));
    }
    while (!box->is_solved) {
        uint64_t cell = box->cell++;
        bool is_marked = (box->marks.items[cell / WORD_BITS] >> cell % WORD_BITS & 1) != 0;
        if (!is_marked) {
            TRY(note_unmarked(marking, sample));
        }
        box->is_solved = !advance(marking);
        if (!is_marked) {
            TRY(budget_pause(marking->budget));
        }
    }
    return STATUS_OK;
}

Status losing_box_solve(Budget *budget, LosingBox *box, const BoxedGame *game, Sample *sample) {
    Marking marking = {budget, game, .sample = sample, .box = *box};
    Status status = mark_all(&marking, sample);
    *box = marking.box;
    if (box->is_solved) {
        losing_box_free(budget, box);
    }
    return status;
}

void losing_box_free(Budget *budget, LosingBox *box) {
    ARRAY_FREE(budget, box->offsets);
    ARRAY_FREE(budget, box->marks);
    ARRAY_FREE(budget, box->barren);
}
