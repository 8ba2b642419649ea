#include "bind/terminal/signals.h"

#include <lauxlib.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

#include "bind/terminal/coroutines.h"

#define LONGEST_TIMER 1e8 // In seconds. Some systems refuse more.

enum {
    INSISTENT_SIGNALS = 2,
    DEADLY_SIGNALS = 3,
    GRACE_SECONDS = 2,
    MICROSECONDS = 1000000,
};

// A signal handler can reach these only as globals, which is why this module belongs to the
// command and not to the library.
// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables)
static _Atomic(lua_State *) main_thread;
static atomic_bool is_interruptible; // Otherwise a signal is only noted.
static atomic_int signals_heard;
static atomic_int ending_signal; // SIGTERM, SIGHUP or SIGXCPU, once one has come.
static atomic_bool is_timed;
static atomic_bool is_late;
static atomic_bool has_raised;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

static _Noreturn void die_of(int number) {
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    (void)signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &only, NULL);
    (void)raise(number);
    _Exit(128 + number); // The first process of a container survives its own signals.
}

static void end_if_told(void) {
    if (ending_signal != 0) {
        (void)fflush(NULL);
        die_of(ending_signal);
    }
}

static bool must_stop(void) {
    return is_late || (is_interruptible && signals_heard > 0);
}

// After one Ctrl-C there is one error. Otherwise every instruction fails from then on, so that a
// pcall in a loop cannot go on.
static void raise_interrupt(lua_State *L, lua_Debug *event) {
    (void)event;
    bool insists = is_late || ending_signal != 0 || signals_heard >= INSISTENT_SIGNALS;
    lua_sethook(L, raise_interrupt, insists && must_stop() ? LUA_MASKCOUNT : 0, 1);
    if (must_stop()) {
        has_raised = true;
        lua_pushliteral(L, "interrupted!");
        lua_error(L);
    }
}

// The mask and the count are the stand-alone interpreter's, by which nim recognises Ctrl-C.
static void interrupt(lua_State *thread) {
    if (thread != NULL && must_stop()) {
        lua_sethook(thread, raise_interrupt,
                    LUA_MASKCALL | LUA_MASKRET | LUA_MASKLINE | LUA_MASKCOUNT, 1);
    }
}

static bool is_being_interrupted(void) {
    return lua_gethook(main_thread) == raise_interrupt;
}

static void pass_interrupt_on(lua_State *thread) {
    if (thread != main_thread && is_being_interrupted()) {
        interrupt(thread);
    }
}

static void set_timer(double seconds) {
    long long total = (long long)(seconds * MICROSECONDS);
    struct itimerval timer = {.it_value = {total / MICROSECONDS, total % MICROSECONDS}};
    setitimer(ITIMER_REAL, &timer, NULL);
}

// Code that is saving a checkpoint gets all the time it needs. Code that no hook reaches does not.
static void answer_timer(void) {
    if (ending_signal == 0) {
        is_late = is_timed;
    } else if (has_raised && is_being_interrupted()) {
        alarm(GRACE_SECONDS);
    } else {
        die_of(ending_signal);
    }
}

static void answer_signal(int number) {
    if (number == SIGALRM) {
        answer_timer();
    } else if (number == SIGINT) {
        if (++signals_heard >= DEADLY_SIGNALS) {
            die_of(number);
        }
    } else if (ending_signal == 0) { // Schedulers send it to the process and to its group too.
        signals_heard++;
        ending_signal = number;
        has_raised = false;
        alarm(GRACE_SECONDS);
    }
    interrupt(main_thread);
    interrupt(coroutines_running());
}

// Without SA_RESTART, so that a signal also ends a wait for input.
static void catch_signal(int number) {
    struct sigaction action = {.sa_handler = answer_signal};
    sigfillset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

static void catch_unless_ignored(int number) {
    struct sigaction inherited;
    if (sigaction(number, NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN) {
        catch_signal(number);
    }
}

// Takes over the signals. It is called once, on the main thread.
static int listen_for_signals(lua_State *L) {
    main_thread = L;
    catch_signal(SIGINT);
    catch_unless_ignored(SIGTERM);
    catch_unless_ignored(SIGHUP);
    catch_unless_ignored(SIGXCPU);
    catch_signal(SIGALRM);
    (void)signal(SIGXFSZ, SIG_IGN); // A file that grows past `ulimit -f` is then a failed write.
    coroutines_follow(L, pass_interrupt_on);
    return 0;
}

// Forgets any earlier Ctrl-C. The next one is only noted, for `was_interrupted`.
static int forget_interrupt(lua_State *L) {
    (void)L;
    is_interruptible = false;
    signals_heard = 0;
    clearerr(stdout); // A write that Ctrl-C cut short is no failure.
    end_if_told();
    return 0;
}

static int finish_call(lua_State *L, int outcome) {
    luaL_checkstack(L, 1, "too many results");
    lua_pushboolean(L, outcome == LUA_OK);
    lua_insert(L, 1);
    return lua_gettop(L);
}

// Like pcall, and a signal raises an error inside. Afterwards Ctrl-C is only noted.
static int interruptible(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    is_interruptible = true;
    interrupt(L);
    int outcome = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0);
    is_interruptible = false;
    end_if_told();
    return finish_call(L, outcome);
}

// within(seconds, f, ...) is like pcall, but gives nil when the time runs out. Inside another such
// call, the outer time holds.
static int within(lua_State *L) {
    double seconds = luaL_checknumber(L, 1);
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_remove(L, 1);
    bool has_timer = main_thread != NULL && !is_timed && seconds < LONGEST_TIMER;
    if (has_timer && ending_signal == 0) {
        is_timed = true;
        set_timer(seconds + 1.0 / MICROSECONDS); // A time of 0 would mean no timer.
    }
    int outcome = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0);
    if (has_timer && ending_signal == 0) {
        set_timer(0);
        is_timed = false;
        if (atomic_exchange(&is_late, false) && outcome != LUA_OK && signals_heard == 0) {
            return 0;
        }
    }
    return finish_call(L, outcome);
}

// Whether a signal has come since `forget_interrupt`, or the time of `within` is over.
static int was_interrupted(lua_State *L) {
    lua_pushboolean(L, signals_heard > 0 || is_late);
    return 1;
}

static int die_of_interrupt(lua_State *L) {
    (void)L;
    end_if_told();
    die_of(SIGINT);
}

void signals_open(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"listen_for_signals", listen_for_signals},
        {"forget_interrupt", forget_interrupt},
        {"interruptible", interruptible},
        {"within", within},
        {"was_interrupted", was_interrupted},
        {"die_of_interrupt", die_of_interrupt},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
