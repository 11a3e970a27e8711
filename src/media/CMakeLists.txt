find_package(ZLIB REQUIRED)
find_package(JPEG REQUIRED)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET libisal)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
flambeau_part(media SOURCES ${sources}
  USES flambeau_os flambeau_format flambeau_sound
       PkgConfig::isal ZLIB::ZLIB JPEG::JPEG OpenEXR::OpenEXRCore Imath::ImathConfig)

# Made once, here, so that every picture carries the same bytes.
if(CMAKE_CROSSCOMPILING)
  find_path(FLAMBEAU_SRGB_FOLDER srgb_profile.inc PATHS ${PROJECT_SOURCE_DIR}/build/src/media NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  target_include_directories(flambeau_media PRIVATE ${FLAMBEAU_SRGB_FOLDER})
  return()
endif()
pkg_check_modules(lcms REQUIRED IMPORTED_TARGET lcms2)
add_executable(flambeau_srgb_profile srgb_profile/main.cpp)
target_link_libraries(flambeau_srgb_profile PRIVATE PkgConfig::lcms)
add_custom_command(OUTPUT srgb_profile.inc COMMAND flambeau_srgb_profile srgb_profile.inc DEPENDS flambeau_srgb_profile)
add_custom_target(srgb_profile DEPENDS srgb_profile.inc)
add_dependencies(flambeau_media srgb_profile)
target_include_directories(flambeau_media PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
