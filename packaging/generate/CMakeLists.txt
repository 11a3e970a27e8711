# The files that are kept in the tree and follow from the declarations in flame.hpp.
add_executable(flambeau_generate main.cpp python_records.cpp settings_page.cpp)
target_link_libraries(flambeau_generate PRIVATE flambeau_format flambeau_os)
target_compile_options(flambeau_generate PRIVATE -O0)
flambeau_compile_together(flambeau_generate)

add_custom_target(generated COMMAND flambeau_generate ${PROJECT_SOURCE_DIR})
if(FLAMBEAU_BUILD_TESTS)
  add_test(NAME generated COMMAND flambeau_generate ${PROJECT_SOURCE_DIR} --check)
else()
  set_target_properties(flambeau_generate PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
