// The rules interface, answered by calling a game's Lua functions.
#ifndef NIM_BIND_RULES_CLAUSES_H
#define NIM_BIND_RULES_CLAUSES_H

#include "game/game.h"

// The field that holds the clause's function, and its name in messages.
const char *clauses_name(Clause clause);

Status clauses_consult(Game *game, const Query *query, MoveList *list, Answer *answer);

#endif
