rockspec_format = "3.0"
package = "nim"
version = "0.1.0-1"

-- This checkout. `luarocks pack` needs its full path, which `make pack` fills in.
source = { url = "git+file://." }

description = {
  summary = "Solves Nim and other impartial games",
  detailed = [[
Write the rule of a game, see who wins, find the pattern, test it and play it. A C core computes
outcomes, nim-values, periods and misère quotients exactly.]],
  license = "MIT",
  labels = { "games", "math" },
}

dependencies = { "lua >= 5.4, < 5.5" }

build = {
  type = "make",
  build_target = "module",
  install_target = "install-module",
  variables = {
    BUILD = "build/rock",
    NEED = "true", -- A rock installs no system packages.
    CFLAGS = "$(CFLAGS)",
    LIBFLAG = "$(LIBFLAG)",
    LUA_INCDIR = "$(LUA_INCDIR)",
    LIBDIR = "$(LIBDIR)",
    LUADIR = "$(LUADIR)",
  },
}
