# The front door. CMake does the building; these targets also install the packages that they lack.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CMAKE_FLAGS ?=
ART ?= examples/art
SANITIZED := build/sanitized
SANITIZERS := address,undefined,float-cast-overflow
FUZZ_SECONDS ?= 300
# Tests that coverage leaves out: they build a core of their own, or stop it saving its counts.
UNCOUNTED := ^(install|browser|python|js|lua|cli-bake|robust)
export CTEST_PARALLEL_LEVEL := $(JOBS)

# $(call build,FOLDER,OPTIONS)
build = cmake -S . -B $(1) $(if $(wildcard $(1)/CMakeCache.txt),,-G Ninja) --log-level=WARNING \
	$(CMAKE_FLAGS) $(2) >/dev/null && cmake --build $(1) --parallel $(JOBS)

.PHONY: all run edit play web npm npm-files lua test test-threads test-platforms fuzz coverage generate lint format bench dist clean

all:
	@scripts/install-packages build
	@$(call build,build)

# ART reaches the shell as a variable, so that any folder name works. Some shells leave its ~ alone.
run: export DEMO_ART = $(patsubst ~/%,$(HOME)/%,$(value ART))
run: all
	@build/examples/hitbox-demo "$$DEMO_ART" build/demo.json build/near-miss.png
	@echo
	@echo "Next: make run ART=your/sprites, or build/hitbox --help"

# With no ART it works on a copy of the manual's art, so that trying it changes nothing in the project.
edit: export EDIT_ART = $(if $(filter file,$(origin ART)),build/our-art,$(patsubst ~/%,$(HOME)/%,$(value ART)))
edit: all
	@test -d build/our-art || cp -R docs/hitboxes build/our-art
	build/hitbox edit "$$EDIT_ART"

play:
	@scripts/install-packages build game
	@$(call build,build) --target hitbox-game
	build/hitbox-game

web:
	@scripts/install-packages build web
	@$(call build,build) --target hitbox-web
	@echo
	@echo "build/web is ready for any static host. To play it here, run"
	@echo "    python3 -m http.server --bind 127.0.0.1 --directory build/web 8000"
	@echo "and open http://localhost:8000"

# npm itself calls npm-files, when it packs or when it installs from git.
npm-files:
	@scripts/install-packages npm
	@test -x node_modules/.bin/tsc || scripts/install-node-tools
	@$(MAKE) --no-print-directory --jobs=2 -C bindings/js

npm:
	@scripts/install-node-tools
	@mkdir -p build/dist
	npm pack --loglevel=error --pack-destination build/dist

lua: all
	@mkdir -p build/dist
	bindings/lua/assemble build/dist/hitbox.lua
	cp -L build/libhitbox.so build/dist

test: npm
	@scripts/install-packages build bench test dist browser game web lua
	@$(call build,build,-DHITBOX_TESTS=ON)
	scripts/run-tests build
	@$(call build,$(SANITIZED),-DHITBOX_TESTS=ON -DCMAKE_BUILD_TYPE=None \
		-DHITBOX_SANITIZE=$(SANITIZERS))
	scripts/run-tests $(SANITIZED)
	@$(MAKE) --no-print-directory test-threads

test-threads:
	@scripts/install-packages build bench test
	@$(call build,build/threads,-DHITBOX_TESTS=ON -DCMAKE_BUILD_TYPE=None \
		-DHITBOX_SANITIZE=thread) --target test-threads-sharing
	scripts/run-tests build/threads -R '^threads-'

# FUZZ_TARGETS="tiled snapshot" runs only those.
fuzz:
	@scripts/install-packages build bench test fuzz
	@$(call build,build/fuzz,-DHITBOX_TESTS=ON -DCMAKE_BUILD_TYPE=None -DCMAKE_C_COMPILER=clang \
		-DHITBOX_SANITIZE=$(SANITIZERS)$(comma)fuzzer-no-link) --target hitbox-fuzz
	tests/fuzz/fuzz.sh build/fuzz/tests/hitbox-fuzz $(FUZZ_SECONDS) $(FUZZ_TARGETS)

coverage:
	@scripts/install-packages build bench test coverage
	@$(call build,build/coverage,-DHITBOX_TESTS=ON -DCMAKE_BUILD_TYPE=None \
		-DCMAKE_C_FLAGS="--coverage -fprofile-update=atomic -Og")
	@find build/coverage -name '*.gcda' -delete
	scripts/run-tests build/coverage -E '$(UNCOUNTED)'
	gcovr --root . --filter src/ --print-summary build/coverage/src

# PLATFORMS="arm64 wasm" runs only those.
test-platforms:
	tests/platforms/run.sh $(PLATFORMS)

# Rewrites all that comes from the headers: the bindings' raw layers, and the manual's reference.
generate:
	@scripts/install-packages generate
	bindings/generate/generate.py

lint:
	@scripts/install-packages build bench test dist lint game generate lua
	@scripts/install-node-tools
	@$(call build,build,-DHITBOX_TESTS=ON)
	bindings/generate/generate.py --check
	scripts/lint

format:
	@scripts/install-packages lint
	git ls-files -z --cached --others --exclude-standard '*.[ch]' | xargs -0 clang-format -i

# PUBLISH=1 also writes the results into docs/.
bench: npm lua
	@scripts/install-packages build bench lua
	@$(call build,build)
	python3 bench/summary.py build $(if $(PUBLISH),--publish)

dist:
	@scripts/install-packages build dist
	@$(call build,build)
	packaging/make-dist build build/dist

clean:
	rm -rf build

comma := ,
