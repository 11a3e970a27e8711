find_package(GTest REQUIRED)

add_library(gpukit_texture_cases STATIC texture/cases.cpp texture/samplers.cpp)
target_link_libraries(gpukit_texture_cases PUBLIC gpukit)
target_include_directories(gpukit_texture_cases PUBLIC . ../src)
target_compile_options(gpukit_texture_cases PRIVATE -O1)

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
  texture/texture_test.cpp
  views_test.cpp)
target_link_libraries(gpukit_test PRIVATE gpukit_texture_cases GTest::gtest_main)
target_compile_options(gpukit_test PRIVATE -O0)
target_compile_definitions(gpukit_test PRIVATE GPUKIT_CHECK_BOUNDS=1 GPUKIT_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
gpukit_add_nvcc_source(gpukit_test nvcc_test.cu -DGPUKIT_CHECK_BOUNDS=1)

add_test(NAME gpukit COMMAND gpukit_test --gtest_brief=1)
set_tests_properties(gpukit PROPERTIES LABELS gpukit)
