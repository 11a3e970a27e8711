find_package(ZLIB REQUIRED)
flambeau_part(image SOURCES destination.cpp output.cpp output_file.cpp png.cpp png_filter.cpp save.cpp
  USES flambeau_base ZLIB::ZLIB)
