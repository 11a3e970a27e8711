file(GLOB sources CONFIGURE_DEPENDS *.cpp)
flambeau_part(breed SOURCES ${sources} USES flambeau_animate flambeau_palette flambeau_render fmt::fmt)
# The time goes to the renderer, so more optimising would only slow the build.
target_compile_options(flambeau_breed PRIVATE -O1 -fno-strict-aliasing)
