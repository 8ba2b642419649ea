#include "bind/objects/game_object.h"

#include "bind/host/arguments.h"
#include "bind/host/errors.h"
#include "bind/rules/clauses.h"

#define RULES_TYPE "nim.Rules"

Rules *rules_check(lua_State *L, int index) {
    return arguments_object(L, index, RULES_TYPE);
}

void rules_push(lua_State *L, const Game *game) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, ((const Rules *)game)->runtime->games);
    if (lua_rawgetp(L, -1, game) == LUA_TNIL || game->finalised) {
        errors_raise(L, "the game %s is used after it was finalised", game->name);
    }
    lua_replace(L, -2);
}

static bool read_flag(lua_State *L, const char *name) {
    lua_getfield(L, 1, name);
    bool flag = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return flag;
}

// Pops a string into a user value, which keeps its bytes alive.
static const char *keep_text(lua_State *L, int rules, int slot) {
    const char *text = luaL_checkstring(L, -1);
    lua_setiuservalue(L, rules, slot);
    return text;
}

static void read_clauses(lua_State *L, int rules, Game *game) {
    for (int clause = 0; clause < CLAUSE_COUNT; clause++) {
        game->offers[clause] = lua_getfield(L, 1, clauses_name((Clause)clause)) == LUA_TFUNCTION;
        lua_setiuservalue(L, rules, clause + 1);
    }
    const bool *offers = game->offers;
    game->has_theory = offers[CLAUSE_GRUNDY] || offers[CLAUSE_LOSING] || offers[CLAUSE_FICKLE] ||
                       offers[CLAUSE_MISERE_GRUNDY] || offers[CLAUSE_MISERE_LOSING];
}

// core.new_rules(fields, definition): `fields` has the flags below, and the clauses by name.
static int new_rules(lua_State *L) {
    static const char *const SHAPES[] = {"heap", "tuple", "string", NULL};
    const int slot = 3;
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    Runtime *runtime = runtime_get(L);
    Rules *rules = lua_newuserdatauv(L, sizeof *rules, RULES_USER_VALUES);
    *rules = (Rules){
        .runtime = runtime,
        .has_unsigned_values = read_flag(L, "unsigned"),
        .has_lottery = read_flag(L, "lottery"),
    };
    Game *game = &rules->game;
    game->consult = clauses_consult;
    game->unordered = read_flag(L, "unordered");
    game->loopy = read_flag(L, "loopy");
    game->summable = read_flag(L, "summable");
    game->has_misere = read_flag(L, "misere");
    game->serial = ++runtime->last_serial;
    read_clauses(L, slot, game);
    lua_getfield(L, 1, "shape");
    game->shape = (Shape)luaL_checkoption(L, -1, NULL, SHAPES);
    lua_getfield(L, 1, "name");
    game->name = keep_text(L, slot, RULES_NAME);
    lua_getfield(L, 1, "origin");
    game->origin = keep_text(L, slot, RULES_ORIGIN);
    lua_pushfstring(L, "#%I", (lua_Integer)game->serial);
    game->identity = keep_text(L, slot, RULES_IDENTITY);
    lua_pushvalue(L, 2);
    lua_setiuservalue(L, slot, RULES_DEFINITION);
    lua_rawgeti(L, LUA_REGISTRYINDEX, runtime->games);
    lua_pushvalue(L, slot);
    lua_rawsetp(L, -2, game);
    lua_settop(L, slot);
    luaL_setmetatable(L, RULES_TYPE);
    return 1;
}

// core.set_identity(rules, key) names a game that is made again whenever it is needed.
static int set_identity(lua_State *L) {
    Game *game = &rules_check(L, 1)->game;
    if (game->identity[0] == '#') {
        lua_pushfstring(L, "=%s", luaL_checkstring(L, 2));
        game->identity = keep_text(L, 1, RULES_IDENTITY);
    }
    return 0;
}

static int check_misere(lua_State *L) {
    call_check(L, game_check_misere(call_budget(L), &rules_check(L, 1)->game));
    return 0;
}

static int forget(lua_State *L) {
    Rules *rules = rules_check(L, 1);
    if (rules->game.open_frames > 0) {
        errors_raise(L, "%s cannot forget while it is being solved; call forget outside its rule",
                     rules->game.name);
    }
    solver_forget(&runtime_get(L)->solver, &rules->game);
    return 0;
}

static int finalise(lua_State *L) {
    Rules *rules = rules_check(L, 1);
    if (rules->game.open_frames > 0) {
        // Another finaliser is solving this game. Setting the metatable asks for a later turn.
        lua_settop(L, 1);
        luaL_setmetatable(L, RULES_TYPE);
    } else if (!rules->game.finalised) {
        rules->game.finalised = true;
        solver_retire(&rules->runtime->solver, &rules->game);
    }
    return 0;
}

void rules_open(lua_State *L) {
    static const luaL_Reg plain[] = {
        {"new_rules", new_rules},
        {"set_identity", set_identity},
        {"check_misere", check_misere},
        {NULL, NULL},
    };
    static const luaL_Reg framed[] = {{"forget", forget}, {NULL, NULL}};
    arguments_new_type(L, RULES_TYPE);
    lua_pushcfunction(L, finalise);
    lua_setfield(L, -2, "__gc");
    lua_pop(L, 1);
    luaL_setfuncs(L, plain, 0);
    call_register(L, framed);
}
