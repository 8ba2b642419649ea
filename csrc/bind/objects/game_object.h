// The userdata that holds a Game. Its rules and theories are userdata too, of any kind whose block
// begins with a Rules or a Theory.
#ifndef NIM_BIND_OBJECTS_GAME_OBJECT_H
#define NIM_BIND_OBJECTS_GAME_OBJECT_H

#include "bind/host/call.h"

typedef struct {
    Game game; // First: every Game that a position names is one of these.
    Host *host;
    int64_t last_asker; // The serial of the game that was last noted to depend on this one.
    int64_t last_anchor;
    bool has_lottery;
    Theory *theories[];
} GameObject;

// Reads an argument, and notes its use.
Game *game_object_check(lua_State *L, int index);

// Pushes the userdata of a game, or the table that defines it. Each needs two free stack slots.
void game_object_push(lua_State *L, const Game *game);
void game_object_push_definition(lua_State *L, const Game *game);

_Noreturn void game_object_refuse_dead(lua_State *L, const Game *game);

// If a function of another game is running, that game must from now on forget when these do.
void game_object_note_use(lua_State *L, Sum sum);

// Keeps another game alive for as long as this one, whose solved states may name it.
void game_object_anchor(lua_State *L, Game *own, const Game *other);

#endif
