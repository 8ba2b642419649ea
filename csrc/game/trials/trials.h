// The search for games that fall into pieces. It asks "is the value k?", which one option of that
// value refutes, and not for every value (Lemoine and Viennot, "Nimbers are inevitable").
// Of the pieces that a move leaves, the small ones get their values, and only the largest is asked.
//
// All that a stopped search had found is in its table, so asking again goes on from there. A
// paused one also keeps its stack, until another question needs it: a full table loses facts.
#ifndef NIM_GAME_TRIALS_TRIALS_H
#define NIM_GAME_TRIALS_TRIALS_H

#include "base/array.h"
#include "game/answer.h"
#include "game/trials/facts.h"

// A part of a position that does not fall apart. Equal keys must have equal values.
typedef struct {
    Bits key;
    uint32_t hash;
    uint32_t size; // A guess at how hard it is.
} Piece;

// What a move leaves.
typedef struct {
    uint32_t first_piece;
    uint32_t piece_count;
    uint32_t value; // Of the pieces that are solved, and no longer listed.
    uint32_t rank;  // It is added to the squares of their sizes, and the lowest sum goes first.
} Option;

// The question about one piece. It owns the ends of the arrays, from its `first_` marks on.
typedef struct {
    Bits key;
    Bits twin; // The key that was searched in its place.
    uint32_t asked;
    uint32_t aim;       // The value that an option is being looked for with.
    uint32_t least;     // All lower values are ruled out,
    uint32_t most;      // and all higher ones,
    uint64_t ruled_out; // and these.
    uint64_t began;     // In expansions.
    size_t first_piece;
    size_t first_option;
    size_t first_turn;
    size_t turn;
} Trial;

typedef struct Trials Trials;

// A game puts this struct first in its own. It is zeroed, but for the functions and `is_wide`.
struct Trials {
    // Lists the options of a piece, with the three functions below.
    Status (*expand)(Budget *budget, Trials *trials, Bits key);
    // Gives a key of the same value that may be better known. It is called only for a piece that
    // is about to be searched, so it may be slow. May be NULL.
    Status (*find_twin)(Budget *budget, Trials *trials, Bits key, Bits *twin);
    FactTable table;
    ARRAY(Trial) stack;
    ARRAY(Option) options;
    ARRAY(Piece) pieces;
    IntegerArray turns; // The options in the order of trying: a priority, above a number.
    ARRAY(Piece) whole; // Of the position that is asked about.
    uint64_t expansions;
    bool is_paused;
    bool may_go_on; // It was, when the position began to be listed.
    // Of the expansion that is running.
    uint32_t asked;
    size_t next_to_look_up;
    bool is_refuted;
};

enum {
    TRIALS_LAG = 1,
    TRIALS_LARGEST_VALUE = 1 << 24,
    TRIALS_DEEPEST = 2048, // A deeper search gives up, with STATUS_UNSOLVED.
};

// Starts an option that will have at most so many pieces.
static ALWAYS_INLINE Status trials_begin_option(Budget *budget, Trials *trials, size_t most_pieces,
                                                uint32_t rank) {
    TRY(ARRAY_RESERVE(budget, trials->pieces, trials->pieces.count + most_pieces));
    Option option = {(uint32_t)trials->pieces.count, 0, 0, rank};
    return ARRAY_PUSH(budget, trials->options, option);
}

static ALWAYS_INLINE void trials_add_value(Trials *trials, uint32_t value) {
    trials->options.items[trials->options.count - 1].value ^= value;
}

// Two equal pieces cancel.
static ALWAYS_INLINE void trials_add_piece(Trials *trials, Bits key, uint32_t size) {
    Option *option = &trials->options.items[trials->options.count - 1];
    Piece *pieces = trials->pieces.items + option->first_piece;
    for (uint32_t index = 0; index < option->piece_count; index++) {
        if (bits_equal(pieces[index].key, key)) {
            pieces[index] = pieces[--option->piece_count];
            trials->pieces.count--;
            return;
        }
    }
    uint32_t hash = facts_hash(key);
    __builtin_prefetch(facts_home_slot(&trials->table, hash));
    pieces[option->piece_count++] = (Piece){key, hash, size};
    trials->pieces.count++;
}

// Whether an option has the value asked about, so that no more need be listed. It looks up those
// whose slots have had time to arrive from memory.
static ALWAYS_INLINE bool trials_are_refuted(Trials *trials) {
    if (trials->next_to_look_up + TRIALS_LAG >= trials->options.count) {
        return false;
    }
    const Option *option = &trials->options.items[trials->next_to_look_up++];
    uint32_t value = option->value;
    for (uint32_t index = 0; index < option->piece_count; index++) {
        const Piece *piece = &trials->pieces.items[option->first_piece + index];
        Facts facts = facts_find(&trials->table, piece->key, piece->hash);
        if (!facts_are_exact(facts)) {
            return false;
        }
        value ^= facts_value(facts);
    }
    trials->is_refuted = value == trials->asked;
    return trials->is_refuted;
}

// To ask about a position, call this, list the position as one option, and call trials_solve.
Status trials_begin(Budget *budget, Trials *trials);

// Gives the nim-value, or else the Outcome.
Status trials_solve(Budget *budget, Trials *trials, bool wants_value, Answer *answer);

// It may be used again afterwards.
void trials_free(Budget *budget, Trials *trials);

#endif
