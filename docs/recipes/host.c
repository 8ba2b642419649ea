// A game's main loop in C, with nim linked in. See docs/embedding.md.
#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>

#include "nim.h"

// It gives a function that is called once a frame, and returns true when the game is over.
static const char SCRIPT[] =
    "local nim = require 'nim'\n"
    "local queens = nim.tuple_game(function(to, a, b)\n"
    "  for k = 1, a do to(a - k, b) end\n"
    "  for k = 1, b do to(a, b - k) end\n"
    "  for k = 1, math.min(a, b) do to(a - k, b - k) end\n"
    "end)\n"
    "local position = queens(2000, 3000)\n"
    "local job = nim.think(position)\n"
    "return function(seconds)\n"
    "  if not job:step(seconds) then return false end\n"
    "  print('Computer: ' .. tostring(job:move()))\n"
    "  position = position:play(job:move())\n"
    "  if position:is_over() then print('The computer wins.') return true end\n"
    "  position = position:play(position:random_move())\n"
    "  job = nim.think(position)\n"
    "  return position:is_over()\n"
    "end\n";

static const double SECONDS_A_FRAME = 0.004;

static int run_frames(lua_State *L) {
    luaL_openlibs(L);
    nim_preload(L);
    if (luaL_loadbuffer(L, SCRIPT, sizeof SCRIPT - 1, "=game") != LUA_OK) {
        return lua_error(L);
    }
    lua_call(L, 0, 1);
    for (int is_over = 0; !is_over; lua_pop(L, 1)) {
        // A real game would read its input and draw here.
        lua_pushvalue(L, -1);
        lua_pushnumber(L, SECONDS_A_FRAME);
        lua_call(L, 1, 1);
        is_over = lua_toboolean(L, -1);
    }
    return 0;
}

int main(void) {
    lua_State *L = luaL_newstate();
    if (L == NULL) {
        return 1;
    }
    lua_pushcfunction(L, run_frames);
    int status = lua_pcall(L, 0, 0, 0);
    if (status != LUA_OK) {
        (void)fprintf(stderr, "%s\n", lua_tostring(L, -1));
    }
    lua_close(L);
    return status != LUA_OK;
}
