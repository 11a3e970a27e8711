file(GLOB sources CONFIGURE_DEPENDS *.cpp)
flambeau_part(animate SOURCES ${sources} USES flambeau_format fmt::fmt)
