// The solver for Node Kayles or Arc Kayles. It answers for graphs of up to 128 vertices.
#ifndef NIM_THEORY_KAYLES_THEORY_H
#define NIM_THEORY_KAYLES_THEORY_H

#include "game/graph_parts.h"
#include "game/theory.h"
#include "theory/kayles/removal.h"

enum {
    KAYLES_KEPT_SEARCHES = 4,
    KAYLES_SEARCHES = 64, // With those that are paused.
};

typedef struct {
    Theory theory;
    bool takes_edges;
    Removal *searches[KAYLES_SEARCHES]; // Of the latest graphs, the very latest first.
    // The canonical forms of the components that have been asked about alone, with their answers.
    StateTable solved;
    GraphParts room;
    MoveList parts;
} KaylesTheory;

void kayles_theory_init(KaylesTheory *own, bool takes_edges);

#endif
