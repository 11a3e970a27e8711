find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(flambeau_cli ${sources})
set_target_properties(flambeau_cli PROPERTIES OUTPUT_NAME flambeau RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# The library's objects come first, so that the linker keeps their optimised copies of inline functions.
get_property(parts GLOBAL PROPERTY flambeau_parts)
list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
target_sources(flambeau_cli PRIVATE ${objects})
target_link_libraries(flambeau_cli PRIVATE ${parts} CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
flambeau_compile_together(flambeau_cli)
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(flambeau_cli PRIVATE
  FLAMBEAU_VERSION="${PROJECT_VERSION}" $<$<BOOL:${FLAMBEAU_SANITIZE}>:FLAMBEAU_FULL_TEARDOWN>)
# Nothing here is hot, and optimising the two header libraries would take most of the build.
target_compile_options(flambeau_cli PRIVATE -O0)

target_include_directories(flambeau_cli PRIVATE ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(flambeau_cli PRIVATE flambeau_flam3 flambeau_studio)

flambeau_like_linux(flambeau_cli)

# FindMPI stops the whole configuration if a compiler wrapper names headers that are missing, as openmpi-bin's does
# without libopenmpi-dev.
find_program(mpi_wrapper NAMES ${MPI_CXX_COMPILER} mpicxx HINTS ${MPI_HOME} ENV MPI_HOME PATH_SUFFIXES bin NO_CACHE)
set(mpi_wrapper_fails 0)
if(mpi_wrapper AND NOT CMAKE_CROSSCOMPILING)
  execute_process(COMMAND ${mpi_wrapper} -std=c++20 -E -I${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR}/mpi/module.cpp
    RESULT_VARIABLE mpi_wrapper_fails OUTPUT_QUIET ERROR_QUIET)
endif()
if(mpi_wrapper_fails)
  message(STATUS "Building without --mpi: ${mpi_wrapper} cannot find MPI's headers")
  file(REMOVE ${PROJECT_BINARY_DIR}/flambeau_mpi.so)
elseif(NOT CMAKE_CROSSCOMPILING)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI COMPONENTS CXX QUIET)
endif()
if(MPI_CXX_FOUND)
  add_library(flambeau_mpi MODULE mpi/module.cpp)
  set_target_properties(flambeau_mpi PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_include_directories(flambeau_mpi PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(flambeau_mpi PRIVATE MPI::MPI_CXX)
  target_compile_definitions(flambeau_cli PRIVATE FLAMBEAU_MPI_MODULE="$<TARGET_FILE_NAME:flambeau_mpi>")
  add_dependencies(flambeau_cli flambeau_mpi)
endif()

# The flames that `bench` renders, as one string literal. The list is fixed, so that its figures can be compared.
set(examples ember gnarl lanterns loom nautilus tide)
list(TRANSFORM examples REPLACE ".+" "${PROJECT_SOURCE_DIR}/examples/\\0.flame")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${examples})
set(literals "")
foreach(example ${examples})
  file(READ ${example} text)
  string(APPEND literals "R\"flame(${text})flame\"\n")
endforeach()
file(CONFIGURE OUTPUT examples.inc CONTENT "${literals}" @ONLY)
target_include_directories(flambeau_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
