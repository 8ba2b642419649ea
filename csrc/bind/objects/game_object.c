#include "bind/objects/game_object.h"

#include "bind/host/arguments.h"
#include "bind/module.h"

#define GAME_TYPE "nim.GameObject"

// Its user values, where the collector sees them.
enum {
    GAME_DEFINITION = 1, // It holds the rules and the theories.
    GAME_ANCHORS,        // The set of other games that its moves have led to.
    GAME_DEPENDENTS,     // The weak set of games whose functions have used it.
    GAME_NAME,
    GAME_ORIGIN,
    GAME_IDENTITY,
    GAME_USER_VALUES = GAME_IDENTITY,
};

void game_object_refuse_dead(lua_State *L, const Game *game) {
    errors_raise(L, "the game %s is used after it was finalised", game->name);
}

void game_object_push(lua_State *L, const Game *game) {
    if (!host_push_object(L, ((const GameObject *)game)->host, game) || game->finalised) {
        game_object_refuse_dead(L, game);
    }
}

void game_object_push_definition(lua_State *L, const Game *game) {
    game_object_push(L, game);
    lua_getiuservalue(L, -1, GAME_DEFINITION);
    lua_replace(L, -2);
}

static void add_to_set(lua_State *L, const Game *owner, int slot, const Game *member) {
    luaL_checkstack(L, 5, NULL);
    game_object_push(L, owner);
    if (lua_getiuservalue(L, -1, slot) == LUA_TNIL) {
        lua_pop(L, 1);
        host_push_weak_table(L, slot == GAME_DEPENDENTS ? "k" : "");
        lua_pushvalue(L, -1);
        lua_setiuservalue(L, -3, slot);
    }
    game_object_push(L, member);
    lua_pushboolean(L, true);
    lua_rawset(L, -3);
    lua_pop(L, 2);
}

void game_object_anchor(lua_State *L, Game *own, const Game *other) {
    GameObject *object = (GameObject *)own;
    if (other != own && other->serial != object->last_anchor) {
        add_to_set(L, own, GAME_ANCHORS, other);
        object->last_anchor = other->serial;
    }
}

// The outer askers are noted too, since the innermost may be a game that is soon collected.
static void note_use(lua_State *L, Game *game) {
    GameObject *object = (GameObject *)game;
    const Asker *innermost = object->host->asker;
    if (innermost == NULL || innermost->game->serial == object->last_asker) {
        return;
    }
    for (const Asker *asker = innermost; asker != NULL; asker = asker->outer) {
        if (asker->game != game) {
            add_to_set(L, game, GAME_DEPENDENTS, asker->game);
        }
    }
    object->last_asker = innermost->game->serial;
}

void game_object_note_use(lua_State *L, Sum sum) {
    if (sum.count == 0 || ((const GameObject *)sum.parts[0].game)->host->asker == NULL) {
        return;
    }
    for (size_t index = 0; index < sum.count; index++) {
        note_use(L, sum.parts[index].game);
    }
}

Game *game_object_check(lua_State *L, int index) {
    Game *game = arguments_object(L, index, GAME_TYPE);
    note_use(L, game);
    return game;
}

// Pops a string into a user value, which keeps its bytes alive.
static const char *keep_text(lua_State *L, int object, int slot) {
    const char *text = luaL_checkstring(L, -1);
    lua_setiuservalue(L, object, slot);
    return text;
}

// core.new_game(definition, rules, theories, name, origin, has_lottery)
static int new_game(lua_State *L) {
    const int slot = 7;
    lua_settop(L, slot - 1);
    luaL_checktype(L, 2, LUA_TUSERDATA);
    luaL_checktype(L, 3, LUA_TTABLE);
    size_t count = (size_t)lua_rawlen(L, 3);
    Host *host = host_get(L);
    size_t room = count + GAME_RECOGNISED_THEORIES + 1;
    GameObject *object =
        lua_newuserdatauv(L, sizeof *object + room * sizeof(Theory *), GAME_USER_VALUES);
    *object = (GameObject){.host = host, .has_lottery = lua_toboolean(L, 6)};
    for (size_t index = 0; index < room; index++) {
        lua_rawgeti(L, 3, (lua_Integer)index + 1);
        object->theories[index] = lua_touserdata(L, -1);
        lua_pop(L, 1);
    }
    Game *game = &object->game;
    game->rules = lua_touserdata(L, 2);
    game->theories = object->theories;
    game->serial = ++host->last_serial;
    lua_pushvalue(L, 4);
    game->name = keep_text(L, slot, GAME_NAME);
    lua_pushvalue(L, 5);
    game->origin = keep_text(L, slot, GAME_ORIGIN);
    lua_pushfstring(L, "#%I", (lua_Integer)game->serial);
    game->identity = keep_text(L, slot, GAME_IDENTITY);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, slot, GAME_DEFINITION);
    host_register_object(L, host);
    luaL_setmetatable(L, GAME_TYPE);
    return 1;
}

// core.set_identity(game, key) names a game that is made again whenever it is needed.
static int set_identity(lua_State *L) {
    Game *game = game_object_check(L, 1);
    if (game->identity[0] == '#') {
        lua_pushfstring(L, "=%s", luaL_checkstring(L, 2));
        game->identity = keep_text(L, 1, GAME_IDENTITY);
    }
    return 0;
}

static int check_misere(lua_State *L) {
    errors_check(L, game_check_misere(host_budget(L), game_object_check(L, 1)));
    return 0;
}

// core.depend(game, other) makes the game forget when the other does.
static int depend(lua_State *L) {
    add_to_set(L, game_object_check(L, 2), GAME_DEPENDENTS, game_object_check(L, 1));
    return 0;
}

// core.dependents(game) lists the definitions of the games that must forget when it does.
static int list_dependents(lua_State *L) {
    arguments_object(L, 1, GAME_TYPE);
    lua_settop(L, 1);
    lua_newtable(L);
    if (lua_getiuservalue(L, 1, GAME_DEPENDENTS) == LUA_TTABLE) {
        for (lua_pushnil(L); lua_next(L, 3) != 0; lua_pop(L, 1)) {
            lua_getiuservalue(L, -2, GAME_DEFINITION);
            lua_rawseti(L, 2, (lua_Integer)lua_rawlen(L, 2) + 1);
        }
    }
    lua_settop(L, 2);
    return 1;
}

// core.may_draw(game) says so as far as is known.
static int may_draw(lua_State *L) {
    lua_pushboolean(L, game_may_draw(game_object_check(L, 1)));
    return 1;
}

// core.has_labels(game) says whether its rule has been seen to call to.label.
static int has_labels(lua_State *L) {
    lua_pushboolean(L, game_object_check(L, 1)->learnt.has_labels);
    return 1;
}

// core.note_draws() lets a theory say that the game it is asked about may be drawn.
static int note_draws(lua_State *L) {
    const Asker *asker = host_get(L)->asker;
    if (asker != NULL) {
        asker->game->learnt.leads_to_draws = true;
    }
    return 0;
}

// core.forget(game) gives false, and does nothing, while the game is being solved.
static int forget(lua_State *L) {
    GameObject *object = arguments_object(L, 1, GAME_TYPE);
    bool is_idle = !solver_is_solving(&object->host->solver, &object->game);
    if (is_idle) {
        solver_forget(&object->host->solver, &object->game);
        // Here, so that no error can come between dropping the programs and dropping their source.
        lua_getiuservalue(L, 1, GAME_DEFINITION);
        lua_pushnil(L);
        lua_setfield(L, -2, "snapshot");
    }
    lua_pushboolean(L, is_idle);
    return 1;
}

static int finalise(lua_State *L) {
    GameObject *object = arguments_object(L, 1, GAME_TYPE);
    Solver *solver = &object->host->solver;
    Game *game = &object->game;
    if (!game->finalised && !host_puts_off_finaliser(L, solver_is_solving(solver, game))) {
        game->finalised = true;
        solver_retire(solver, game);
    }
    return 0;
}

void game_object_open(lua_State *L) {
    static const luaL_Reg plain[] = {
        {"new_game", new_game},     {"set_identity", set_identity},  {"check_misere", check_misere},
        {"depend", depend},         {"dependents", list_dependents}, {"may_draw", may_draw},
        {"note_draws", note_draws}, {"has_labels", has_labels},      {NULL, NULL},
    };
    static const luaL_Reg framed[] = {{"forget", forget}, {NULL, NULL}};
    arguments_new_type(L, GAME_TYPE);
    lua_pushcfunction(L, finalise);
    lua_setfield(L, -2, "__gc");
    lua_pop(L, 1);
    luaL_setfuncs(L, plain, 0);
    call_register(L, framed);
}
