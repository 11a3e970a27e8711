# Shortcuts over the CMake presets. On Debian and Ubuntu each first installs the packages that are missing.

PRESET ?= release
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
# A newer compiler's new warning must not stop a user's build. CI turns this on.
WERROR ?= OFF
WARNINGS = -DFLAMBEAU_WERROR=$(WERROR) -DGPUKIT_WERROR=$(WERROR)

.PHONY: all deb demo test clean
.NOTPARALLEL:

# The program at build/flambeau, and all else that `cmake --install build` installs.
all:
	@scripts/install-deps build
	cmake --preset release $(WARNINGS) -DFLAMBEAU_BUILD_TESTS=OFF
	cmake --build --preset release --parallel $(JOBS)

demo: all
	build/flambeau render examples/ember.flame -o build/ember.png
	@echo "The picture is build/ember.png"

deb: all
	@scripts/install-deps deb
	rm -f build/*.deb
	cpack --config build/CPackConfig.cmake

# `make test PRESET=sanitize` runs the same tests under the sanitisers.
test:
	@scripts/install-deps test
	cmake --preset $(PRESET) $(WARNINGS) -DFLAMBEAU_BUILD_TESTS=ON
	cmake --build --preset $(PRESET) --parallel $(JOBS)
	ctest --preset $(PRESET) --parallel $(JOBS)

clean:
	rm -rf build build-debug build-sanitize build-python
