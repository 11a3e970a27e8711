# Its tests drive the release build.
flambeau_unsanitized()

find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
# Its own CMake build installs only a CMake package, and Debian only a pkg-config file.
find_package(httplib CONFIG QUIET)
if(httplib_FOUND)
  set(httplib_target httplib::httplib)
  # One that was built with zstd links this target, which Debian 12's zstd does not define.
  if(NOT TARGET zstd::libzstd)
    pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
    add_library(zstd::libzstd ALIAS PkgConfig::zstd)
  endif()
else()
  pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
  set(httplib_target PkgConfig::httplib)
endif()

# The page, as pairs of a name and a string literal.
file(GLOB page RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/page CONFIGURE_DEPENDS page/*)
set(literals "")
foreach(name ${page})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/${name})
  file(READ page/${name} text)
  string(APPEND literals "{\"${name}\", R\"page(${text})page\"},\n")
endforeach()
file(CONFIGURE OUTPUT page.inc CONTENT "@literals@" @ONLY)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(flambeau_studio OBJECT ${sources})
target_include_directories(flambeau_studio PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/apps ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(flambeau_studio PRIVATE ${httplib_target} fmt::fmt nlohmann_json::nlohmann_json ZLIB::ZLIB)
target_compile_options(flambeau_studio PRIVATE -O0)
flambeau_compile_together(flambeau_studio)
# These read the flame for every picture of a drag.
set_source_files_properties(flame_json.cpp routes.cpp PROPERTIES
  COMPILE_OPTIONS $<$<NOT:$<BOOL:${FLAMBEAU_SANITIZE}>>:-O2> SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(page.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
