rockspec_format = "3.0"
package = "nimber"
version = "0.1.0-1"

-- This checkout. `luarocks pack` needs its full path, which `make pack` fills in.
source = { url = "git+file://." }

description = {
  summary = "A command and a prompt for Nim and other impartial games",
  detailed = [[
Solves positions, finds periods and formulas, draws plots, plays, and runs tournaments and sweeps.
The prompt has history and completion when the rock readline is installed.]],
  license = "MIT",
  labels = { "commandline", "games", "math" },
}

dependencies = { "lua >= 5.4, < 5.5", "nim == 0.1.0", "argparse >= 0.7", "dkjson >= 2.6" }

build = {
  type = "make",
  build_target = "terminal",
  install_target = "install-command",
  install = { bin = { nimber = "lua/nimber/launch.lua" } },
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
