# A project of its own, which builds against an installed gpukit.
cmake_minimum_required(VERSION 3.22)
project(gpukit_examples LANGUAGES CXX)

if(NOT TARGET gpukit::gpukit)
  find_package(gpukit 0.1 REQUIRED)
endif()

foreach(example buffers kernel scan textures)
  add_executable(example_${example} ${example}.cpp)
  target_link_libraries(example_${example} PRIVATE gpukit::gpukit)
endforeach()

add_executable(example_hints hints.cpp)
target_link_libraries(example_hints PRIVATE gpukit::headers)
