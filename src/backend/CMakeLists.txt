flambeau_part(machine SOURCES cpu/executable.cpp cpu/machine.cpp USES flambeau_expr PkgConfig::hwy)
# Each instruction set is another copy to compile; these add nothing to the ones kept.
target_compile_definitions(flambeau_machine PUBLIC "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
target_compile_options(flambeau_machine PRIVATE -O2 -fno-strict-aliasing)

flambeau_part(cpu SOURCES cpu/develop.cpp cpu/device.cpp cpu/lanes.cpp cpu/plotter.cpp cpu/rows.cpp cpu/walk.cpp
  USES flambeau_base flambeau_develop flambeau_machine flambeau_program gpukit::gpukit)
target_compile_options(flambeau_cpu PRIVATE -O2 -ftree-vectorize -fno-strict-aliasing)
