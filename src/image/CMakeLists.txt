find_package(ZLIB REQUIRED)
find_package(JPEG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
flambeau_part(image SOURCES ${sources}
  USES flambeau_base flambeau_format ZLIB::ZLIB JPEG::JPEG OpenEXR::OpenEXRCore Imath::ImathConfig)
