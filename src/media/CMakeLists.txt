find_package(ZLIB REQUIRED)
find_package(JPEG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
flambeau_part(media SOURCES ${sources}
  USES flambeau_os flambeau_format ZLIB::ZLIB JPEG::JPEG OpenEXR::OpenEXRCore Imath::ImathConfig)
