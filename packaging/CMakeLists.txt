include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The shared library, from the objects that the program is linked with.
get_property(parts GLOBAL PROPERTY flambeau_parts)
list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
add_library(flambeau_library SHARED ${objects})
add_library(flambeau::flambeau ALIAS flambeau_library)
# A new field changes a structure's layout, so programs are compiled again for each minor release.
set_target_properties(flambeau_library PROPERTIES
  EXPORT_NAME flambeau OUTPUT_NAME flambeau LINKER_LANGUAGE CXX LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_libraries(flambeau_library PRIVATE ${parts} INTERFACE Threads::Threads)
target_link_options(flambeau_library PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map,-Bsymbolic-functions,--no-undefined,--as-needed)
flambeau_shared(flambeau_library)
target_compile_features(flambeau_library INTERFACE cxx_std_20)
target_include_directories(flambeau_library INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/flambeau)
write_basic_package_version_file(flambeauConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS flambeau_library EXPORT flambeauTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/flambeau TYPE INCLUDE)
install(EXPORT flambeauTargets NAMESPACE flambeau:: DESTINATION ${package_folder})
install(FILES flambeauConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/flambeauConfigVersion.cmake
  DESTINATION ${package_folder})

# The program looks in ../lib/flambeau, whatever the system calls its folder of libraries.
install(TARGETS flambeau_cli)
if(TARGET flambeau_mpi)
  install(TARGETS flambeau_mpi DESTINATION lib/flambeau COMPONENT mpi)
endif()
foreach(tool render animate genome convert)
  file(CREATE_LINK ../../../${CMAKE_INSTALL_BINDIR}/flambeau ${CMAKE_CURRENT_BINARY_DIR}/flam3-${tool} SYMBOLIC)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/flam3-${tool} DESTINATION lib/flambeau/flam3)
endforeach()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md TYPE DOC)
install(FILES ../gpukit/README.md ../gpukit/manual.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/gpukit)

add_subdirectory(generate)
add_subdirectory(manual)
include(debian.cmake)
