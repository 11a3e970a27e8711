pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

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
target_include_directories(flambeau_studio PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(flambeau_studio PRIVATE PkgConfig::httplib fmt::fmt nlohmann_json::nlohmann_json)
target_compile_options(flambeau_studio PRIVATE -O0)
flambeau_compile_together(flambeau_studio)
set_source_files_properties(page.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
