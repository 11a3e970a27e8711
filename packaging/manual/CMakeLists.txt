find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# The program's own objects with another main, which writes out its options.
add_executable(flambeau_manual completion.cpp main.cpp man_page.cpp
  "$<FILTER:$<TARGET_OBJECTS:flambeau_cli>,EXCLUDE,/main\\.cpp>")
get_target_property(libraries flambeau_cli LINK_LIBRARIES)
target_link_libraries(flambeau_manual PRIVATE ${libraries})
target_include_directories(flambeau_manual PRIVATE ${PROJECT_SOURCE_DIR}/apps/cli)
target_compile_definitions(flambeau_manual PRIVATE FLAMBEAU_VERSION="${PROJECT_VERSION}")
target_compile_options(flambeau_manual PRIVATE -O0)
flambeau_compile_together(flambeau_manual)

add_custom_command(OUTPUT flambeau.1 flambeau.bash flambeau.zsh flambeau.fish
  COMMAND flambeau_manual DEPENDS flambeau_manual)
add_custom_target(manual ALL DEPENDS flambeau.1)

set(made ${CMAKE_CURRENT_BINARY_DIR}/flambeau)
install(FILES ${made}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${made}.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME flambeau)
install(FILES ${made}.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions RENAME _flambeau)
install(FILES ${made}.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
