find_package(ZLIB REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

flambeau_part(checkpoint
  SOURCES bytes.cpp changes.cpp header.cpp lock.cpp reader.cpp stored_file.cpp strip.cpp tile.cpp writer.cpp
  USES flambeau_base flambeau_format flambeau_image gpukit::gpukit PkgConfig::zstd ZLIB::ZLIB)
set_source_files_properties(tile.cpp PROPERTIES COMPILE_OPTIONS -ftree-vectorize)
