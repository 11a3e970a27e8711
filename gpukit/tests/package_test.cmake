# Installs gpukit from BUILD, builds and runs a copy of the examples against it outside the checkout, and checks that
# the manual shows those examples as they are.
string(RANDOM LENGTH 12 suffix)
set(folder "/tmp/gpukit-package-${suffix}")

function(fail message)
  file(REMOVE_RECURSE "${folder}")
  message(FATAL_ERROR "${message}")
endfunction()

function(run)
  execute_process(COMMAND ${ARGN} RESULT_VARIABLE result OUTPUT_VARIABLE log ERROR_VARIABLE log)
  if(NOT result EQUAL 0)
    fail("${ARGN} ended with ${result}:\n${log}")
  endif()
endfunction()

run("${CMAKE_COMMAND}" --install "${BUILD}" --prefix "${folder}/prefix")
file(COPY "${SOURCE}/examples" DESTINATION "${folder}")

# Two translation units that include every header must link.
file(GLOB_RECURSE headers RELATIVE "${folder}/prefix/include" "${folder}/prefix/include/*.hpp")
list(TRANSFORM headers REPLACE "(.+)" "#include <\\1>\n")
file(WRITE "${folder}/examples/first.cpp" ${headers})
file(WRITE "${folder}/examples/second.cpp" ${headers} "int main() {}\n")
file(APPEND "${folder}/examples/CMakeLists.txt"
  "add_executable(twice first.cpp second.cpp)\ntarget_link_libraries(twice PRIVATE gpukit::gpukit)\n")

run("${CMAKE_COMMAND}" -S "${folder}/examples" -B "${folder}/build" -G "${GENERATOR}"
    "-DCMAKE_PREFIX_PATH=${folder}/prefix" "-DCMAKE_CXX_COMPILER=${COMPILER}" "-DCMAKE_EXE_LINKER_FLAGS=${LINK_FLAGS}")
run("${CMAKE_COMMAND}" --build "${folder}/build" --parallel 2)
foreach(example buffers hints scan textures)
  run("${folder}/build/example_${example}")
endforeach()
if(DEFINED ENV{GPUKIT_NO_SKIPS})
  run("${folder}/build/example_kernel")
endif()

file(READ "${SOURCE}/manual.md" manual)
file(GLOB examples "${SOURCE}/examples/*.cpp")
foreach(example IN LISTS examples)
  file(READ "${example}" text)
  string(FIND "${manual}" "${text}" position)
  if(position EQUAL -1)
    fail("manual.md does not show ${example} as it is")
  endif()
endforeach()
file(REMOVE_RECURSE "${folder}")
