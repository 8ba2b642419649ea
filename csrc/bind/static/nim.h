// For a program that links libnim.a.
#ifndef NIM_BIND_STATIC_NIM_H
#define NIM_BIND_STATIC_NIM_H

#ifdef __cplusplus
extern "C" {
#endif

struct lua_State;

// Puts the core and the Lua files into package.preload, so that `require "nim"` needs no file. It
// may raise Lua's memory error, as luaL_openlibs may.
void nim_preload(struct lua_State *L);

#ifdef __cplusplus
}
#endif

#endif
