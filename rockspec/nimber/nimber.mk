# The command. The Makefile includes this.
.PHONY: terminal install-command slurm
all: $(BUILD)/nimber
terminal: $(BUILD)/nimber.so

# Lua also looks for nimber.terminal in nimber.so, which leaves the name `nimber` to the command.
$(BUILD)/nimber.so: $(wildcard csrc/bind/terminal/*.[ch]) $(BUILD)/command
	@echo "link $@"
	@$(COMPILE) $(LIBFLAG) $(LDFLAGS) -o $@ $(filter %.c,$^)

# The launcher, told where this checkout is. It is made each time, since a checkout may move.
$(BUILD)/nimber: lua/nimber/launch.lua module terminal
	@$(NEED) argparse dkjson
	@{ head -n 1 $<; \
	  echo 'package.path = [[$(LUA_PATH:;;=;)]] .. package.path'; \
	  echo 'package.cpath = [[$(LUA_CPATH:;;=;)]] .. package.cpath'; \
	  tail -n +2 $<; } > $@.$$$$ && chmod +x $@.$$$$ && mv $@.$$$$ $@

# LuaRocks calls this one, with its own folders.
install-command: terminal
	mkdir -p "$(LIBDIR)/nimber" "$(LUADIR)"
	cp $(BUILD)/nimber.so "$(LIBDIR)/nimber/terminal.so"
	cp -R lua/nimber "$(LUADIR)/"

# Runs the Slurm recipe on a private one-node cluster. It needs root.
slurm: all
	@$(NEED) slurm
	@PATH="$(abspath $(BUILD)):$$PATH" spec/nimber/one_node_slurm.sh
