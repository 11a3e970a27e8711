file(GLOB sources CONFIGURE_DEPENDS *.cpp)
flambeau_part(flame SOURCES ${sources} USES flambeau_formula fmt::fmt)
