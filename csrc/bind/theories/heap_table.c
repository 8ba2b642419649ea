// The userdata behind each take-and-break game. lua/nim/codes/types.lua describes its methods.
#include "bind/theories/heap_table.h"

#include "bind/host/arguments.h"
#include "bind/host/call.h"
#include "bind/host/errors.h"
#include "bind/objects/values.h"
#include "bind/theories/heap_code.h"
#include "theory/heap/run.h"
#include "theory/heap/seek.h"

#define TABLE_TYPE "nim.HeapTable"

enum {
    SOURCE_SLOT = 1
};

typedef struct {
    HeapTable table;
    ByteArray text; // Here, so that an error while it is pushed cannot leak it.
    bool is_finalised;
} Box;

static Box *check_box(lua_State *L) {
    Box *box = arguments_object(L, 1, TABLE_TYPE);
    if (box->is_finalised) {
        errors_raise(L, "this game was used after it was finalised");
    }
    return box;
}

static HeapTable *check_table(lua_State *L) {
    return &check_box(L)->table;
}

static uint64_t check_natural(lua_State *L, int index) {
    return (uint64_t)arguments_natural(L, index, "a heap or a value");
}

// The number of heaps from 0 to the argument.
static size_t check_count(lua_State *L, int index) {
    uint64_t last = check_natural(L, index);
    return last < SIZE_MAX ? (size_t)last + 1 : SIZE_MAX;
}

// The table is the first argument of the method that is running.
static Status call_source(Budget *budget, int64_t first, int64_t last, int64_t *member) {
    lua_State *L = ((Host *)budget)->thread;
    lua_getiuservalue(L, 1, SOURCE_SLOT);
    lua_pushinteger(L, first);
    lua_pushinteger(L, last);
    TRY(errors_protected_call(L, budget, 2, 1));
    *member = lua_tointeger(L, -1);
    lua_pop(L, 1);
    return STATUS_OK;
}

static int new_table(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    bool is_misere = lua_toboolean(L, 2);
    Box *box = lua_newuserdatauv(L, sizeof *box, 1);
    *box = (Box){0};
    luaL_setmetatable(L, TABLE_TYPE);
    heap_code_read(L, 1, &box->table.code);
    box->table.is_misere = is_misere;
    if (lua_getfield(L, 1, "next_member") == LUA_TFUNCTION) {
        box->table.next_member = call_source;
    }
    lua_setiuservalue(L, -2, SOURCE_SLOT);
    table_init(&box->table);
    return 1;
}

static int finalise(lua_State *L) {
    Box *box = arguments_object(L, 1, TABLE_TYPE);
    if (call_host(L)->polling || box->table.sources_running > 0) {
        // Another finaliser may have revived the game, and be using it now. Wait a cycle.
        luaL_setmetatable(L, TABLE_TYPE);
        return 0;
    }
    table_free(call_budget(L), &box->table);
    ARRAY_FREE(call_budget(L), box->text);
    box->is_finalised = true;
    return 0;
}

static int get_rules(lua_State *L) {
    heap_code_push(L, &check_table(L)->code);
    return 1;
}

static int get_spelling(lua_State *L) {
    Box *box = check_box(L);
    box->text.count = 0;
    call_check(L, code_write(call_budget(L), &box->table.code, &box->text));
    lua_pushlstring(L, (const char *)box->text.items, box->text.count);
    ARRAY_FREE(call_budget(L), box->text);
    return 1;
}

static int forget(lua_State *L) {
    table_forget(call_budget(L), check_table(L));
    return 0;
}

static int lookup(lua_State *L) {
    uint64_t value = 0;
    if (table_lookup(check_table(L), check_natural(L, 2), &value)) {
        lua_pushinteger(L, (lua_Integer)value);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

static int solve(lua_State *L) {
    uint64_t value = 0;
    call_check(L, run_heap(call_budget(L), check_table(L), check_natural(L, 2), &value));
    lua_pushinteger(L, (lua_Integer)value);
    return 1;
}

static int get_values(lua_State *L) {
    size_t count = check_count(L, 2);
    const char *path = luaL_optstring(L, 3, NULL);
    ValuesView *view = values_push(L);
    HeapTable *table = check_table(L);
    call_check(L, run_values(call_budget(L), table, count, path));
    *view = (ValuesView){sequence_retain(table->values), count};
    return 1;
}

static int push_period(lua_State *L, const Period *period) {
    if (period->period == 0) {
        lua_pushnil(L);
        return 1;
    }
    lua_pushinteger(L, (lua_Integer)period->preperiod);
    lua_pushinteger(L, (lua_Integer)period->period);
    lua_pushinteger(L, (lua_Integer)period->saltus);
    return 3;
}

static int push_proof(lua_State *L, Proof proof) {
    if (push_period(L, &proof.period) == 1) {
        return 1;
    }
    lua_pushinteger(L, (lua_Integer)proof.last_heap);
    lua_pushstring(L, proof.theorem);
    return 5;
}

static int search_period(lua_State *L) {
    size_t count = lua_isnoneornil(L, 2) ? 0 : check_count(L, 2);
    const char *path = luaL_optstring(L, 3, NULL);
    Proof result;
    call_check(L, run_period(call_budget(L), check_table(L), count, path, &result));
    return push_proof(L, result);
}

static int get_proof(lua_State *L) {
    return push_proof(L, check_table(L)->proof);
}

static int push_found(lua_State *L, uint64_t heap) {
    if (heap == 0) {
        lua_pushnil(L);
    } else {
        lua_pushinteger(L, (lua_Integer)heap);
    }
    return 1;
}

static int find_heap(lua_State *L) {
    uint64_t heap = 0;
    call_check(L, seek_heap(call_budget(L), check_table(L), check_natural(L, 2),
                            check_natural(L, 3), &heap));
    return push_found(L, heap);
}

static int find_part(lua_State *L) {
    uint64_t total = check_natural(L, 2);
    uint64_t first = check_natural(L, 4);
    uint64_t last = check_natural(L, 5);
    luaL_argcheck(L, first >= 1 && last <= total / 2, 4, "the part must be the smaller one");
    uint64_t part = 0;
    if (first <= last) {
        call_check(L, seek_part(call_budget(L), check_table(L), total, check_natural(L, 3), first,
                                last, &part));
    }
    return push_found(L, part);
}

static int may_split(lua_State *L) {
    Sizes shape = lua_toboolean(L, 6) ? SIZES_DISTINCT : SIZES_ANY;
    size_t count = (size_t)check_natural(L, 4);
    luaL_argcheck(L, count >= 2, 4, "a split leaves two heaps or more");
    bool may = true;
    call_check(L, seek_may_split(call_budget(L), check_table(L), shape, count, lua_toboolean(L, 5),
                                 check_natural(L, 2), check_natural(L, 3), &may));
    lua_pushboolean(L, may);
    return 1;
}

// Pushes a view of an array of integers.
static void push_copy(lua_State *L, int index) {
    Budget *budget = call_budget(L);
    lua_Integer length = luaL_len(L, index);
    ValuesView *view = values_push(L);
    call_check(L, sequence_new(budget, &view->sequence));
    for (lua_Integer place = 1; place <= length; place++) {
        lua_geti(L, index, place);
        uint64_t value = (uint64_t)arguments_integer(L, -1, "a value");
        lua_pop(L, 1);
        call_check(L, sequence_append(budget, view->sequence, value));
        call_check(L, budget_spend(budget, 20));
    }
    view->count = view->sequence->count;
}

static int find_period(lua_State *L) {
    lua_settop(L, 1);
    if (lua_istable(L, 1)) {
        push_copy(L, 1);
    }
    const ValuesView *view = values_check(L, lua_gettop(L));
    Period period;
    call_check(L, period_observe(call_budget(L), view->sequence, view->count, &period));
    return push_period(L, &period);
}

void heap_table_open(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"heap_table", new_table},
        {"find_period", find_period},
        {NULL, NULL},
    };
    static const luaL_Reg quick_methods[] = {
        {"lookup", lookup},
        {"proof", get_proof},
        {NULL, NULL},
    };
    static const luaL_Reg working_methods[] = {
        {"rules", get_rules},     {"spelling", get_spelling},
        {"forget", forget},       {"solve", solve},
        {"values", get_values},   {"period", search_period},
        {"find_heap", find_heap}, {"find_part", find_part},
        {"may_split", may_split}, {NULL, NULL},
    };
    arguments_new_type(L, TABLE_TYPE);
    lua_pushcfunction(L, finalise);
    lua_setfield(L, -2, "__gc");
    lua_newtable(L);
    luaL_setfuncs(L, quick_methods, 0);
    call_register(L, working_methods);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 1);
    call_register(L, functions);
}
