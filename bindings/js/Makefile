# Builds what the npm package holds beside its sources. `make npm`, at the project's root, runs this.
ROOT := ../..
SCRATCH ?= $(abspath $(ROOT)/build/js)
CODECS := jansson expat zlib libzstd libdeflate libspng giflib libwebp libstb
SOURCES := $(SCRATCH)/sources

# Where Debian keeps what Emscripten needs.
export NODE_PATH := /usr/share/nodejs
export EMSDK_PYTHON ?= /usr/bin/python3

.PHONY: all modules
all: modules dist/types/index.d.ts

dist/types/index.d.ts: $(wildcard src/*.js)
	$(ROOT)/node_modules/.bin/tsc --project .

$(SOURCES)/notices.txt: command/fetch-sources
	command/fetch-sources $(SOURCES) $(CODECS)
	cd $(SOURCES) && tail -v -n +1 $(CODECS:%=%/debian/copyright) >$@

modules: $(SOURCES)/notices.txt
	@mkdir -p dist
	emcmake cmake -S . -B $(SCRATCH)/wasm -G Ninja --log-level=WARNING -DSOURCES=$(SOURCES) \
		>/dev/null 2>$(SCRATCH)/wasm.log || { cat $(SCRATCH)/wasm.log; false; }
	cmake --build $(SCRATCH)/wasm --target library command
	cp $(SCRATCH)/wasm/hitbox.wasm $(SCRATCH)/wasm/command.wasm dist
	cp $(SOURCES)/notices.txt dist/command-notices.txt
