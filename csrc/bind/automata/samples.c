// The automata of small positions, from which theorems are learnt.
#include "bind/automata/operation.h"
#include "bind/module.h"

// The first three arguments of both functions.
typedef struct {
    Numeration numeration;
    size_t arity;
    size_t length;
} SampleSize;

static SampleSize read_size(lua_State *L, size_t most_arity) {
    SampleSize size = {objects_read_numeration(L, 1), (size_t)luaL_checkinteger(L, 2),
                       (size_t)luaL_checkinteger(L, 3)};
    luaL_argcheck(L, size.arity >= 1 && size.arity <= most_arity, 2, "too many entries");
    luaL_argcheck(L, size.length <= SAMPLE_CODE_BITS, 3, "too many digits");
    return size;
}

static Status add_tuples(Budget *budget, Sample *sample, const IntegerArray *entries) {
    for (size_t index = 0; index < entries->count; index++) {
        if (entries->items[index] < 0 || entries->items[index] >= sample_side(sample)) {
            return BUDGET_FAIL(budget, STATUS_ARGUMENT, "an entry is outside the sample");
        }
    }
    for (size_t first = 0; first + sample->arity <= entries->count; first += sample->arity) {
        TRY(ARRAY_PUSH(budget, sample->codes, sample_code(sample, entries->items + first)));
    }
    return STATUS_OK;
}

// Some tuples, or else a game's P-positions.
typedef struct {
    SampleSize size;
    const IntegerArray *entries;
    const BoxedGame *game;
} SampleSource;

static Status step_of_sample(Budget *budget, Operation *operation, const void *arguments,
                             Automaton *result) {
    const SampleSource *source = arguments;
    SampleSize size = source->size;
    Sample *sample = &operation->sample;
    if (sample->length == 0) {
        TRY(sample_start(budget, sample, size.numeration, size.arity, size.length));
        TRY(source->entries != NULL ? add_tuples(budget, sample, source->entries) : STATUS_OK);
    }
    if (source->game != NULL) {
        TRY(losing_box_solve(budget, &operation->box, source->game, sample));
    }
    return sample_automaton(budget, &operation->making, sample, result);
}

// core.sample_of(numeration, arity, length, entries) takes the tuples one after another.
static int of_tuples(lua_State *L) {
    SampleSize size = read_size(L, ATOM_MOST_TRACKS);
    SampleSource source = {size, objects_read_list(L, 4), NULL};
    return operation_run(L, 5, step_of_sample, &source);
}

// From the table on top of the stack, which has the fields of a MoveKind.
static MoveKind read_kind(lua_State *L, SampleSize size) {
    MoveKind kind = {0};
    int table = lua_gettop(L);
    if (lua_getfield(L, table, "step") == LUA_TTABLE) {
        for (size_t axis = 0; axis < size.arity; axis++) {
            kind.step[axis] = objects_read_item(L, table + 1, (int64_t)axis + 1);
            luaL_argcheck(L, kind.step[axis] >= 0, 4, "a step is negative");
        }
    } else {
        lua_getfield(L, table, "read");
        kind.read = (uint32_t)lua_tointeger(L, -1);
        lua_getfield(L, table, "changed");
        kind.changed = (uint32_t)lua_tointeger(L, -1);
        lua_getfield(L, table, "automaton");
        kind.automaton = objects_check_automaton(L, -1);
        objects_check_alike(L, kind.automaton->numeration, size.numeration);
    }
    lua_settop(L, table);
    return kind;
}

// core.losing_sample(numeration, arity, length, kinds, live, is_sorted [, operation])
static int of_losing(lua_State *L) {
    SampleSize size = read_size(L, LOSING_BOX_AXES);
    BoxedGame game = {
        .kind_count = (size_t)luaL_len(L, 4),
        .live = objects_check_automaton(L, 5),
        .is_sorted = lua_toboolean(L, 6),
    };
    objects_check_alike(L, game.live->numeration, size.numeration);
    MoveKind *kinds = lua_newuserdatauv(L, game.kind_count * sizeof *kinds, 0);
    for (size_t index = 0; index < game.kind_count; index++) {
        lua_rawgeti(L, 4, (lua_Integer)index + 1);
        kinds[index] = read_kind(L, size);
        lua_pop(L, 1);
    }
    game.kinds = kinds;
    return operation_run(L, 7, step_of_sample, &(SampleSource){size, NULL, &game});
}

void samples_open(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"sample_of", of_tuples},
        {"losing_sample", of_losing},
        {NULL, NULL},
    };
    call_register(L, functions);
}
