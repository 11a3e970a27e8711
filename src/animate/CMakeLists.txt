file(GLOB sources CONFIGURE_DEPENDS *.cpp)
flambeau_part(animate SOURCES ${sources} USES flambeau_format flambeau_sound fmt::fmt)
