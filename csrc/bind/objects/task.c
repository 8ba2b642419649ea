// The userdata of one question that is answered in slices. lua/nim/think makes jobs of these.
#include "bind/host/arguments.h"
#include "bind/module.h"
#include "bind/objects/asking.h"
#include "bind/objects/game_object.h"
#include "bind/objects/move.h"
#include "bind/objects/position.h"
#include "game/compiled.h"
#include "solve/best_move.h"

#define TASK_TYPE "nim.Task"

typedef enum {
    WANTS_MOVE, // And the outcome.
    WANTS_OUTCOME,
    WANTS_VALUE,
} Wanted;

// Its user value is the position.
typedef struct {
    Choice choice; // Its cursor has the position.
    Wanted wanted;
    Slice slice;
    double seconds_spent;
    Answer answer; // Known once it has been found.
    bool is_running;
    bool is_closed;
} Task;

// core.new_task(position, wanted, may_prove)
static int new_task(lua_State *L) {
    static const char *const WANTED[] = {"move", "outcome", "value", NULL};
    Task made = {
        .choice = choice_of(position_check(L, 1)),
        .wanted = (Wanted)luaL_checkoption(L, 2, NULL, WANTED),
        .slice = {.owner = (uint64_t)++host_get(L)->last_serial, .may_prove = lua_toboolean(L, 3)},
    };
    *(Task *)lua_newuserdatauv(L, sizeof made, 1) = made;
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, 1);
    luaL_setmetatable(L, TASK_TYPE);
    host_get(L)->tasks++;
    return 1;
}

static Status find_answer(Search *search, Task *task, Answer *answer) {
    const WinningCursor *cursor = &task->choice.cursor;
    if (task->wanted == WANTS_VALUE) {
        return plan_value(search, cursor->position, answer);
    }
    if (task->wanted == WANTS_MOVE) {
        TRY(choice_make(search, &task->choice));
        *answer = ANSWER_ON(cursor->outcome, cursor->grounds);
        return STATUS_OK;
    }
    Verdict verdict = {0};
    TRY(plan_outcome(search, cursor->position, &verdict));
    *answer = verdict.answer;
    return plan_require(search->budget, *answer);
}

static Status run_slice(Solver *solver, Task *task) {
    Search search;
    Answer answer = ANSWER_UNKNOWN;
    plan_begin(&search, solver, false);
    solver->budget->slice = &task->slice;
    budget_watch_slice(solver->budget);
    task->is_running = true;
    solver->budget->slices_running++;
    Status status = find_answer(&search, task, &answer);
    solver->budget->slices_running--;
    search_end(&search);
    task->is_running = false;
    solver->budget->slice = NULL;
    task->answer = status == STATUS_OK ? answer : ANSWER_UNKNOWN;
    return status == STATUS_PAUSED
               ? STATUS_OK
               : blame_question(solver->budget, task->choice.cursor.position.sum, status);
}

// Gives whether there is time left.
static bool sweep(Budget *budget, Slice *slice) {
    while (slice->litter != NULL) {
        budget_sweep(budget, &slice->litter, false);
        if (budget_clock() >= slice->end) {
            return false;
        }
    }
    return true;
}

static Status work(Host *host, Task *task, double seconds) {
    Slice *slice = &task->slice;
    Status status = STATUS_OK;
    double now = budget_clock();
    slice->began = now - task->seconds_spent;
    slice->end = now + seconds;
    if (sweep(&host->budget, slice) && !task->answer.known) {
        status = run_slice(&host->solver, task);
    }
    task->seconds_spent = budget_clock() - slice->began;
    if (status != STATUS_OK) {
        budget_sweep(&host->budget, &slice->litter, true);
    }
    return status;
}

// core.work_on(task, seconds) gives nothing until it has the value, or the outcome and any move.
static int work_on(lua_State *L) {
    Task *task = arguments_object(L, 1, TASK_TYPE);
    double seconds = luaL_checknumber(L, 2);
    if (task->is_running || task->is_closed) {
        errors_raise(L, "a job is stepped %s",
                     task->is_closed ? "after it was finalised" : "from the rule that it runs");
    }
    game_object_note_use(L, task->choice.cursor.position.sum);
    Host *host = host_get(L);
    errors_check(L, work(host, task, seconds));
    Answer answer = task->answer;
    if (!answer.known || task->slice.litter != NULL) {
        return 0;
    }
    asking_rest_on(host, answer.grounds);
    if (task->wanted == WANTS_VALUE) {
        lua_pushinteger(L, (lua_Integer)answer.value);
        return 1;
    }
    // A copy, since making the move can run a finaliser that closes the task.
    SumBuffer *result = call_scratch(L);
    errors_check(L,
                 sum_buffer_add_all(&host->budget, result, sum_buffer_view(&task->choice.result)));
    lua_getiuservalue(L, 1, 1);
    lua_pushstring(L, outcome_text((Outcome)answer.value));
    move_push(L, lua_gettop(L) - 1, task->choice.index, sum_buffer_view(result));
    return 2;
}

// core.close_task(task) frees all that it holds, as the collector would.
static int close_task(lua_State *L) {
    Task *task = arguments_object(L, 1, TASK_TYPE);
    Host *host = host_get(L);
    if (task->is_closed || host_puts_off_finaliser(L, task->is_running)) {
        return 0;
    }
    task->is_closed = true;
    host->tasks--;
    solver_drop_paused(&host->solver, task->slice.owner);
    Sum sum = task->choice.cursor.position.sum;
    for (size_t index = 0; index < sum.count; index++) {
        if (index == 0 || sum.parts[index].game != sum.parts[index - 1].game) {
            compiled_drop_long_runs(&host->budget, sum.parts[index].game, task->slice.owner);
        }
    }
    budget_sweep(&host->budget, &task->slice.litter, true);
    choice_free(&host->budget, &task->choice);
    return 0;
}

void task_open(lua_State *L) {
    static const luaL_Reg plain[] = {
        {"new_task", new_task},
        {"close_task", close_task},
        {NULL, NULL},
    };
    static const luaL_Reg framed[] = {{"work_on", work_on}, {NULL, NULL}};
    arguments_new_type(L, TASK_TYPE);
    lua_pushcfunction(L, close_task);
    lua_setfield(L, -2, "__gc");
    lua_pushcfunction(L, close_task);
    lua_setfield(L, -2, "__close");
    lua_pop(L, 1);
    luaL_setfuncs(L, plain, 0);
    call_register(L, framed);
}
