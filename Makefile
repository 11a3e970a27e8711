# Shortcuts over the CMake presets. On Debian and Ubuntu each first installs the packages that are missing.

PRESET ?= release
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
# A newer compiler's new warning must not stop a user's build. CI turns this on.
WERROR ?= OFF
WARNINGS = -DFLAMBEAU_WERROR=$(WERROR) -DGPUKIT_WERROR=$(WERROR)
SLOW = slow|gpukit

.PHONY: all deb windows packages demo test test-slow test-all test-packages configure-tests clean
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

# These go in build-ports, and need no library where they run.
windows:
	packaging/ports/build windows-x86_64

packages: deb windows
	packaging/ports/build linux-x86_64
	packaging/ports/build linux-aarch64

# The tests that take seconds. `make test PRESET=sanitize` runs them under the sanitisers.
test: configure-tests
	cmake --build --preset $(PRESET) --parallel $(JOBS) --target quick_tests
	ctest --preset $(PRESET) --parallel $(JOBS) --label-exclude '$(SLOW)'

# The others: gpukit's, and those that compile kernels, make videos or compare with references at length.
test-slow: configure-tests
	cmake --build --preset $(PRESET) --parallel $(JOBS)
	ctest --preset $(PRESET) --parallel $(JOBS) --label-regex '$(SLOW)'

test-all: test test-slow

# The library's quick tests and the downloads, under Wine and QEMU.
test-packages: packages
	@scripts/install-deps emulators
	packaging/ports/test windows-x86_64
	packaging/ports/test linux-aarch64
	.cache/ports/python/bin/pip install --quiet --constraint .ci/requirements.txt numpy pillow pytest
	.cache/ports/python/bin/pytest --quiet -p no:cacheprovider tests/ports

configure-tests:
	@scripts/install-deps test
	cmake --preset $(PRESET) $(WARNINGS) -DFLAMBEAU_BUILD_TESTS=ON

clean:
	rm -rf build build-debug build-sanitize build-ports build-python build-tidy
