find_package(ZLIB REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

file(GLOB sources CONFIGURE_DEPENDS *.cpp checkpoint/*.cpp)
flambeau_part(film SOURCES ${sources} USES flambeau_os flambeau_format gpukit::gpukit PkgConfig::zstd ZLIB::ZLIB)
set_source_files_properties(checkpoint/tile.cpp PROPERTIES COMPILE_OPTIONS -ftree-vectorize)
