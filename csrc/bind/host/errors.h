// Errors that point at the user's own line, however deep in the module they are raised.
#ifndef NIM_BIND_HOST_ERRORS_H
#define NIM_BIND_HOST_ERRORS_H

#include <lua.h>

#include "base/budget.h"

// Formats like lua_pushfstring.
_Noreturn void errors_raise(lua_State *L, const char *format, ...);

// Like lua_pcall. An error is popped into the budget's message and gives STATUS_RULE.
// Needs one free stack slot.
Status errors_protected_call(lua_State *L, Budget *budget, int arguments, int results);

// The message handler of such calls: it turns any error into text that has the user's line.
int errors_to_text(lua_State *L);

void errors_open(lua_State *L);

#endif
