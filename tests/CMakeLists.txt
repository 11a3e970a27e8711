find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)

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
  flambeau_compile_together(${name}_test)
  add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
endfunction()

flambeau_test(variations flambeau_program flambeau_machine nlohmann_json::nlohmann_json)
# These go through millions of points.
set_source_files_properties(variations/harness.cpp variations/reference_test.cpp
  PROPERTIES COMPILE_OPTIONS -O1)
flambeau_test(os flambeau_os)
flambeau_test(flame flambeau_formula)
flambeau_test(format flambeau_media)
add_subdirectory(fuzz)
flambeau_test(media flambeau_media PNG::PNG OpenEXR::OpenEXR)
flambeau_test(film flambeau_film)
flambeau_test(animate flambeau_animate flambeau_format flambeau_program flambeau_machine)
target_sources(animate_test PRIVATE variations/harness.cpp)
flambeau_test(breed flambeau_breed)
flambeau_test(formula flambeau_breed)
target_sources(formula_test PRIVATE variations/harness.cpp)
flambeau_test(render flambeau_render)

flambeau_test(cli PNG::PNG nlohmann_json::nlohmann_json)
add_dependencies(cli_test flambeau_cli)
target_include_directories(cli_test PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(cli_test PRIVATE
  FLAMBEAU_PROGRAM="$<TARGET_FILE:flambeau_cli>" FLAMBEAU_VERSION="${PROJECT_VERSION}")

# Another parser judges what the stand-in prints.
pkg_check_modules(pugixml REQUIRED IMPORTED_TARGET pugixml)
flambeau_test(flam3 PNG::PNG PkgConfig::pugixml)
target_sources(flam3_test PRIVATE cli/program.cpp)
add_dependencies(flam3_test flambeau_cli)
target_include_directories(flam3_test PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(flam3_test PRIVATE
  FLAMBEAU_PROGRAM="$<TARGET_FILE:flambeau_cli>" FLAMBEAU_VERSION="${PROJECT_VERSION}")

add_subdirectory(driver/stubs)
flambeau_test(driver flambeau_render stub_cuda)
add_dependencies(driver_test flambeau_cli)
target_compile_definitions(driver_test PRIVATE
  FLAMBEAU_PROGRAM="$<TARGET_FILE:flambeau_cli>" FLAMBEAU_STUBS="$<TARGET_FILE_DIR:stub_cuda>")

# The longest start first, so that no core is left alone with one at the end.
set_tests_properties(render variations flam3 cli PROPERTIES COST 100)
