find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)

add_subdirectory(fuzz)

# The sanitisers watch the library and the program.
flambeau_unsanitized()

# A library's objects, and those of the parts that it uses, go before a test's own. The linker then keeps their
# optimised or instrumented copies of inline functions.
function(flambeau_link_first test)
  get_property(parts GLOBAL PROPERTY flambeau_parts)
  foreach(library ${ARGN})
    if(library IN_LIST parts)
      target_sources(${test} PRIVATE $<TARGET_OBJECTS:${library}>)
      get_target_property(used ${library} LINK_LIBRARIES)
      flambeau_link_first(${test} ${used})
    endif()
  endforeach()
endfunction()

# What `make test` builds.
add_custom_target(quick_tests)
add_dependencies(quick_tests flambeau_cli)
if(TARGET flambeau_generate)
  add_dependencies(quick_tests flambeau_generate)
endif()

# A part of a folder's tests that only `make test-slow` runs. It comes before the folder's `flambeau_test`.
function(flambeau_slow_tests name part)
  cmake_parse_arguments(PARSE_ARGV 2 slow "UNSANITIZED" "" "")
  list(JOIN slow_UNPARSED_ARGUMENTS ":" filter)
  if(NOT (slow_UNSANITIZED AND FLAMBEAU_SANITIZE))
    add_test(NAME ${name}_${part} COMMAND ${name}_test --gtest_brief=1 --gtest_filter=${filter}-${slow_${name}})
    # The longest start first, so that no core is left alone with one at the end.
    set_tests_properties(${name}_${part} PROPERTIES LABELS slow COST 100)
  endif()
  set(slow_${name} ${filter}:${slow_${name}} PARENT_SCOPE)
endfunction()

# One program for each folder here.
function(flambeau_test name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${name}_test ${sources})
  target_link_libraries(${name}_test PRIVATE ${ARGN} GTest::gtest_main)
  target_include_directories(${name}_test PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(${name}_test PRIVATE FLAMBEAU_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
  target_compile_options(${name}_test PRIVATE -O0)
  flambeau_like_linux(${name}_test)
  flambeau_compile_together(${name}_test)
  flambeau_link_first(${name}_test ${ARGN})
  add_dependencies(quick_tests ${name}_test)
  add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1 --gtest_filter=-${slow_${name}})
endfunction()

# The other tests take the same paths under the sanitisers, with fewer points.
flambeau_slow_tests(variations points UNSANITIZED Variations/Reference.* Variations/InSingle.* Variations/AsInJWildfire.Points/*)
flambeau_test(variations flambeau_format flambeau_program flambeau_machine nlohmann_json::nlohmann_json)
# These go through millions of points.
set_source_files_properties(variations/harness.cpp variations/points.cpp
  PROPERTIES COMPILE_OPTIONS -O1)
if(NOT WIN32)
  flambeau_test(os flambeau_os)
endif()
flambeau_test(flame flambeau_formula)
flambeau_test(format flambeau_media)
flambeau_test(palette flambeau_palette)
flambeau_test(film flambeau_film)
flambeau_slow_tests(animate flam3 UNSANITIZED BesideFlam3.*)
flambeau_test(animate flambeau_animate flambeau_format flambeau_program flambeau_machine)
target_sources(animate_test PRIVATE variations/harness.cpp)
flambeau_test(sound flambeau_sound flambeau_render)
flambeau_test(breed flambeau_breed)
flambeau_test(formula flambeau_breed)
target_sources(formula_test PRIVATE variations/harness.cpp)
# Under the sanitisers OpenCL leaks, NVRTC compiles the same text, and counting takes minutes.
flambeau_slow_tests(render opencl UNSANITIZED */opencl)
flambeau_slow_tests(render nvrtc UNSANITIZED Nvrtc.*)
flambeau_slow_tests(render counting UNSANITIZED *.PastTwoToThe32*)
flambeau_test(render flambeau_jobs)
set_tests_properties(render format PROPERTIES COST 100)

# The rest start the program or need more libraries than a port has. ports/ takes their place.
if(CMAKE_CROSSCOMPILING)
  return()
endif()
find_package(PNG REQUIRED)

flambeau_slow_tests(media video Video.*)
flambeau_test(media flambeau_media PNG::PNG OpenEXR::OpenEXR)

flambeau_slow_tests(cli clicks UNSANITIZED Audio.AMinute*)
flambeau_slow_tests(cli jobs Animate.* Audio.* Ffmpeg.* Panorama.* Ranks.* Stream.*)
flambeau_test(cli PNG::PNG fmt::fmt nlohmann_json::nlohmann_json)
add_dependencies(cli_test flambeau_cli)
target_include_directories(cli_test PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(cli_test PRIVATE
  FLAMBEAU_PROGRAM="$<TARGET_FILE:flambeau_cli>" FLAMBEAU_VERSION="${PROJECT_VERSION}")

flambeau_slow_tests(flam3 genomes UNSANITIZED Genome.*)
# Another parser judges what the stand-in prints.
pkg_check_modules(pugixml REQUIRED IMPORTED_TARGET pugixml)
flambeau_test(flam3 PNG::PNG PkgConfig::pugixml fmt::fmt)
target_sources(flam3_test PRIVATE cli/program.cpp)
add_dependencies(flam3_test flambeau_cli)
target_include_directories(flam3_test PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(flam3_test PRIVATE
  FLAMBEAU_PROGRAM="$<TARGET_FILE:flambeau_cli>" FLAMBEAU_VERSION="${PROJECT_VERSION}")

add_subdirectory(driver/stubs)
flambeau_test(driver flambeau_render stub_cuda)
add_dependencies(driver_test flambeau_cli)
find_library(POCL_LIBRARY libpocl.so.2)
target_compile_definitions(driver_test PRIVATE FLAMBEAU_POCL="${POCL_LIBRARY}"
  FLAMBEAU_PROGRAM="$<TARGET_FILE:flambeau_cli>" FLAMBEAU_STUBS="$<TARGET_FILE_DIR:stub_cuda>")

set_tests_properties(cli PROPERTIES COST 100)
