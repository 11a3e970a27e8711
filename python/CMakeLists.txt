find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED NO_CMAKE_FIND_ROOT_PATH)

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
nanobind_add_module(_core NB_SUPPRESS_WARNINGS NOMINSIZE STABLE_ABI ${sources})
get_property(parts GLOBAL PROPERTY flambeau_parts)
target_link_libraries(_core PRIVATE ${parts})
target_link_options(_core PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
flambeau_shared(_core)
set_source_files_properties(../packaging/near_stderr.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(_core PRIVATE FLAMBEAU_VERSION="${PROJECT_VERSION}")
# The time goes to the library, so optimising these would only slow the build.
target_compile_options(_core PRIVATE -O0)
foreach(library nanobind-static nanobind-static-abi3)
  if(TARGET ${library})
    # With the stable interface, Python's headers no longer include that one for it.
    target_compile_options(${library} PRIVATE -O0 -w PUBLIC "SHELL:-include cstdio")
  endif()
endforeach()
flambeau_compile_together(_core)
set_source_files_properties(native/trap.cpp PROPERTIES COMPILE_OPTIONS -fno-exceptions SKIP_UNITY_BUILD_INCLUSION ON)

if(NOT SKBUILD)
  return()
endif()

# The loader then finds the `cuda` extra's NVRTC. Unlike a RUNPATH, an RPATH also serves NVRTC's search for its built-ins.
set(nvrtc nvidia/cuda_nvrtc/lib)
set_property(TARGET _core PROPERTY INSTALL_RPATH $ORIGIN/../${nvrtc})
# The wheel may be installed in a later Python.
math(EXPR last_minor "${Python_VERSION_MINOR} + 8")
foreach(minor RANGE ${Python_VERSION_MINOR} ${last_minor})
  set(packages $ORIGIN/../lib/python3.${minor})
  set_property(TARGET flambeau_cli APPEND PROPERTY INSTALL_RPATH
    ${packages}/site-packages/${nvrtc} ${packages}/dist-packages/${nvrtc})
endforeach()
set_property(TARGET _core flambeau_cli APPEND PROPERTY LINK_OPTIONS LINKER:--disable-new-dtags)

# The command is the program itself, so no interpreter starts for it.
install(TARGETS _core DESTINATION flambeau COMPONENT python)
install(TARGETS flambeau_cli DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
if(TARGET flambeau_mpi)
  install(TARGETS flambeau_mpi DESTINATION ${SKBUILD_DATA_DIR}/lib/flambeau COMPONENT python)
endif()
