pkg_check_modules(uv REQUIRED IMPORTED_TARGET libuv>=1.44)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
flambeau_part(os SOURCES ${sources} USES Threads::Threads fmt::fmt PkgConfig::uv ${CMAKE_DL_LIBS})
