cmake_minimum_required(VERSION 3.22)
project(gpukit VERSION 0.1.0 LANGUAGES CXX)

option(GPUKIT_BUILD_TESTS "Build gpukit's tests (needs GoogleTest)" ${PROJECT_IS_TOP_LEVEL})
option(GPUKIT_BUILD_BENCH "Build gpukit's benchmarks; the CUDA one only where nvcc is found" OFF)
option(GPUKIT_WERROR "Treat warnings in gpukit's own sources as errors" ON)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow;$<$<BOOL:${GPUKIT_WERROR}>:-Werror>>")

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
find_package(Threads REQUIRED)

# The headers that kernels compiled at run time can include.
set(device_headers
  gpukit/block_scan.hpp
  gpukit/buffer_view.hpp
  gpukit/config.hpp
  gpukit/hints.hpp
  gpukit/hints/access.hpp
  gpukit/hints/pointers.hpp
  gpukit/mdspan.hpp
  gpukit/scan/deferred.hpp
  gpukit/scan/kernels.hpp
  gpukit/surface.hpp
  gpukit/texture/gradients.hpp
  gpukit/texture/view.hpp
  gpukit/tiled.hpp)
list(JOIN device_headers "," device_header_names)
list(TRANSFORM device_headers PREPEND "${PROJECT_SOURCE_DIR}/include/")
add_custom_command(
  OUTPUT embedded_headers.cpp
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}/include" "-DHEADERS=${device_header_names}"
          -DOUTPUT=embedded_headers.cpp -P "${PROJECT_SOURCE_DIR}/cmake/embed_headers.cmake"
  DEPENDS ${device_headers} cmake/embed_headers.cmake
  VERBATIM)

# The views, the hints and the block scans need no library.
add_library(gpukit_headers INTERFACE)
add_library(gpukit::headers ALIAS gpukit_headers)
set_target_properties(gpukit_headers PROPERTIES EXPORT_NAME headers)
target_compile_features(gpukit_headers INTERFACE cxx_std_20)
target_include_directories(gpukit_headers
  INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")

if(WIN32)
  set(system windows)
else()
  set(system posix)
endif()
add_library(gpukit STATIC
  src/buffer2d.cpp
  src/buffer_view.cpp
  src/context.cpp
  src/cuda_scan.cpp
  src/driver.cpp
  src/gl/buffer.cpp
  src/gl/context.cpp
  src/gl/interop.cpp
  src/gl/scan.cpp
  src/kernel_cache.cpp
  src/memory.cpp
  src/module.cpp
  src/nvrtc.cpp
  src/nvrtc_search.cpp
  src/scan.cpp
  src/surface.cpp
  src/system_${system}.cpp
  src/texture/cuda_texture.cpp
  src/texture/host_texture.cpp
  src/texture/level_of_detail.cpp
  src/texture/texture.cpp
  src/vector_sum.cpp
  "${PROJECT_BINARY_DIR}/embedded_headers.cpp")
add_library(gpukit::gpukit ALIAS gpukit)
set_target_properties(gpukit PROPERTIES POSITION_INDEPENDENT_CODE ON)
# Small files with the same headers compile several times faster together.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(gpukit PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()
set_source_files_properties(src/gl/scan.cpp src/system_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(gpukit PRIVATE src)
target_link_libraries(gpukit PUBLIC gpukit_headers PRIVATE Threads::Threads ${CMAKE_DL_LIBS})

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/gpukit")
write_basic_package_version_file(gpukitConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS gpukit gpukit_headers EXPORT gpukitTargets)
install(DIRECTORY include/gpukit TYPE INCLUDE)
install(EXPORT gpukitTargets NAMESPACE gpukit:: DESTINATION "${package_folder}")
install(FILES cmake/gpukitConfig.cmake "${PROJECT_BINARY_DIR}/gpukitConfigVersion.cmake" DESTINATION "${package_folder}")

if(GPUKIT_BUILD_TESTS OR GPUKIT_BUILD_BENCH)
  include(cmake/nvcc.cmake)
endif()
if(GPUKIT_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples EXCLUDE_FROM_ALL)
endif()
if(GPUKIT_BUILD_BENCH)
  add_subdirectory(bench)
endif()
