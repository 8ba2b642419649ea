// usage: host SCRIPT [ARGUMENT...]
// Runs a Lua script with a module `host`, which makes allocations fail, presses Ctrl-C and runs
// other Lua states on threads. It fails if a state leaks, or frees a block with the wrong size.
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>

enum {
    MOST_THREADS = 8,
    USUAL_STACK_BYTES = 8 << 20,
};

typedef union {
    size_t size;
    max_align_t alignment;
} Header;

typedef struct {
    lua_State *L;
    size_t bytes;
    lua_Integer allocations; // Since the last fault was planned.
    lua_Integer first_fault; // 0 when none is planned.
    lua_Integer refusals;    // From the first fault on. With none, the fault is Ctrl-C.
} Heap;

typedef struct {
    const char **words; // The script, then its arguments.
    int count;
    bool passed;
} Job;

// A signal handler has no argument that could carry these.
static lua_State *volatile alarmed_state;
static volatile double alarm_cpu_time;

static double cpu_time(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void raise_interruption(lua_State *L, lua_Debug *event) {
    (void)event;
    lua_sethook(L, NULL, 0, 0);
    luaL_error(L, "interrupted!");
}

// What the stand-alone interpreter does on SIGINT.
static void press_ctrl_c(lua_State *L) {
    lua_sethook(L, raise_interruption, LUA_MASKCALL | LUA_MASKRET | LUA_MASKLINE | LUA_MASKCOUNT,
                1);
}

static void on_alarm(int signal_number) {
    (void)signal_number;
    alarm_cpu_time = cpu_time();
    press_ctrl_c(alarmed_state);
}

static bool refuses(Heap *heap) {
    heap->allocations++;
    if (heap->first_fault == 0 || heap->allocations < heap->first_fault) {
        return false;
    }
    if (heap->refusals == 0 && heap->allocations == heap->first_fault) {
        press_ctrl_c(heap->L);
    }
    return heap->allocations - heap->first_fault < heap->refusals;
}

static void *allocate(void *context, void *block, size_t old_size, size_t new_size) {
    Heap *heap = context;
    Header *header = block == NULL ? NULL : (Header *)block - 1;
    size_t size = header == NULL ? 0 : header->size;
    if (header != NULL && size != old_size) {
        fprintf(stderr, "a block of %zu bytes is given back as %zu\n", size, old_size);
        abort();
    }
    if (new_size == 0) {
        heap->bytes -= size;
        free(header);
        return NULL;
    }
    if (new_size > size && refuses(heap)) {
        return NULL;
    }
    header = realloc(header, sizeof *header + new_size);
    if (header == NULL) {
        return NULL;
    }
    header->size = new_size;
    heap->bytes += new_size - size;
    return header + 1;
}

static Heap *heap_of(lua_State *L) {
    void *heap = NULL;
    lua_getallocf(L, &heap);
    return heap;
}

static void set_alarm(long microseconds) {
    struct itimerval timer = {.it_value = {microseconds / 1000000, microseconds % 1000000}};
    setitimer(ITIMER_REAL, &timer, NULL);
}

// Calls the function on top of the stack as pcall does, with one result. No fault outlasts it.
static void call_then_disarm(lua_State *L) {
    int outcome = lua_pcall(L, 0, 1, 0);
    heap_of(L)->first_fault = 0;
    if (alarmed_state == L) {
        set_alarm(0);
    }
    lua_sethook(L, NULL, 0, 0);
    lua_pushboolean(L, outcome == LUA_OK);
    lua_insert(L, -2);
}

// host.with_fault(first, refusals, f) gives what pcall(f) does, and the number of allocations.
static int with_fault(lua_State *L) {
    Heap *heap = heap_of(L);
    lua_settop(L, 3);
    heap->refusals = luaL_checkinteger(L, 2);
    heap->first_fault = luaL_checkinteger(L, 1);
    heap->allocations = 0;
    call_then_disarm(L);
    lua_pushinteger(L, heap->allocations);
    return 3;
}

// host.with_ctrl_c(seconds, f) gives what pcall(f) does, and the CPU time since the key was
// pressed.
static int with_ctrl_c(lua_State *L) {
    double seconds = luaL_checknumber(L, 1);
    lua_settop(L, 2);
    struct sigaction action = {.sa_handler = on_alarm, .sa_flags = SA_RESTART};
    sigaction(SIGALRM, &action, NULL);
    alarmed_state = L;
    alarm_cpu_time = 0;
    set_alarm(1 + (long)(seconds * 1e6));
    call_then_disarm(L);
    lua_pushnumber(L, alarm_cpu_time == 0 ? 0 : cpu_time() - alarm_cpu_time);
    return 3;
}

static void *run_job(void *context);

// host.in_threads(count, script, argument [, stack_bytes]) runs the script in that many new states
// at once.
static int in_threads(lua_State *L) {
    lua_Integer count = luaL_checkinteger(L, 1);
    luaL_argcheck(L, count <= MOST_THREADS, 1, "too many threads");
    const char *words[] = {luaL_checkstring(L, 2), luaL_checkstring(L, 3)};
    Job jobs[MOST_THREADS];
    pthread_t threads[MOST_THREADS];
    size_t stack_bytes = (size_t)luaL_optinteger(L, 4, USUAL_STACK_BYTES);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    int started = 0;
    for (; started < count; started++) {
        jobs[started] = (Job){.count = 2, .words = words};
        if (pthread_create(&threads[started], &attributes, run_job, &jobs[started]) != 0) {
            break;
        }
    }
    pthread_attr_destroy(&attributes);
    bool passed = started == count;
    for (int index = 0; index < started; index++) {
        pthread_join(threads[index], NULL);
        passed = passed && jobs[index].passed;
    }
    lua_pushboolean(L, passed);
    return 1;
}

#ifdef __SANITIZE_THREAD__
// Debian's Lua raises errors through this function, which ThreadSanitizer does not follow.
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
__attribute__((visibility("default"))) void __longjmp_chk(jmp_buf target, int value) {
    longjmp(target, value);
}
#endif

static int open_host(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"with_fault", with_fault},
        {"with_ctrl_c", with_ctrl_c},
        {"in_threads", in_threads},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    return 1;
}

static int run_script(lua_State *L) {
    const Job *job = lua_touserdata(L, 1);
    luaL_openlibs(L);
    luaL_requiref(L, "host", open_host, false);
    if (luaL_loadfile(L, job->words[0]) != LUA_OK) {
        return lua_error(L);
    }
    for (int index = 1; index < job->count; index++) {
        lua_pushstring(L, job->words[index]);
    }
    lua_call(L, job->count - 1, 0);
    return 0;
}

static void *run_job(void *context) {
    Job *job = context;
    Heap heap = {0};
    heap.L = lua_newstate(allocate, &heap);
    if (heap.L == NULL) {
        return NULL;
    }
    lua_pushcfunction(heap.L, run_script);
    lua_pushlightuserdata(heap.L, job);
    job->passed = lua_pcall(heap.L, 1, 0, 0) == LUA_OK;
    if (!job->passed) {
        fprintf(stderr, "%s\n", lua_tostring(heap.L, -1));
    }
    lua_close(heap.L);
    if (heap.bytes != 0) {
        fprintf(stderr, "%zu bytes are left after the state is closed\n", heap.bytes);
        job->passed = false;
    }
    return NULL;
}

int main(int count, const char **words) {
    if (count < 2) {
        fprintf(stderr, "usage: %s SCRIPT [ARGUMENT...]\n", words[0]);
        return EXIT_FAILURE;
    }
    Job job = {.count = count - 1, .words = words + 1};
    run_job(&job);
    return job.passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
