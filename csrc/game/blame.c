#include "game/blame.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "graphs/adjacency.h"

#define ASKED "\n  when asked about "
#define BLAME "\n  while expanding "

enum {
    NAME_LENGTH = 40,
    PARTS_SHOWN = 4,
    LONGEST_CAUSE = 700, // Leaves room in the message for the state and the rule's line.
    // The text stops growing here, which leaves room for one more entry and the ending.
    FULL_LENGTH = STATE_TEXT_SIZE - 32,
};

static void append(StateText *shown, const char *text) {
    size_t used = strlen(shown->text);
    (void)snprintf(shown->text + used, sizeof shown->text - used, "%s", text);
}

static bool is_full(StateText *shown) {
    if (strlen(shown->text) < FULL_LENGTH) {
        return false;
    }
    append(shown, "...");
    return true;
}

static void append_string(StateText *shown, State state) {
    const unsigned char *bytes = (const unsigned char *)(state.words + 1);
    append(shown, "\"");
    for (int64_t at = 0; at < state.words[0] && !is_full(shown); at++) {
        char piece[8];
        bool is_plain = bytes[at] >= ' ' && bytes[at] <= '~' && strchr("\"\\", bytes[at]) == NULL;
        (void)snprintf(piece, sizeof piece, is_plain ? "%c" : "\\%03d", bytes[at]);
        append(shown, piece);
    }
    append(shown, "\"");
}

static void append_numbers(StateText *shown, State state) {
    for (size_t at = 0; at < state.length && !is_full(shown); at++) {
        char piece[24];
        (void)snprintf(piece, sizeof piece, "%s%" PRId64, at == 0 ? "" : ", ", state.words[at]);
        append(shown, piece);
    }
}

static void append_graph(StateText *shown, Adjacency graph) {
    const char *gap = "";
    for (size_t vertex = 0; vertex < graph.count; vertex++) {
        int64_t end = graph.starts[vertex + 1];
        bool is_alone = graph.starts[vertex] == end;
        for (int64_t at = is_alone ? end - 1 : graph.starts[vertex]; at < end; at++) {
            char piece[48];
            if (!is_alone && (size_t)graph.links[at] < vertex) {
                continue;
            }
            if (is_full(shown)) {
                return;
            }
            (void)snprintf(piece, sizeof piece, is_alone ? "%s%" PRId64 : "%s%" PRId64 "-%" PRId64,
                           gap, graph.labels[vertex], is_alone ? 0 : graph.labels[graph.links[at]]);
            append(shown, piece);
            gap = " ";
        }
    }
}

StateText blame_state_text(const Game *game, State state) {
    StateText shown;
    (void)snprintf(shown.text, sizeof shown.text, "%.*s(", NAME_LENGTH, game->name);
    if (game->rules->shape == SHAPE_STRING) {
        append_string(&shown, state);
    } else if (game->rules->shape == SHAPE_GRAPH) {
        append_graph(&shown, adjacency_of(state.words));
    } else {
        append_numbers(&shown, state);
    }
    append(&shown, ")");
    return shown;
}

void blame_position(Budget *budget, Sum sum) {
    for (size_t index = 0; index < sum.count && index < PARTS_SHOWN; index++) {
        StateText shown = blame_state_text(sum.parts[index].game, sum_state(sum, index));
        budget_append(budget, "%s%s", index == 0 ? ASKED : " + ", shown.text);
    }
    budget_append(budget, "%s", sum.count > PARTS_SHOWN ? " + ..." : "");
}

Status blame_question(Budget *budget, Sum sum, Status status) {
    if (status == STATUS_HORIZON && strstr(budget->message, ASKED) == NULL) {
        blame_position(budget, sum);
    }
    return status;
}

void blame_state(Budget *budget, const Game *game, State state) {
    if (strstr(budget->message, BLAME) == NULL) {
        budget->message[LONGEST_CAUSE] = '\0';
        budget_append(budget, BLAME "%s%s", blame_state_text(game, state).text, game->origin);
    }
}
