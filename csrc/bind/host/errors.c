#include "bind/host/errors.h"

#include <ctype.h>
#include <lauxlib.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define FOLDER_KEY "nim.folder"

enum {
    LEVELS_SEARCHED = 64
};

// Whether a chunk is in the module's own folder.
static bool is_ours(lua_State *L, const char *source) {
    lua_getfield(L, LUA_REGISTRYINDEX, FOLDER_KEY);
    size_t length = 0;
    const char *folder = lua_tolstring(L, -1, &length);
    lua_pop(L, 1); // The registry keeps the string alive.
    return length > 0 && strncmp(source, folder, length) == 0;
}

// Pushes "file:line: " for the innermost Lua function that is not ours.
static void push_user_line(lua_State *L) {
    lua_Debug frame;
    for (int level = 0; level < LEVELS_SEARCHED && lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "Sl", &frame);
        if (frame.currentline > 0 && !is_ours(L, frame.source)) {
            lua_pushfstring(L, "%s:%d: ", frame.short_src, frame.currentline);
            return;
        }
    }
    lua_pushliteral(L, "");
}

void errors_raise(lua_State *L, const char *format, ...) {
    luaL_checkstack(L, 4, NULL);
    push_user_line(L);
    va_list arguments;
    va_start(arguments, format);
    lua_pushvfstring(L, format, arguments);
    va_end(arguments);
    lua_concat(L, 2);
    lua_error(L);
    abort(); // lua_error does not return, but is not declared so.
}

static bool names_a_line(const char *text) {
    for (const char *colon = strchr(text, ':'); colon != NULL; colon = strchr(colon + 1, ':')) {
        const char *end = colon + 1;
        while (isdigit((unsigned char)*end)) {
            end++;
        }
        if (end > colon + 1 && *end == ':') {
            return true;
        }
    }
    return false;
}

int errors_to_text(lua_State *L) {
    if (lua_type(L, 1) == LUA_TSTRING && names_a_line(lua_tostring(L, 1))) {
        return 1;
    }
    push_user_line(L);
    luaL_tolstring(L, 1, NULL);
    lua_concat(L, 2);
    return 1;
}

Status errors_protected_call(lua_State *L, Budget *budget, int arguments, int results) {
    int handler = lua_gettop(L) - arguments;
    lua_pushcfunction(L, errors_to_text);
    lua_insert(L, handler);
    int outcome = lua_pcall(L, arguments, results, handler);
    lua_remove(L, handler);
    if (outcome == LUA_OK) {
        return STATUS_OK;
    }
    bool is_text = lua_type(L, -1) == LUA_TSTRING;
    budget_explain(budget, "%s", is_text ? lua_tostring(L, -1) : "an error that has no text");
    lua_pop(L, 1);
    return STATUS_RULE;
}

static int fail(lua_State *L) {
    errors_raise(L, "%s", luaL_checkstring(L, 1));
}

static int is_own_source(lua_State *L) {
    lua_pushboolean(L, is_ours(L, luaL_checkstring(L, 1)));
    return 1;
}

static int set_folder(lua_State *L) {
    luaL_checkstring(L, 1);
    lua_settop(L, 1);
    lua_setfield(L, LUA_REGISTRYINDEX, FOLDER_KEY);
    return 0;
}

void errors_open(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"fail", fail},
        {"add_user_line", errors_to_text},
        {"is_own_source", is_own_source},
        {"set_folder", set_folder},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
