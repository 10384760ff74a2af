# The front door. CMake does the building; these targets also install the packages that they lack.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CMAKE_FLAGS ?=
SANITIZED := build/sanitized
CTEST := ctest --parallel $(JOBS) --output-on-failure --no-tests=error

# $(call build,FOLDER,OPTIONS)
build = cmake -S . -B $(1) $(if $(wildcard $(1)/CMakeCache.txt),,-G Ninja) --log-level=WARNING \
	$(CMAKE_FLAGS) $(2) >/dev/null && cmake --build $(1) --parallel $(JOBS)

.PHONY: all test lint format bench clean

all:
	@scripts/install-packages build
	@$(call build,build)

test:
	@scripts/install-packages build bench test
	@$(call build,build,-DHITBOX_TESTS=ON)
	$(CTEST) --test-dir build
	@$(call build,$(SANITIZED),-DHITBOX_TESTS=ON -DCMAKE_BUILD_TYPE=None \
		-DHITBOX_SANITIZE="address$(comma)undefined$(comma)float-cast-overflow")
	$(CTEST) --test-dir $(SANITIZED)

lint:
	@scripts/install-packages build bench test lint
	@$(call build,build,-DHITBOX_TESTS=ON)
	scripts/lint

format:
	@scripts/install-packages lint
	git ls-files -z --cached --others --exclude-standard '*.[ch]' | xargs -0 clang-format -i

bench:
	@scripts/install-packages build bench
	@$(call build,build)
	build/hitbox-bench

clean:
	rm -rf build

comma := ,
