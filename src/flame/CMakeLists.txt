file(GLOB sources CONFIGURE_DEPENDS *.cpp)
flambeau_part(flame SOURCES ${sources} USES fmt::fmt)
