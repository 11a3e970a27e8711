# nvcc is run by hand, because enabling CMake's CUDA language would slow every configure step of a parent project.
find_package(CUDAToolkit 12.8 QUIET)
set(GPUKIT_NVCC_ARCHITECTURE sm_90 CACHE STRING "The GPU that nvcc builds gpukit's tests and benchmark for")

# Adds a .cu file to a target if nvcc was found. Further arguments are nvcc's.
function(gpukit_add_nvcc_source target source)
  if(NOT CUDAToolkit_NVCC_EXECUTABLE OR NOT CUDAToolkit_FOUND)
    message(STATUS "gpukit: ${source} is left out, since it needs nvcc 12.8 or later")
    return()
  endif()
  set(object "${CMAKE_CURRENT_BINARY_DIR}/${source}.o")
  set(folders "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
  add_custom_command(
    OUTPUT "${object}"
    COMMAND "${CUDAToolkit_NVCC_EXECUTABLE}" -std=c++20 "-arch=${GPUKIT_NVCC_ARCHITECTURE}" -Xcompiler=-fPIC
            "$<$<BOOL:${GPUKIT_WERROR}>:-Werror=all-warnings>" "-I$<JOIN:$<FILTER:${folders},EXCLUDE,^/usr/include$>,;-I>"
            ${ARGN} -MD -MF "${object}.d" -c "${CMAKE_CURRENT_SOURCE_DIR}/${source}" -o "${object}"
    DEPENDS "${source}"
    DEPFILE "${object}.d"
    COMMAND_EXPAND_LISTS VERBATIM)
  target_sources(${target} PRIVATE "${object}")
  target_link_libraries(${target} PRIVATE CUDA::cudart_static)
endfunction()
