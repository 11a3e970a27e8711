pkg_check_modules(lcms REQUIRED IMPORTED_TARGET lcms2)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
flambeau_part(palette SOURCES ${sources} USES flambeau_format flambeau_os fmt::fmt)
target_link_libraries(flambeau_palette PRIVATE PkgConfig::lcms)
# A palette takes microseconds, so more optimising would only slow the build.
target_compile_options(flambeau_palette PRIVATE -O1)
