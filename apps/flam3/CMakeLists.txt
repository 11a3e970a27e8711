file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(flambeau_flam3 OBJECT ${sources})
target_include_directories(flambeau_flam3 PRIVATE ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(flambeau_flam3 PRIVATE flambeau_breed flambeau_animate fmt::fmt)
target_compile_definitions(flambeau_flam3 PRIVATE FLAMBEAU_VERSION="${PROJECT_VERSION}")
flambeau_compile_together(flambeau_flam3)
# Only the loops over pixels and colours are worth optimising.
target_compile_options(flambeau_flam3 PRIVATE -O0)
set_source_files_properties(palette_text.cpp pixels.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_UNITY_BUILD_INCLUSION ON)

# A folder of their own, so that only those who put it on their PATH lose sight of an installed flam3.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/flam3)
foreach(tool render animate genome convert)
  file(CREATE_LINK ../flambeau ${PROJECT_BINARY_DIR}/flam3/flam3-${tool} SYMBOLIC)
endforeach()
