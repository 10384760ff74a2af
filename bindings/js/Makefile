# Builds what the npm package holds beside its sources. `make npm`, at the project's root, runs this.
ROOT := ../..
SCRATCH ?= $(abspath $(ROOT)/build/js)
CODECS := jansson expat zlib libzstd libdeflate libspng giflib libwebp libstb
SOURCES := $(SCRATCH)/sources

# Where Debian keeps what Emscripten needs.
export NODE_PATH := /usr/share/nodejs
export EMSDK_PYTHON ?= /usr/bin/python3

.PHONY: all library command
all: library command
library: dist/hitbox.wasm dist/types/index.d.ts

dist/hitbox.wasm: $(wildcard core/* $(ROOT)/src/*/* $(ROOT)/include/hitbox/*)
	@mkdir -p dist
	core/build $(SCRATCH)/core $@

dist/types/index.d.ts: $(wildcard src/*.js)
	$(ROOT)/node_modules/.bin/tsc --project .

$(SOURCES)/notices.txt: command/fetch-sources
	command/fetch-sources $(SOURCES) $(CODECS)
	cd $(SOURCES) && tail -v -n +1 $(CODECS:%=%/debian/copyright) >$@

command: $(SOURCES)/notices.txt
	@mkdir -p dist
	emcmake cmake -S command -B $(SCRATCH)/command -G Ninja --log-level=WARNING -DSOURCES=$(SOURCES) \
		-DCMAKE_BUILD_TYPE=Release >/dev/null 2>$(SCRATCH)/command.log || { cat $(SCRATCH)/command.log; false; }
	cmake --build $(SCRATCH)/command --target command
	cp $(SCRATCH)/command/command.wasm dist
	cp $(SOURCES)/notices.txt dist/command-notices.txt
