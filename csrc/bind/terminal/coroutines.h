// A hook stops only the thread that it is set on, and Lua does not tell which thread is running.
#ifndef NIM_BIND_TERMINAL_COROUTINES_H
#define NIM_BIND_TERMINAL_COROUTINES_H

#include <lua.h>

// Makes coroutine.resume and coroutine.wrap note the coroutine that they run. `on_return` is
// called with the thread that goes on after it.
void coroutines_follow(lua_State *L, void (*on_return)(lua_State *thread));

// The innermost of those coroutines, or NULL. A signal handler may ask.
lua_State *coroutines_running(void);

#endif
