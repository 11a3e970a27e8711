file(GLOB sources CONFIGURE_DEPENDS *.cpp)
flambeau_part(os SOURCES ${sources} USES Threads::Threads fmt::fmt ${CMAKE_DL_LIBS})
