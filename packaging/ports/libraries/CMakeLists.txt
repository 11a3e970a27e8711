# Builds static libraries from SOURCES into the port's folder, where Flambeau's own build then finds them.
cmake_minimum_required(VERSION 3.22)
project(libraries LANGUAGES C CXX)
include(ExternalProject)

set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${port}/lib)
add_compile_options(-w)
include_directories(${port}/include)

function(describe package version libraries)
  file(CONFIGURE OUTPUT ${port}/lib/pkgconfig/${package}.pc CONTENT
    "Name: ${package}\nDescription:\nVersion: ${version}\nCflags: -I${port}/include ${ARGN}\nLibs: -L${port}/lib ${libraries}\n")
endfunction()

# One that needs no configuring. Its patterns are relative to its folder.
function(plain name folder package)
  cmake_parse_arguments(PARSE_ARGV 3 own "" "" "SOURCES;HEADERS")
  list(TRANSFORM own_SOURCES PREPEND ${SOURCES}/${folder}/)
  list(TRANSFORM own_HEADERS PREPEND ${SOURCES}/${folder}/)
  file(GLOB sources ${own_SOURCES})
  file(COPY ${own_HEADERS} DESTINATION ${port}/include)
  add_library(${name} STATIC ${sources})
  describe(${package} 1 -l${name})
endfunction()

function(with_cmake folder)
  cmake_parse_arguments(PARSE_ARGV 1 own "" "" "OPTIONS")
  list(TRANSFORM own_OPTIONS PREPEND -D)
  ExternalProject_Add(${folder} SOURCE_DIR ${SOURCES}/${folder} LOG_CONFIGURE ON LOG_BUILD ON LOG_INSTALL ON
    LOG_OUTPUT_ON_FAILURE ON ${own_UNPARSED_ARGUMENTS}
    CMAKE_ARGS --toolchain ${CMAKE_TOOLCHAIN_FILE} -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX=${port}
               -DCMAKE_INSTALL_LIBDIR:PATH=lib -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF ${own_OPTIONS})
endfunction()

plain(z zlib zlib SOURCES [a-fh-z]*.c HEADERS zlib.h zconf.h)
plain(deflate libdeflate libdeflate SOURCES lib/*.c lib/*/*.c HEADERS libdeflate.h)
# It names them by a feature that Clang no longer has.
target_compile_definitions(deflate PRIVATE
  LIBDEFLATE_ASSEMBLER_DOES_NOT_SUPPORT_AVX512VNNI LIBDEFLATE_ASSEMBLER_DOES_NOT_SUPPORT_VPCLMULQDQ)
plain(lcms2 lcms2 lcms2 SOURCES src/*.c HEADERS include/lcms2.h)
target_include_directories(lcms2 PRIVATE ${SOURCES}/lcms2/include)
plain(zstd libzstd libzstd SOURCES lib/common/*.c lib/compress/*.c lib/decompress/*.c HEADERS lib/zstd.h lib/zstd_errors.h)
target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM)
plain(hwy highway libhwy SOURCES hwy/abort.cc hwy/aligned_allocator.cc hwy/per_target.cc hwy/targets.cc HEADERS hwy)
configure_file(${SOURCES}/libpng1.6/scripts/pnglibconf.h.prebuilt ${port}/include/pnglibconf.h COPYONLY)
plain(png libpng1.6 libpng SOURCES png.c png[egmprsw]*.c pngtrans.c HEADERS png.h pngconf.h)
target_compile_definitions(png PRIVATE PNG_ARM_NEON_OPT=0)

file(COPY ${SOURCES}/cpp-httplib/httplib.h DESTINATION ${port}/include)
if(WIN32)
  describe(cpp-httplib 1 -lws2_32)
else()
  describe(cpp-httplib 1 "")
endif()

with_cmake(asmjit OPTIONS ASMJIT_STATIC=ON ASMJIT_NO_COMPILER=ON ASMJIT_NO_BUILDER=ON ASMJIT_NO_LOGGING=ON)
with_cmake(googletest)
with_cmake(fmtlib OPTIONS FMT_DOC=OFF FMT_TEST=OFF)
with_cmake(imath)
with_cmake(libjpeg-turbo OPTIONS ENABLE_SHARED=OFF WITH_TURBOJPEG=OFF)
with_cmake(libuv1 OPTIONS LIBUV_BUILD_SHARED=OFF)
if(WIN32)
  describe(libuv 1.50 "-luv -lpsapi -liphlpapi -luserenv -lws2_32 -ldbghelp -lole32")
else()
  describe(libuv 1.50 -luv)
endif()

# Only its core, which is a tenth of it.
with_cmake(openexr DEPENDS imath deflate
  BUILD_COMMAND ${CMAKE_COMMAND} --build . --target OpenEXRCore
  INSTALL_COMMAND ${CMAKE_COMMAND} --install src/lib/OpenEXRCore
  COMMAND ${CMAKE_COMMAND} -E copy cmake/IlmThreadConfig.h cmake/OpenEXRConfig.h ${port}/include/OpenEXR/
  OPTIONS OPENEXR_BUILD_TOOLS=OFF OPENEXR_BUILD_EXAMPLES=OFF)
file(COPY OpenEXRConfig.cmake OpenEXRConfigVersion.cmake DESTINATION ${port}/lib/cmake/OpenEXR)

set(isal_system $<IF:$<BOOL:${WIN32}>,arch=mingw,arch=$<$<STREQUAL:${CMAKE_SYSTEM_PROCESSOR},aarch64>:aarch64>>)
ExternalProject_Add(isal URL ${SOURCES}/libisal BUILD_IN_SOURCE ON CONFIGURE_COMMAND "" LOG_BUILD ON
  LOG_OUTPUT_ON_FAILURE ON
  BUILD_COMMAND make -f Makefile.unx lib "units=crc igzip" host_cpu=${CMAKE_SYSTEM_PROCESSOR} ${isal_system}
                "CC=${CMAKE_C_COMPILER} -fPIC" AR=${CMAKE_AR} STRIP_gcc=true DEBUG=
  INSTALL_COMMAND ${CMAKE_COMMAND} -E copy bin/isa-l.a ${port}/lib/libisal.a)
file(COPY ${SOURCES}/libisal/include/ DESTINATION ${port}/include/isa-l)
describe(libisal 1 -lisal)

# Text is drawn by the system's FreeType, which Windows lacks.
if(WIN32)
  set(left_out BROTLI BZIP2 HARFBUZZ PNG ZLIB)
  list(TRANSFORM left_out REPLACE ".+" "FT_DISABLE_\\0=ON")
  with_cmake(freetype OPTIONS BUILD_SHARED_LIBS=ON ${left_out})
else()
  file(COPY ${SOURCES}/freetype/include/ /usr/include/fontconfig DESTINATION ${port}/include)
  describe(freetype2 1 "")
  describe(fontconfig 1 "")
endif()

# Libraries that are only headers are the host's.
foreach(name CL CLI kissfft nlohmann tiny_obj_loader.h)
  file(COPY /usr/include/${name} DESTINATION ${port}/include FOLLOW_SYMLINK_CHAIN)
endforeach()
foreach(package CLI11 nlohmann_json)
  file(CONFIGURE OUTPUT ${port}/lib/cmake/${package}/${package}Config.cmake CONTENT [[
if(NOT TARGET @package@::@package@)
  add_library(@package@::@package@ INTERFACE IMPORTED)
  target_include_directories(@package@::@package@ INTERFACE @port@/include)
endif()
]] @ONLY)
endforeach()
