flambeau_part(machine APART SOURCES cpu/executable.cpp cpu/machine.cpp cpu/native.cpp USES flambeau_expr PkgConfig::hwy)
# Each instruction set is another copy to compile; these add nothing to the ones kept.
target_compile_definitions(flambeau_machine PUBLIC "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
# Optional: without it the interpreter runs everything.
find_path(XBYAK_INCLUDE_DIR xbyak/xbyak.h)
if(XBYAK_INCLUDE_DIR AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64")
  target_include_directories(flambeau_machine SYSTEM PRIVATE ${XBYAK_INCLUDE_DIR})
  target_compile_definitions(flambeau_machine PUBLIC FLAMBEAU_XBYAK)
endif()
target_compile_options(flambeau_machine PRIVATE $<IF:$<BOOL:${FLAMBEAU_SANITIZE}>,-O1,-O2> -fno-strict-aliasing)

flambeau_part(cpu APART
  SOURCES cpu/develop.cpp cpu/device.cpp cpu/lanes.cpp cpu/pages.cpp cpu/plotter.cpp cpu/rows.cpp
          cpu/underflow.cpp cpu/walk.cpp
  USES flambeau_os flambeau_develop flambeau_machine flambeau_program gpukit::gpukit)
target_compile_options(flambeau_cpu PRIVATE -O2 -ftree-vectorize -fno-strict-aliasing)

set(kernel_files ../film/histogram.hpp ../film/samples.hpp gpu/arguments.hpp gpu/kernels/interpret.h gpu/kernels/math.h
  cuda/kernels/crowd.cuh cuda/kernels/deal.cuh cuda/kernels/pages.cuh cuda/kernels/plot.cuh cuda/kernels/sort.cuh
  opencl/kernels/crowd.cl
  cuda/arguments.hpp cuda/kernels/add.cuh cuda/kernels/develop.cuh cuda/kernels/dialect.cuh cuda/kernels/walk.cuh
  opencl/arguments.hpp opencl/kernels/add.cl opencl/kernels/develop.cl opencl/kernels/dialect.cl
  opencl/kernels/histogram.cl opencl/kernels/sort.cl opencl/kernels/walk.cl)
list(JOIN kernel_files "," kernel_file_names)
add_custom_command(
  OUTPUT kernel_files.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_CURRENT_SOURCE_DIR} -DFILES=${kernel_file_names} -DOUTPUT=kernel_files.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/gpu/embed_kernels.cmake
  DEPENDS ${kernel_files} gpu/embed_kernels.cmake
  VERBATIM)
flambeau_part(gpu
  SOURCES gpu/bands.cpp gpu/bytecode.cpp gpu/cache.cpp gpu/crowd.cpp gpu/sample_log.cpp gpu/shape_plan.cpp
          gpu/source.cpp gpu/waves.cpp ${CMAKE_CURRENT_BINARY_DIR}/kernel_files.cpp
  USES flambeau_develop flambeau_program gpukit::gpukit Threads::Threads)
target_compile_options(flambeau_gpu PRIVATE -O1)

flambeau_part(cuda
  SOURCES cuda/crowd.cpp cuda/develop.cpp cuda/device.cpp cuda/directory.cpp cuda/modules.cpp cuda/sample_log.cpp
          cuda/source.cpp cuda/walk.cpp cuda/walk_plan.cpp
  USES flambeau_gpu)
target_compile_options(flambeau_cuda PRIVATE -O1)

find_path(OPENCL_HEADERS CL/cl.h REQUIRED)
flambeau_part(opencl
  SOURCES opencl/api.cpp opencl/crowd.cpp opencl/develop.cpp opencl/device.cpp opencl/hardware.cpp opencl/histogram.cpp
          opencl/programs.cpp opencl/queue.cpp opencl/sample_log.cpp opencl/source.cpp opencl/walk.cpp
          opencl/walk_plan.cpp
  USES flambeau_gpu flambeau_os)
target_include_directories(flambeau_opencl SYSTEM PUBLIC ${OPENCL_HEADERS})
target_compile_options(flambeau_opencl PRIVATE -O1)
