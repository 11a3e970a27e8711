# OpenEXR's own would ask for the libraries that are not built.
cmake_path(SET prefix NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../..)
file(GLOB core ${prefix}lib/libOpenEXRCore*.a)
add_library(OpenEXR::OpenEXRCore INTERFACE IMPORTED)
target_include_directories(OpenEXR::OpenEXRCore INTERFACE ${prefix}include/OpenEXR)
target_link_libraries(OpenEXR::OpenEXRCore INTERFACE ${core} ${prefix}lib/libdeflate.a Imath::Imath)
