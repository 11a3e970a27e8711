file(GLOB sources CONFIGURE_DEPENDS *.cpp)
flambeau_part(interpolate SOURCES ${sources} USES flambeau_flame flambeau_variations fmt::fmt)
