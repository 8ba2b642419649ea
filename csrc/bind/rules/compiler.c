#include "bind/rules/compiler.h"

#include "bind/host/call.h"
#include "bind/module.h"
#include "bind/objects/game_object.h"
#include "game/compiled.h"
#include "vm/operations.h"

#define DRAFT_TYPE "nim.Draft"

enum {
    STACK_SLOTS = 10,
    DEEPEST_CALL = CALL_DEPTH_LIMIT / 2, // The compiler needs some of Lua's C stack itself.
};

// Takes a game, the name of one of the compiler's functions, a length, seconds, and whether a slice
// asks. Gives 1 if the work has been put off until the slice is over.
static int enter_compiler(lua_State *L) {
    host_push(L);
    lua_getiuservalue(L, -1, HOST_COMPILER);
    lua_pushvalue(L, 5);
    lua_call(L, 1, 1);
    lua_getfield(L, -1, lua_touserdata(L, 2));
    game_object_push_definition(L, lua_touserdata(L, 1));
    lua_pushvalue(L, 3);
    lua_pushvalue(L, 4);
    lua_call(L, 3, 1);
    lua_pushinteger(L, lua_toboolean(L, -1));
    return 1;
}

// It uses up none of an allowance, which must reach as far with compiling as without.
static Status call_compiler(Budget *budget, Game *game, const char *name, size_t length,
                            double seconds) {
    Host *host = (Host *)budget;
    lua_State *L = host->thread;
    if (host->calls > DEEPEST_CALL) {
        return STATUS_OK;
    }
    if (!lua_checkstack(L, STACK_SLOTS)) {
        return call_refuse_stack(budget);
    }
    Allowance allowance = host->allowance;
    int64_t work = budget_work(budget);
    int64_t instructions = budget->instructions;
    host->allowance = (Allowance){INT64_MAX, INT64_MAX};
    errors_push_text_handler(L);
    lua_pushcfunction(L, enter_compiler);
    lua_pushlightuserdata(L, game);
    lua_pushlightuserdata(L, (void *)name);
    lua_pushinteger(L, (lua_Integer)length);
    lua_pushnumber(L, seconds);
    lua_pushboolean(L, budget->slice != NULL);
    lua_Integer is_put_off = 0;
    Status status = errors_call_for_core(L, host, 5, &is_put_off);
    host->allowance = allowance;
    budget->work_done -= budget_work(budget) - work;
    budget->instructions = instructions;
    return is_put_off ? STATUS_PAUSED : status;
}

Status compiler_compile(Budget *budget, Game *game, size_t length, double seconds) {
    Status status = call_compiler(budget, game, "compile", length, seconds);
    if (status == STATUS_PAUSED) {
        budget_end_slice(budget); // The moves that the rule has just named are worth keeping.
        return STATUS_OK;
    }
    if (status == STATUS_OK || status_is_limit(status)) {
        return status;
    }
    // A host may have made the compiler's files unreachable. The rule still runs in Lua.
    return compiled_adopt(budget, game, length, &(Compilation){0});
}

Status compiler_recognise(Budget *budget, Game *game) {
    Status status = call_compiler(budget, game, "recognise", 1, 0);
    return status_is_limit(status) ? status : STATUS_OK;
}

// Appends the numbers of the array in a field of the table on top of the stack. A float gives its
// bits.
static void read_numbers(lua_State *L, const char *field, IntegerArray *numbers) {
    size_t count = lua_getfield(L, -1, field) == LUA_TTABLE ? (size_t)lua_rawlen(L, -1) : 0;
    errors_check(L, ARRAY_RESERVE(host_budget(L), *numbers, count));
    for (size_t place = 1; place <= count; place++) {
        lua_rawgeti(L, -1, (lua_Integer)place);
        numbers->items[numbers->count++] =
            lua_isinteger(L, -1) ? lua_tointeger(L, -1) : bits_of(lua_tonumber(L, -1));
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

static uint32_t read_size(lua_State *L, const char *field) {
    lua_getfield(L, -1, field);
    uint32_t size = (uint32_t)lua_tointeger(L, -1);
    lua_pop(L, 1);
    return size;
}

static Instruction read_instruction(lua_State *L) {
#define AS_NAME(name, text) text,
    static const char *const NAMES[] = {OPCODES(AS_NAME) NULL};
#undef AS_NAME
    lua_getfield(L, -1, "op");
    Opcode op = (Opcode)luaL_checkoption(L, -1, NULL, NAMES);
    lua_pop(L, 1);
    return (Instruction){op,
                         read_size(L, "to"),
                         read_size(L, "a"),
                         read_size(L, "b"),
                         read_size(L, "c"),
                         read_size(L, "mask"),
                         read_size(L, "jump")};
}

static void read_program(lua_State *L, Program *program) {
    program->registers = read_size(L, "registers");
    program->lists = read_size(L, "lists");
    read_numbers(L, "constants", &program->constants);
    read_numbers(L, "words", &program->words);
    lua_getfield(L, -1, "code");
    for (lua_Integer place = 1; lua_rawgeti(L, -1, place) == LUA_TTABLE; place++) {
        Instruction instruction = read_instruction(L);
        errors_check(L, ARRAY_PUSH(host_budget(L), program->code, instruction));
        lua_pop(L, 1);
    }
    lua_pop(L, 2);
}

static int free_draft(lua_State *L) {
    compilation_free(host_budget(L), lua_touserdata(L, 1));
    return 0;
}

// core.set_programs(game, length, programs) takes a table of nim.Program by role, and `directions`.
static int set_programs(lua_State *L) {
    static const char *const ROLES[ROLE_COUNT] = {"rule", "simplify", "result", "horizon", "bulk"};
    Game *game = game_object_check(L, 1);
    lua_Integer length = luaL_checkinteger(L, 2);
    luaL_argcheck(L, length >= 0 && length <= PROGRAM_LONGEST_STATE, 2, "too long a state");
    luaL_checktype(L, 3, LUA_TTABLE);
    Compilation *draft = lua_newuserdatauv(L, sizeof *draft, 0);
    *draft = (Compilation){0};
    luaL_setmetatable(L, DRAFT_TYPE);
    lua_toclose(L, -1);
    lua_pushvalue(L, 3);
    for (size_t role = 0; role < ROLE_COUNT; role++) {
        draft->programs[role].length = (size_t)length;
        if (lua_getfield(L, -1, ROLES[role]) == LUA_TTABLE) {
            read_program(L, &draft->programs[role]);
        }
        lua_pop(L, 1);
    }
    read_numbers(L, "directions", &draft->directions);
    errors_check(L, compiled_adopt(host_budget(L), game, (size_t)length, draft));
    return 0;
}

// core.set_recognised(game, theories). The caller keeps the theories alive.
static int set_recognised(lua_State *L) {
    Theory **end = game_object_check(L, 1)->theories;
    while (*end != NULL && !(*end)->is_recognised) {
        end++;
    }
    for (int place = 1; place <= GAME_RECOGNISED_THEORIES; place++, end++) {
        lua_geti(L, 2, place);
        *end = lua_touserdata(L, -1);
        if (*end != NULL) {
            (*end)->is_recognised = true;
        }
    }
    return 0;
}

// core.set_compiler(load)
static int set_compiler(lua_State *L) {
    host_push(L);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, HOST_COMPILER);
    return 0;
}

void compiler_open(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"set_programs", set_programs},
        {"set_recognised", set_recognised},
        {"set_compiler", set_compiler},
        {NULL, NULL},
    };
    luaL_newmetatable(L, DRAFT_TYPE);
    lua_pushcfunction(L, free_draft);
    lua_setfield(L, -2, "__close");
    lua_pop(L, 1);
    call_register(L, functions);
    lua_pushinteger(L, PROGRAM_LONGEST_STATE);
    lua_setfield(L, -2, "LONGEST_COMPILED_STATE");
}
