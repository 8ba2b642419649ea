# make demo       solve the classic games       make install    both rocks, with LuaRocks
# make test       the specs (SPEC=path: some)   make bench      all benchmarks (ONLY=topic: one)
# make lint       every static check            make format     rewrite the sources in style
# make soak       the checks at full length     make pack       source rocks, in build/pack
# make static     build/static/libnim.a and nim.h, for a program that embeds Lua
# Deeper checks: sanitize, thread-sanitize, portable, newest, elsewhere, coverage, valgrind, fuzz
# rocks and static-host.
# A target installs the tools that it misses, or says what to install: see .ci/need.

BUILD = build
LUA = lua5.4
LUA_INCDIR ?= $(firstword $(patsubst -I%,%,$(shell pkg-config --cflags-only-I lua5.4 2>/dev/null)) \
                          /usr/include/lua5.4)
LUA_LIBRARY ?= -llua5.4
CFLAGS ?= -O2 -g
# The search is many small functions in many files, which gain a fifth from this where it works.
TUNING ?= -O3 $(shell echo 'int main(void) {}' | $(CC) -flto=auto -x c -o /dev/null - 2> /dev/null \
                      && echo -flto=auto)
TUNING := $(TUNING)
LIBFLAG ?= -shared
LUAROCKS = luarocks --lua-version 5.4
NEED = LUA='$(LUA)' CC='$(CC)' LUA_INCDIR='$(LUA_INCDIR)' .ci/need
SPEC = spec
WITHOUT = soak
SECONDS = 5

C_OPTIONS = -std=c11 -D_DEFAULT_SOURCE -Wall -Wextra -pthread -Icsrc -isystem $(LUA_INCDIR)
COMPILE = $(CC) $(C_OPTIONS) -fPIC -fvisibility=hidden $(CFLAGS) $(TUNING)
SOURCES := $(sort $(shell find csrc -name '*.c' -not -path 'csrc/bind/terminal/*'))
OBJECTS = $(SOURCES:csrc/%.c=$(BUILD)/objects/%.o)
OBJECTS_WITHOUT_LUA = $(filter-out $(BUILD)/objects/bind/%,$(OBJECTS))
programs_in = $(patsubst %.c,$(BUILD)/%,$(wildcard $(1)/*.c))

export LUA_PATH = $(CURDIR)/lua/?.lua;$(CURDIR)/lua/?/init.lua;;
export LUA_CPATH = $(abspath $(BUILD))/?.so;;
unexport LUA_PATH_5_4 LUA_CPATH_5_4 LUA_INIT LUA_INIT_5_4
MAKEFLAGS += --no-print-directory

.PHONY: all module demo test soak bench lint format install install-module pack rocks clean always
.PHONY: static static-host
all: module
module: $(BUILD)/nim/core.so

$(BUILD)/nim/core.so: $(OBJECTS)
	@mkdir -p $(@D)
	@echo "link $@"
	@$(COMPILE) $(LIBFLAG) $(LDFLAGS) -o $@ $^ -lm

$(BUILD)/objects/%.o: csrc/%.c $(BUILD)/command
	@mkdir -p $(@D)
	@echo "compile $<"
	@$(COMPILE) -MMD -MP -c -o $@ $<

# Fuzzers and baselines: one C file each, linked with the engines.
$(BUILD)/spec/%: spec/%.c $(OBJECTS_WITHOUT_LUA)
	@mkdir -p $(@D)
	@echo "link $@"
	@$(COMPILE) $(LDFLAGS) -o $@ $^ -lm

# A program that embeds Lua, for the specs that make allocations fail and run two states at once.
FAULT_HOST = $(patsubst spec/%.c,$(BUILD)/%,$(wildcard spec/faults/*.c))
$(BUILD)/faults/%: spec/faults/%.c $(BUILD)/command
	@mkdir -p $(@D)
	@echo "link $@"
	@$(COMPILE) $(LDFLAGS) -o $@ $< $(LUA_LIBRARY)

# This file changes with the compiler, its flags or the Lua headers, and the objects follow.
$(BUILD)/command: always
	@$(NEED) compiler lua
	@mkdir -p $(@D)
	@echo '$(COMPILE) $(LDFLAGS)' | cmp -s - $@ || echo '$(COMPILE) $(LDFLAGS)' > $@

# Without link-time optimisation, which would tie the host to this compiler.
STATIC = $(BUILD)/static
static:
	@$(MAKE) BUILD=$(STATIC) TUNING=-O3 $(STATIC)/libnim.a

# One object with the core and the Lua files. Where objcopy can, it hides the core's names.
LUA_FILES = $(sort $(shell find lua/nim -name '*.lua' -not -name types.lua))
$(BUILD)/libnim.a: $(OBJECTS) $(LUA_FILES) $(wildcard csrc/bind/static/*)
	@echo "link $@"
	@cp csrc/bind/static/nim.h $(@D)
	@$(LUA) csrc/bind/static/embed.lua $(LUA_FILES) > $(@D)/files.c
	@$(COMPILE) -r -nostdlib -o $(@D)/nim.o $(@D)/files.c $(OBJECTS)
	@! command -v objcopy > /dev/null || objcopy --localize-hidden $(@D)/nim.o
	@$(AR) rcs $@ $(@D)/nim.o

# The manual's host. It runs with nothing to load from the disk.
static-host: static
	$(CC) -std=c11 -Wall -Wextra -Werror -I$(STATIC) -isystem $(LUA_INCDIR) docs/recipes/host.c \
	  $(STATIC)/libnim.a $(LUA_LIBRARY) -lm -pthread -o $(STATIC)/host
	cd / && LUA_PATH= LUA_CPATH= $(abspath $(STATIC))/host > $(abspath $(STATIC))/host.txt
	grep 'The computer wins' $(STATIC)/host.txt

demo: all
	@$(LUA) docs/demo.lua

BUSTED = $(CHECKER) $(LUA) spec/support/busted.lua $(WITHOUT:%=--exclude-tags=%) $(BUSTED_OPTIONS)

# The whole suite runs as two halves, side by side.
test: all $(FAULT_HOST)
	@$(NEED) busted argparse dkjson readline expat nauty graphviz rsvg cjson expect parallel
ifeq ($(SPEC)$(BUSTED_OPTIONS)$(filter native,$(WITHOUT)),spec)
	printf '%s\n' --tags=native --exclude-tags=native | xargs -P 2 -n 1 $(BUSTED)
else
	$(BUSTED) $(SPEC)
endif

soak:
	@NIM_SOAK=1 $(MAKE) test WITHOUT=
	@NIM_IN_FULL=1 $(MAKE) lint elsewhere thread-sanitize newest valgrind

BENCHMARKS = $(filter-out spec/bench/measure.lua,$(wildcard spec/bench/*.lua))
bench: all $(FAULT_HOST) $(call programs_in,spec/bench)
	@set -e; for script in $(if $(ONLY),$(ONLY:%=spec/bench/%.lua),$(BENCHMARKS)); do \
	  $(LUA) $$script; done

lint format:
	@$(NEED) lua
	@C_OPTIONS='$(C_OPTIONS)' .ci/style $@ $(FILES)

install:
	@$(NEED) compiler lua luarocks argparse dkjson
	@LUAROCKS='$(LUAROCKS)' .ci/install

# LuaRocks calls this one, with its own folders.
install-module: module
	mkdir -p "$(LIBDIR)/nim" "$(LUADIR)"
	cp $(BUILD)/nim/core.so "$(LIBDIR)/nim/"
	cp -R lua/nim "$(LUADIR)/"

# Source rocks of the last commit, and rockspecs that build it from this repository.
pack:
	@$(NEED) luarocks git zip
	@mkdir -p $(BUILD)/pack
	@set -e; for rockspec in rockspec/*.rockspec rockspec/nimber/*.rockspec; do \
	  name=$${rockspec##*/}; \
	  { cat $$rockspec; echo "source.url = [[git+file://$$PWD]]"; } > $(BUILD)/pack/$$name; \
	  (cd $(BUILD)/pack && $(LUAROCKS) pack $$name); done

rocks:
	@$(NEED) compiler lua luarocks argparse dkjson git zip
	@.ci/rocks

clean:
	rm -rf $(BUILD)

include .ci/checks.mk
-include rockspec/nimber/nimber.mk
-include $(OBJECTS:.o=.d)
