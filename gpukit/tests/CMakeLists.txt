find_package(GTest REQUIRED)

add_library(gpukit_texture_cases STATIC texture/agreement.cpp texture/cases.cpp texture/samplers.cpp)
target_link_libraries(gpukit_texture_cases PUBLIC gpukit)
target_include_directories(gpukit_texture_cases PUBLIC . ../src)
target_compile_options(gpukit_texture_cases PRIVATE -O1)

add_executable(gpukit_record_textures EXCLUDE_FROM_ALL texture/record.cpp)
target_link_libraries(gpukit_record_textures PRIVATE gpukit_texture_cases)

add_executable(gpukit_test
  buffer2d_test.cpp
  compile_test.cpp
  cpu_scan_test.cpp
  cuda_scan_test.cpp
  cuda_test.cpp
  gl_test.cpp
  hints_test.cpp
  support/support.cpp
  surface_test.cpp
  texture/hardware_test.cpp
  texture/texture_test.cpp
  views_test.cpp)
target_link_libraries(gpukit_test PRIVATE gpukit_texture_cases GTest::gtest_main)
# Most of a test file's compile time goes to GoogleTest's headers. Tools that need each file's own command can
# configure with CMAKE_UNITY_BUILD=OFF.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(gpukit_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 6)
endif()
target_compile_options(gpukit_test PRIVATE -O0)
target_compile_definitions(gpukit_test PRIVATE GPUKIT_CHECK_BOUNDS=1 GPUKIT_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
gpukit_add_nvcc_source(gpukit_test nvcc_test.cu -DGPUKIT_CHECK_BOUNDS=1)

add_test(NAME gpukit COMMAND gpukit_test --gtest_brief=1 --gtest_filter=-*Large.*)
add_test(NAME gpukit_large_scans COMMAND gpukit_test --gtest_brief=1 --gtest_filter=*Large.*-*Textures*)
add_test(NAME gpukit_large_textures COMMAND gpukit_test --gtest_brief=1 --gtest_filter=*TexturesLarge.*)

get_directory_property(link_options LINK_OPTIONS)
list(JOIN link_options " " link_flags)
add_test(NAME gpukit_package
  COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DBUILD=${PROJECT_BINARY_DIR}"
          "-DGENERATOR=${CMAKE_GENERATOR}" "-DCOMPILER=${CMAKE_CXX_COMPILER}" "-DLINK_FLAGS=${link_flags}"
          -P "${CMAKE_CURRENT_SOURCE_DIR}/package_test.cmake")

set_tests_properties(gpukit gpukit_large_scans gpukit_large_textures gpukit_package PROPERTIES LABELS gpukit)
