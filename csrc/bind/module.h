// The bindings. Each adds its own functions to the table of nim.core, which is on top of the stack.
#ifndef NIM_BIND_MODULE_H
#define NIM_BIND_MODULE_H

#include <lua.h>

void host_open(lua_State *L);
void hooks_open(lua_State *L);
void call_open(lua_State *L);
void allowance_open(lua_State *L);
void attempt_open(lua_State *L);
void chore_open(lua_State *L);
void errors_open(lua_State *L);
void arguments_open(lua_State *L);
void values_open(lua_State *L);
void game_object_open(lua_State *L);
void position_open(lua_State *L);
void compare_open(lua_State *L);
void move_open(lua_State *L);
void iterator_open(lua_State *L);
void listing_open(lua_State *L);
void answers_open(lua_State *L);
void task_open(lua_State *L);
void tables_open(lua_State *L);
void big_open(lua_State *L);
void primes_open(lua_State *L);
void count_open(lua_State *L);
void field_open(lua_State *L);
void graph_object_open(lua_State *L);
void to_open(lua_State *L);
void lua_rules_open(lua_State *L);
void compiler_open(lua_State *L);
void prover_open(lua_State *L);
void standard_functions_open(lua_State *L);
void atom_object_open(lua_State *L);
void automaton_object_open(lua_State *L);
void samples_open(lua_State *L);
void operation_open(lua_State *L);
void plain_object_open(lua_State *L);
void lua_theory_open(lua_State *L);
void heap_table_open(lua_State *L);
void quotient_open(lua_State *L);
void solvers_open(lua_State *L);

#endif
