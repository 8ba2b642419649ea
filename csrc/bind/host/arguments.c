#include "bind/host/arguments.h"

#include <ctype.h>
#include <lauxlib.h>
#include <math.h>
#include <stdbool.h>

#include "bind/host/errors.h"
#include "bind/module.h"

// From here up, a float may be a rounded neighbour of the number that was meant.
#define EXACT_FLOAT_LIMIT 9007199254740992.0

enum {
    QUOTED_LENGTH = 40
};

static int64_t float_to_integer(lua_State *L, lua_Number number, const char *what) {
    if (isfinite(number) && (number >= EXACT_FLOAT_LIMIT || number <= -EXACT_FLOAT_LIMIT)) {
        errors_raise(L,
                     "%s is the float %f, which is too large to be exact; write it as an integer "
                     "or a string of digits, such as 1000000000000000000 (at most 2^63 - 1)",
                     what, number);
    }
    if (!isfinite(number) || (lua_Number)(int64_t)number != number) {
        errors_raise(L, "%s must be a whole number (an integer), got %f", what, number);
    }
    return (int64_t)number;
}

static int64_t digits_to_integer(lua_State *L, int index, const char *what) {
    size_t length = 0;
    const char *text = lua_tolstring(L, index, &length);
    bool negative = text[0] == '-';
    bool valid = length > (negative ? 1U : 0U);
    bool fits = true;
    uint64_t limit = (uint64_t)INT64_MAX + (negative ? 1 : 0);
    uint64_t number = 0;
    for (size_t at = negative ? 1 : 0; valid && at < length; at++) {
        valid = isdigit((unsigned char)text[at]);
        uint64_t digit = (uint64_t)(text[at] - '0');
        fits = fits && number <= (limit - digit) / 10;
        number = number * 10 + digit;
    }
    if (!valid || !fits) {
        const char *quoted =
            lua_pushlstring(L, text, length < QUOTED_LENGTH ? length : QUOTED_LENGTH);
        errors_raise(L,
                     valid ? "%s is too large: \"%s\" does not fit the limit of 2^63 - 1"
                           : "%s must be a whole number (an integer), got the string \"%s\"",
                     what, quoted);
    }
    return (int64_t)(negative ? 0 - number : number);
}

int64_t arguments_integer(lua_State *L, int index, const char *what) {
    if (lua_isinteger(L, index)) {
        return lua_tointeger(L, index);
    }
    if (lua_type(L, index) == LUA_TNUMBER) {
        return float_to_integer(L, lua_tonumber(L, index), what);
    }
    if (lua_type(L, index) == LUA_TSTRING) {
        return digits_to_integer(L, index, what);
    }
    if (lua_isnoneornil(L, index)) {
        errors_raise(L, "%s is missing: expected a whole number, got nil", what);
    }
    errors_raise(L, "%s must be a whole number (an integer), got a %s", what,
                 luaL_typename(L, index));
}

int64_t arguments_natural(lua_State *L, int index, const char *what) {
    int64_t number = arguments_integer(L, index, what);
    if (number < 0) {
        errors_raise(L, "%s must not be negative, got %I", what, (lua_Integer)number);
    }
    return number;
}

void *arguments_object(lua_State *L, int index, const char *type) {
    void *object = luaL_testudata(L, index, type);
    if (object == NULL) {
        errors_raise(L, "argument %d must be a %s, got %s%s", index, type, luaL_typename(L, index),
                     index == 1 ? "; methods are called with a colon, as in p:outcome()" : "");
    }
    return object;
}

bool arguments_flag(lua_State *L, int table, const char *name) {
    lua_getfield(L, table, name);
    bool flag = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return flag;
}

void arguments_new_type(lua_State *L, const char *type) {
    luaL_newmetatable(L, type);
    lua_pushstring(L, type);
    lua_setfield(L, -2, "__metatable");
}

static int integer(lua_State *L) {
    lua_pushinteger(L, arguments_integer(L, 1, luaL_checkstring(L, 2)));
    return 1;
}

static int natural(lua_State *L) {
    lua_pushinteger(L, arguments_natural(L, 1, luaL_checkstring(L, 2)));
    return 1;
}

void arguments_open(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"integer", integer},
        {"natural", natural},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
