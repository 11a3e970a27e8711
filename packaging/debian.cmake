# Two packages, so that only those who want --mpi need an MPI library.
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_VENDOR Flambeau)
set(CPACK_PACKAGE_CONTACT Flambeau CACHE STRING "The Maintainer field of the Debian packages")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

set(CPACK_COMPONENTS_ALL main)
set(CPACK_DEBIAN_MAIN_PACKAGE_NAME flambeau)
set(CPACK_DEBIAN_MAIN_DESCRIPTION "The flambeau command, and the C++ library with its headers.")
# These are loaded or run on first use, so they are not found among the linked libraries.
set(CPACK_DEBIAN_MAIN_PACKAGE_DEPENDS "libfreetype6, libfontconfig1")
set(CPACK_DEBIAN_MAIN_PACKAGE_RECOMMENDS "flam3-palette, fonts-dejavu-core, libheif1, librsvg2-bin")
set(CPACK_DEBIAN_MAIN_PACKAGE_SUGGESTS "ffmpeg, ocl-icd-libopencl1")
get_target_property(soversion flambeau_library SOVERSION)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/shlibs "libflambeau ${soversion} flambeau (>= ${PROJECT_VERSION})\n")
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/triggers "activate-noawait ldconfig\n")
set(CPACK_DEBIAN_MAIN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_BINARY_DIR}/shlibs ${CMAKE_CURRENT_BINARY_DIR}/triggers)

if(TARGET flambeau_mpi)
  list(APPEND CPACK_COMPONENTS_ALL mpi)
  string(APPEND CPACK_DEBIAN_MAIN_PACKAGE_SUGGESTS ", flambeau-mpi")
  set(CPACK_DEBIAN_MPI_DESCRIPTION "The module with which flambeau shares a render among MPI ranks.")
  set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "flambeau (= ${PROJECT_VERSION})")
  set(CPACK_DEBIAN_MPI_PACKAGE_RECOMMENDS mpi-default-bin)
endif()

include(CPack)
