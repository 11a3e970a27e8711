cmake_minimum_required(VERSION 3.22)
project(flambeau VERSION 0.1.0 DESCRIPTION "A fast fractal-flame renderer" LANGUAGES CXX)

option(FLAMBEAU_BUILD_TESTS "Build the tests" ON)
option(FLAMBEAU_WERROR "Treat warnings as errors" ON)
option(FLAMBEAU_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(FLAMBEAU_FUZZ "Build the libFuzzer targets; needs Clang" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

add_compile_options(-Wall -Wextra -Wshadow $<$<BOOL:${FLAMBEAU_WERROR}>:-Werror>)
if(FLAMBEAU_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

if(FLAMBEAU_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(hwy REQUIRED IMPORTED_TARGET libhwy)
# Debian's Imath reports at length that its Python binding is not installed.
set(CMAKE_MESSAGE_LOG_LEVEL NOTICE)
find_package(Imath REQUIRED)
find_package(OpenEXR 3.1 REQUIRED)
unset(CMAKE_MESSAGE_LOG_LEVEL)

# One library for each folder of src/. What it names is all that it may use.
function(flambeau_part name)
  cmake_parse_arguments(PARSE_ARGV 1 part "" "" "SOURCES;USES")
  add_library(flambeau_${name} STATIC ${part_SOURCES})
  target_include_directories(flambeau_${name} PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(flambeau_${name} PUBLIC ${part_USES})
endfunction()

# For small files with the same headers, which compile several times faster together.
function(flambeau_compile_together)
  set_target_properties(${ARGN} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  if(NOT DEFINED CMAKE_UNITY_BUILD)
    set_target_properties(${ARGN} PROPERTIES UNITY_BUILD ON)
  endif()
endfunction()

if(FLAMBEAU_BUILD_TESTS)
  enable_testing()
endif()

set(GPUKIT_BUILD_TESTS ${FLAMBEAU_BUILD_TESTS})
add_subdirectory(gpukit)
foreach(folder src/base src/flame src/expr src/variations src/formula src/format src/interpolate src/program
        src/develop src/backend src/image src/checkpoint src/render src/breed cli)
  add_subdirectory(${folder})
endforeach()
if(FLAMBEAU_BUILD_TESTS)
  add_subdirectory(tests)
endif()
