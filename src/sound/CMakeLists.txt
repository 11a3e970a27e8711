# Only its C++ header is used, so no library is linked.
find_path(KISSFFT_INCLUDE_DIR kissfft/kissfft.hh REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
flambeau_part(sound SOURCES ${sources} USES flambeau_os flambeau_format fmt::fmt)
target_include_directories(flambeau_sound SYSTEM PRIVATE ${KISSFFT_INCLUDE_DIR})
