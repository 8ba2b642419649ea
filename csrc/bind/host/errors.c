#include "bind/host/errors.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "bind/module.h"

#define FOLDER_KEY "nim.folder"
#define SYSTEM_MEMORY "system memory"

enum {
    LEVELS_SEARCHED = 64,
    HOOK_LEVELS = 4, // A hook in Lua may raise its error through a helper.
};

// The module's own Lua code tells more kinds apart than nim.try does.
static const struct {
    const char *own;
    const char *shown;
} KINDS[STATUS_COUNT] = {
    [STATUS_ARGUMENT] = {"argument", "argument"},
    [STATUS_RULE] = {"rule", "rule"},
    [STATUS_UNSOLVED] = {"unsolved", "unsolved"},
    [STATUS_HORIZON] = {"horizon", "unsolved"},
    [STATUS_MEMORY] = {"memory", "memory"},
    [STATUS_TIME] = {"time", "time"},
    [STATUS_WORK] = {"work", "time"},
    [STATUS_INTERRUPT] = {"interrupt", "interrupt"},
    [STATUS_PAUSED] = {"paused", "time"},
    [STATUS_LOOPY] = {"loopy", "unsolved"},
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

// Makes the value on top of the stack the last error.
static void note_error(lua_State *L, Status kind, bool system_refused) {
    Host *host = host_push(L);
    host->error = (LastError){kind, system_refused, true};
    host->stops += status_is_limit(kind) ? 1 : 0;
    if (lua_type(L, -2) == LUA_TSTRING) {
        lua_pushvalue(L, -2);
    } else {
        lua_pushnil(L); // Keeping the user's object would keep it from being collected.
    }
    lua_setiuservalue(L, -2, HOST_ERROR);
    lua_pop(L, 1);
}

static _Noreturn void throw_noted(lua_State *L, Status kind, bool system_refused) {
    note_error(L, kind, system_refused);
    lua_error(L);
    abort(); // lua_error does not return, but is not declared so.
}

void errors_throw(lua_State *L, Status kind) {
    const LastError *last = &host_get(L)->error;
    throw_noted(L, kind, kind == last->kind && last->system_refused);
}

static void push_message(lua_State *L, const char *format, va_list arguments) {
    luaL_checkstack(L, 4, NULL);
    push_user_line(L);
    lua_pushvfstring(L, format, arguments);
    lua_concat(L, 2);
}

void errors_raise(lua_State *L, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    push_message(L, format, arguments);
    va_end(arguments);
    throw_noted(L, STATUS_ARGUMENT, false);
}

void errors_raise_as(lua_State *L, Status kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    push_message(L, format, arguments);
    va_end(arguments);
    throw_noted(L, kind, false);
}

void errors_check(lua_State *L, Status status) {
    if (status == STATUS_OK) {
        return;
    }
    // A copy, since pushing a string can run a finaliser that calls the solver.
    Budget failed = *host_budget(L);
    luaL_checkstack(L, 4, NULL);
    if (failed.names_line) {
        lua_pushliteral(L, "");
    } else {
        push_user_line(L);
    }
    lua_pushstring(L, failed.message);
    lua_concat(L, 2);
    throw_noted(L, status, failed.system_refused);
}

// Whether the error at index 1 is the last one, passed on. coroutine.wrap puts a line before it.
static bool passes_on_last_error(lua_State *L) {
    size_t length = 0;
    size_t last_length = 0;
    bool is_current = host_push(L)->error.is_current;
    lua_getiuservalue(L, -1, HOST_ERROR);
    const char *last = lua_tolstring(L, -1, &last_length);
    lua_pop(L, 2); // The host keeps the string alive.
    const char *text = lua_type(L, 1) == LUA_TSTRING ? lua_tolstring(L, 1, &length) : NULL;
    return is_current && last_length > 0 && length >= last_length &&
           memcmp(text + length - last_length, last, last_length) == 0;
}

// Before 5.4.5, Lua does not note where a division by zero happens. Asked who called the message
// handler, it may then read the instruction before a function's first.
static int first_safe_level(lua_State *L) {
    const char *text = lua_type(L, 1) == LUA_TSTRING ? lua_tostring(L, 1) : "";
    return strstr(text, "divide by zero") != NULL || strstr(text, "'n%0'") != NULL ? 1 : 0;
}

// A hook is how the host stops a script. Any other error is its author's: ours refuse bad input.
static Status kind_by_origin(lua_State *L) {
    lua_Debug frame;
    int first = first_safe_level(L);
    for (int level = first; level < HOOK_LEVELS && lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "n", &frame);
        if (strcmp(frame.namewhat, "hook") == 0) {
            return STATUS_INTERRUPT;
        }
    }
    for (int level = 1; level < LEVELS_SEARCHED && lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "Sl", &frame);
        if (frame.currentline > 0) {
            return is_ours(L, frame.source) ? STATUS_ARGUMENT : STATUS_RULE;
        }
    }
    return STATUS_RULE;
}

// A message handler that leaves the error as it is.
static int note_kind(lua_State *L) {
    if (!passes_on_last_error(L)) {
        note_error(L, kind_by_origin(L), false);
    }
    return 1;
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

// A message handler that also turns the error into text that has the user's line.
static int note_kind_and_line(lua_State *L) {
    note_kind(L);
    if (lua_type(L, 1) == LUA_TSTRING && names_a_line(lua_tostring(L, 1))) {
        return 1;
    }
    LastError noted = host_get(L)->error;
    push_user_line(L);
    luaL_tolstring(L, 1, NULL);
    lua_concat(L, 2);
    note_error(L, noted.kind, noted.system_refused);
    return 1;
}

// Lua calls no handler when memory runs out, or when the handler itself fails.
Status errors_kind_of(lua_State *L, const Host *host, int outcome) {
    if (outcome == LUA_OK || outcome == LUA_YIELD) {
        return STATUS_OK;
    }
    if (outcome != LUA_ERRRUN) {
        note_error(L, outcome == LUA_ERRMEM ? STATUS_MEMORY : STATUS_RULE, outcome == LUA_ERRMEM);
    }
    return host->error.kind;
}

void errors_push_handler(lua_State *L) {
    lua_pushcfunction(L, note_kind);
}

void errors_push_text_handler(lua_State *L) {
    lua_pushcfunction(L, note_kind_and_line);
}

Status errors_call(lua_State *L, Host *host, int arguments, int results) {
    host->error.is_current = false;
    return errors_kind_of(L, host, lua_pcall(L, arguments, results, -(arguments + 2)));
}

Status errors_call_for_core(lua_State *L, Host *host, int arguments, lua_Integer *result) {
    // Lua code cannot be paused, and so neither can what it asks of the solver.
    Slice *slice = host->budget.slice;
    host->budget.slice = NULL;
    Status status = errors_call(L, host, arguments, 1);
    host->budget.slice = slice;
    budget_watch_slice(&host->budget);
    if (status != STATUS_OK) {
        bool is_text = lua_type(L, -1) == LUA_TSTRING;
        budget_explain(&host->budget, "%s",
                       is_text ? lua_tostring(L, -1) : "an error that has no text");
        host->budget.names_line = true;
        host->budget.system_refused = host->error.system_refused;
    } else if (result != NULL) {
        *result = lua_tointeger(L, -1);
    }
    lua_pop(L, 2);
    return status;
}

void errors_push_kind(lua_State *L, const Host *host) {
    lua_pushstring(L, host->error.system_refused ? SYSTEM_MEMORY : KINDS[host->error.kind].own);
}

// The stack holds the handler, `true`, and the results or the error.
static int finish_try(lua_State *L, int outcome, lua_KContext is_public) {
    if (outcome == LUA_OK || outcome == LUA_YIELD) {
        return lua_gettop(L) - 1;
    }
    const Host *host = host_get(L);
    Status kind = errors_kind_of(L, host, outcome);
    lua_pushboolean(L, false);
    lua_insert(L, -2);
    if (is_public) {
        lua_pushstring(L, KINDS[kind].shown);
    } else {
        errors_push_kind(L, host);
    }
    return 3;
}

static int try_with(lua_State *L, lua_CFunction handler, bool is_public) {
    if (lua_type(L, 1) != LUA_TFUNCTION) {
        if (lua_isnone(L, 1) || luaL_getmetafield(L, 1, "__call") == LUA_TNIL) {
            errors_raise(L, "nim.try takes a function and its arguments, got %s",
                         luaL_typename(L, 1));
        }
        lua_pop(L, 1);
    }
    lua_pushcfunction(L, handler);
    lua_pushboolean(L, true);
    lua_rotate(L, 1, 2);
    host_get(L)->error.is_current = false;
    int outcome = lua_pcallk(L, lua_gettop(L) - 3, LUA_MULTRET, 1, is_public, finish_try);
    return finish_try(L, outcome, is_public);
}

static int public_try(lua_State *L) {
    return try_with(L, note_kind, true);
}

// core.try(f, ...) is nim.try with the module's own kinds.
static int own_try(lua_State *L) {
    return try_with(L, note_kind, false);
}

// The same, and the error becomes text that has the user's line.
static int try_to_text(lua_State *L) {
    return try_with(L, note_kind_and_line, false);
}

// core.throw(error, kind) raises again what core.try has caught.
static int throw_again(lua_State *L) {
    const char *name = luaL_checkstring(L, 2);
    bool system_refused = strcmp(name, SYSTEM_MEMORY) == 0;
    Status kind = STATUS_MEMORY;
    for (int other = 0; other < STATUS_COUNT; other++) {
        if (KINDS[other].own != NULL && strcmp(KINDS[other].own, name) == 0) {
            kind = (Status)other;
        }
    }
    lua_settop(L, 1);
    throw_noted(L, kind, system_refused);
}

// core.fail(message, kind) raises a new error at the user's line.
static int fail(lua_State *L) {
    luaL_checkstring(L, 1);
    push_user_line(L);
    lua_pushvalue(L, 1);
    lua_concat(L, 2);
    lua_replace(L, 1);
    return throw_again(L);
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
        {"public_try", public_try}, {"try", own_try}, {"try_to_text", try_to_text},
        {"throw", throw_again},     {"fail", fail},   {"is_own_source", is_own_source},
        {"set_folder", set_folder}, {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
