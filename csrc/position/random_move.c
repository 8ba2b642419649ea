// Draws among the moves as the rules name them, and draws again unless it is a move's first naming.
#include "position/random_move.h"

#include "game/canonical.h"

#define LIMB (UINT64_C(1) << 62)

enum {
    // A draw is kept with a chance of at least 1 in 2 * groups, so a fair source never needs more.
    DRAWS_PER_GROUP = 200,
    WORK_PER_PART = 200,
};

// A few heaps of 2^63 have more moves than 64 bits can count.
typedef struct {
    uint64_t high;
    uint64_t low; // Below LIMB.
} Count;

typedef struct {
    Budget *budget;
    MoveList list;      // Of all the components.
    ARRAY(size_t) ends; // Of each component's groups.
    Count total;
    SumBuffer room;
    Canonical drawn;
    Canonical earlier;
} Urn;

static Status fill(Urn *urn, Sum sum) {
    for (size_t index = 0; index < sum.count; index++) {
        TRY(game_list_moves(urn->budget, sum.parts[index].game, sum_state(sum, index), &urn->list));
        TRY(ARRAY_PUSH(urn->budget, urn->ends, urn->list.groups.count));
        TRY(budget_spend(urn->budget, WORK_PER_PART));
    }
    for (size_t group = 0; group < urn->list.groups.count; group++) {
        uint64_t low = urn->total.low + move_list_size(&urn->list, group);
        urn->total = (Count){urn->total.high + low / LIMB, low % LIMB};
    }
    return STATUS_OK;
}

static Status draw_ticket(const Urn *urn, Random random, Count *ticket) {
    ticket->high = 0;
    if (urn->total.high == 0) {
        return random.draw(random.source, urn->total.low, &ticket->low);
    }
    TRY(random.draw(random.source, urn->total.high + 1, &ticket->high));
    return random.draw(random.source, LIMB, &ticket->low);
}

static Status draws_other_ticket(const Urn *urn, Random random, bool *is_other) {
    *is_other = false;
    if (random.other_tickets > 0) {
        uint64_t drawn = 0;
        double own = urn->total.high == 0 ? (double)urn->total.low
                                          : (double)(urn->total.high + 1) * (double)LIMB;
        TRY(random.draw(random.source, LIMB, &drawn));
        *is_other = (double)drawn >= own / (own + random.other_tickets) * (double)LIMB;
    }
    return STATUS_OK;
}

// Gives the number of groups if the ticket is past the last move.
static size_t find_group(const MoveList *list, Count ticket, uint64_t *step) {
    size_t group = 0;
    for (; group < list->groups.count; group++) {
        uint64_t size = move_list_size(list, group);
        for (; ticket.low < size && ticket.high > 0; ticket.high--) {
            ticket.low += LIMB;
        }
        if (ticket.low < size) {
            break;
        }
        ticket.low -= size;
    }
    *step = ticket.low;
    return group;
}

static Status is_named_earlier(Urn *urn, Sum move, size_t first, size_t group, bool *found) {
    *found = false;
    if (first < group) {
        TRY(canonical_make(urn->budget, move, &urn->drawn));
    }
    for (; first < group && !*found; first++) {
        TRY(canonical_is_named(urn->budget, &urn->drawn, &urn->list, first, &urn->earlier, found));
    }
    return STATUS_OK;
}

static Status draw_move(Urn *urn, Random random, size_t *index, SumBuffer *result) {
    size_t groups = urn->list.groups.count;
    for (size_t draws = 0; draws / DRAWS_PER_GROUP < groups; draws++) {
        Count ticket = {0};
        uint64_t step = 0;
        TRY(budget_spend(urn->budget, (int64_t)groups));
        bool is_other = false;
        TRY(draws_other_ticket(urn, random, &is_other));
        if (is_other) {
            *index = urn->ends.count;
            return STATUS_OK;
        }
        TRY(draw_ticket(urn, random, &ticket));
        size_t group = find_group(&urn->list, ticket, &step);
        if (group == groups) {
            continue;
        }
        *index = 0;
        while (urn->ends.items[*index] <= group) {
            ++*index;
        }
        Sum move = {0};
        bool is_repeat = false;
        size_t first = *index == 0 ? 0 : urn->ends.items[*index - 1];
        TRY(move_list_move(urn->budget, &urn->list, group, step, &urn->room, &move));
        TRY(is_named_earlier(urn, move, first, group, &is_repeat));
        if (!is_repeat) {
            return sum_buffer_add_all(urn->budget, result, move);
        }
    }
    return BUDGET_FAIL(urn->budget, STATUS_ARGUMENT,
                       "rng keeps giving the same few numbers; it must behave like math.random");
}

Status random_move(Budget *budget, Position position, Random random, size_t *index,
                   SumBuffer *result) {
    Urn urn = {.budget = budget, .list.is_misere = position.misere};
    *index = position.sum.count;
    Status status = fill(&urn, position.sum);
    if (status == STATUS_OK && urn.list.groups.count > 0) {
        status = draw_move(&urn, random, index, result);
    }
    move_list_free(budget, &urn.list);
    ARRAY_FREE(budget, urn.ends);
    sum_buffer_free(budget, &urn.room);
    ARRAY_FREE(budget, urn.drawn);
    ARRAY_FREE(budget, urn.earlier);
    return status;
}
