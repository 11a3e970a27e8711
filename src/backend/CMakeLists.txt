find_package(asmjit REQUIRED)
flambeau_part(machine APART
  SOURCES cpu/executable.cpp cpu/machine.cpp cpu/native/builder.cpp cpu/native/compile.cpp cpu/native/listing.cpp
          cpu/native/neon.cpp cpu/native/registers.cpp cpu/native/writer.cpp cpu/native/x86.cpp
  USES flambeau_expr PkgConfig::hwy)
target_link_libraries(flambeau_machine PRIVATE asmjit::asmjit)
# Each instruction set is another copy to compile; these add nothing to the ones kept.
target_compile_definitions(flambeau_machine PUBLIC "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
target_compile_options(flambeau_machine PRIVATE $<IF:$<BOOL:${FLAMBEAU_SANITIZE}>,-O1,-O2> -fno-strict-aliasing)

flambeau_part(cpu APART
  SOURCES cpu/develop.cpp cpu/device.cpp cpu/records.cpp cpu/nearest.cpp cpu/pages.cpp cpu/plotter.cpp cpu/rows.cpp
          cpu/convolve.cpp cpu/crew.cpp cpu/denoise.cpp cpu/sorter.cpp cpu/trial.cpp cpu/walk.cpp cpu/echo/scout.cpp
          cpu/echo/sieve.cpp cpu/echo/sprinkler.cpp cpu/echo/walk.cpp
  USES flambeau_os flambeau_develop flambeau_machine flambeau_program gpukit::gpukit)
target_compile_options(flambeau_cpu PRIVATE -O2 -ftree-vectorize -fno-strict-aliasing)

set(kernel_files ../film/echo.hpp ../film/moments.hpp ../film/pooling.hpp ../film/samples.hpp gpu/arguments.hpp)
foreach(name add batch common crowd develop echo histogram interpret log math mix sample shelve sort tray walk)
  list(APPEND kernel_files gpu/kernels/${name}.h)
endforeach()
list(APPEND kernel_files ../develop/denoise/stages.hpp gpu/kernels/denoise.h)
foreach(name dialect spread)
  list(APPEND kernel_files gpu/cuda/kernels/${name}.cuh gpu/opencl/kernels/${name}.cl)
endforeach()
list(JOIN kernel_files "," kernel_file_names)
add_custom_command(
  OUTPUT kernel_files.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_CURRENT_SOURCE_DIR} -DFILES=${kernel_file_names} -DOUTPUT=kernel_files.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/gpu/embed_kernels.cmake
  DEPENDS ${kernel_files} gpu/embed_kernels.cmake
  VERBATIM)
flambeau_part(gpu
  SOURCES gpu/bands.cpp gpu/bytecode.cpp gpu/cache.cpp gpu/crowd.cpp gpu/develop.cpp gpu/device.cpp gpu/device_log.cpp
          gpu/histogram.cpp gpu/mix.cpp gpu/modules.cpp gpu/queue.cpp gpu/sample_log.cpp gpu/source.cpp gpu/walk.cpp
          gpu/denoise.cpp gpu/echoes.cpp gpu/shapes.cpp gpu/turns.cpp gpu/walk_plan.cpp gpu/waves.cpp gpu/workspace.cpp
          ${CMAKE_CURRENT_BINARY_DIR}/kernel_files.cpp
  USES flambeau_develop flambeau_program gpukit::gpukit Threads::Threads)
target_compile_options(flambeau_gpu PRIVATE -O1)

flambeau_part(cuda SOURCES gpu/cuda/device.cpp gpu/cuda/queue.cpp USES flambeau_gpu)
target_compile_options(flambeau_cuda PRIVATE -O1)

find_path(OPENCL_HEADERS CL/cl.h REQUIRED)
flambeau_part(opencl
  SOURCES gpu/opencl/api.cpp gpu/opencl/device.cpp gpu/opencl/hardware.cpp gpu/opencl/programs.cpp gpu/opencl/queue.cpp
  USES flambeau_gpu flambeau_os)
target_include_directories(flambeau_opencl SYSTEM PUBLIC ${OPENCL_HEADERS})
target_compile_options(flambeau_opencl PRIVATE -O1)
