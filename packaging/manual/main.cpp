// Writes the manual page and the shells' completions into the current folder.

#include <cstdio>
#include <exception>

#include "flambeau/output.hpp"
#include "manual.hpp"

int main() try {
  using namespace flambeau::cli;
  const std::vector<Command> commands = all_commands();
  const auto write = [](const char* name, std::string_view text) { flambeau::write_file(name, {&text, 1}); };
  write("flambeau.1", man_page(commands));
  write("flambeau.bash", bash_completion(commands));
  write("flambeau.zsh", zsh_completion(commands));
  write("flambeau.fish", fish_completion(commands));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
