// Errors are strings that point at the user's own line. The kind of the last one is kept beside it,
// and is decided where it is raised, never from its wording.
#ifndef NIM_BIND_HOST_ERRORS_H
#define NIM_BIND_HOST_ERRORS_H

#include "bind/host/host.h"

// These format like lua_pushfstring. The first is for STATUS_ARGUMENT.
_Noreturn void errors_raise(lua_State *L, const char *format, ...);
_Noreturn void errors_raise_as(lua_State *L, Status kind, const char *format, ...);

// Raises the value on top of the stack as it is.
_Noreturn void errors_throw(lua_State *L, Status kind);

// Raises the budget's message unless the status is STATUS_OK.
void errors_check(lua_State *L, Status status);

// Protected calls, which give the kind of an error. Push one of these handlers, then a function and
// its arguments. The second also turns the error into text that has the user's line.
void errors_push_handler(lua_State *L);
void errors_push_text_handler(lua_State *L);

// Like lua_pcall. The handler stays on the stack, under the results or the error.
Status errors_call(lua_State *L, Host *host, int arguments, int results);

// The same with the second handler, for a function that returns nothing or an integer. It leaves
// nothing on the stack, and an error in the budget's message. `result` may be NULL.
Status errors_call_for_core(lua_State *L, Host *host, int arguments, lua_Integer *result);

// The kind of what lua_pcallk has ended with, under one of the handlers.
Status errors_kind_of(lua_State *L, const Host *host, int outcome);

// Pushes the name of the last error's kind, as core.try gives it.
void errors_push_kind(lua_State *L, const Host *host);

#endif
