# Shortcuts over the CMake presets. On Debian and Ubuntu each first installs the packages that are missing.

PRESET ?= release
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

.PHONY: all demo test clean
.NOTPARALLEL:

# The program alone, at build/flambeau.
all:
	@scripts/install-deps build
	cmake --preset release -DFLAMBEAU_BUILD_TESTS=OFF
	cmake --build --preset release --parallel $(JOBS)

demo: all
	build/flambeau render examples/ember.flame -o build/ember.png
	@echo "The picture is build/ember.png"

# `make test PRESET=sanitize` runs the same tests under the sanitisers.
test:
	@scripts/install-deps test
	cmake --preset $(PRESET) -DFLAMBEAU_BUILD_TESTS=ON
	cmake --build --preset $(PRESET) --parallel $(JOBS)
	ctest --preset $(PRESET) --parallel $(JOBS)

clean:
	rm -rf build build-debug build-sanitize
