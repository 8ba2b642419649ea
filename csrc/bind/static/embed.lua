-- usage: lua embed.lua lua/nim/FILE.lua...
-- Prints a C file that holds the files, and defines nim_preload of nim.h.

local TEMPLATE = [[
#include <lauxlib.h>

#include "nim.h"

int luaopen_nim_core(lua_State *L);

%s
static const struct {
    const char *module;
    const char *chunk_name;
    const unsigned char *text;
    size_t size;
} FILES[] = {
%s};

static int load_file(lua_State *L) {
    size_t number = (size_t)lua_tointeger(L, lua_upvalueindex(1));
    const char *text = (const char *)FILES[number].text;
    if (luaL_loadbufferx(L, text, FILES[number].size, FILES[number].chunk_name, "t") != LUA_OK) {
        return lua_error(L);
    }
    lua_call(L, 0, 1);
    return 1;
}

__attribute__((visibility("default"))) void nim_preload(lua_State *L) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    lua_pushcfunction(L, luaopen_nim_core);
    lua_setfield(L, -2, "nim.core");
    for (size_t number = 0; number < sizeof FILES / sizeof *FILES; number++) {
        lua_pushinteger(L, (lua_Integer)number);
        lua_pushcclosure(L, load_file, 1);
        lua_setfield(L, -2, FILES[number].module);
    }
    lua_pop(L, 1);
}
]]

---@param path string
---@return string
local function bytes_of(path)
  local file <close> = assert(io.open(path, "rb"))
  return (
    file:read("a"):gsub(".", function(byte)
      return byte:byte() .. (byte == "\n" and ",\n" or ",")
    end)
  )
end

local arrays, entries = {}, {}
for number, path in ipairs(arg) do
  local file = path:match("^lua/(.*)$")
  local module = file:gsub("%.lua$", ""):gsub("/init$", ""):gsub("/", ".")
  arrays[number] = ("static const unsigned char FILE_%d[] = {\n%s};\n"):format(
    number,
    bytes_of(path)
  )
  entries[number] = ('    {"%s", "@%s", FILE_%d, sizeof FILE_%d},\n'):format(
    module,
    file,
    number,
    number
  )
end
io.write(TEMPLATE:format(table.concat(arrays), table.concat(entries)))
