# What the families stand on. Some of it builds large tables. The parts of the formula language are those that built-in
# variations use to read their own texts.
file(GLOB shared CONFIGURE_DEPENDS shared/*.cpp)
flambeau_part(catalog SOURCES call.cpp catalog.cpp left_out.cpp spelling.cpp ${shared} formula/complex_text.cpp
  formula/functions.cpp formula/java.cpp formula/tokens.cpp USES flambeau_expr flambeau_flame flambeau_os)
target_compile_options(flambeau_catalog PRIVATE -O1)
set_target_properties(flambeau_catalog PROPERTIES UNITY_BUILD_BATCH_SIZE 25)
# It runs an automaton, whose loops must be vectorised.
set_source_files_properties(shared/snowflake.cpp PROPERTIES COMPILE_OPTIONS "-O3;-fno-trapping-math")

# Text and meshes are optional. Only headers are needed: the font libraries are loaded when a flame has text.
if(NOT WIN32)
  set(font_finder fontconfig)
endif()
pkg_check_modules(fonts QUIET freetype2 ${font_finder})
if(fonts_FOUND)
  target_compile_definitions(flambeau_catalog PRIVATE FLAMBEAU_FONTS)
  target_include_directories(flambeau_catalog SYSTEM PRIVATE ${fonts_INCLUDE_DIRS})
endif()
find_path(FLAMBEAU_OBJ_FOLDER tiny_obj_loader.h)
if(FLAMBEAU_OBJ_FOLDER)
  set_source_files_properties(shared/obj.cpp PROPERTIES
    COMPILE_DEFINITIONS FLAMBEAU_OBJ COMPILE_FLAGS "-idirafter ${FLAMBEAU_OBJ_FOLDER}")
endif()

file(GLOB families CONFIGURE_DEPENDS families/*.cpp)
set(family_list "")
foreach(family ${families})
  get_filename_component(name ${family} NAME_WE)
  string(APPEND family_list "FLAMBEAU_FAMILY(${name})\n")
endforeach()
file(CONFIGURE OUTPUT families.inc CONTENT "${family_list}")

flambeau_part(variations SOURCES builtin.cpp jwildfire.cpp jwildfire_parameters.cpp listing.cpp ${families}
  USES flambeau_catalog)
target_include_directories(flambeau_variations PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# Formulas run once per flame, to be recorded, so optimising them would only slow the build.
target_compile_options(flambeau_variations PRIVATE -O0)
set_target_properties(flambeau_variations PROPERTIES UNITY_BUILD_BATCH_SIZE 40)
# It follows chaotic orbits for millions of steps, which a fused multiplication would send elsewhere.
set_source_files_properties(families/orbits.cpp PROPERTIES COMPILE_OPTIONS "-O1;-ffp-contract=off")
