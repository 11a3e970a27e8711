#include "console.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>

#include "command.hpp"
#include "flambeau/system.hpp"

namespace flambeau::cli {

void print(std::string_view text) {
  std::string shown;
  if (os::terminal_columns(stdout)) {
    text = shown = replace_controls(text, [](std::uint32_t code) {
      if (code == '\n' || code == '\t') return std::string(1, static_cast<char>(code));
      return code == '\r' ? std::string() : fmt::format("&#{};", code);
    });
  }
  std::fwrite(text.data(), 1, text.size(), stdout);
}

void report(std::string_view message) { std::fprintf(stderr, "flambeau: %s\n", printable(message).c_str()); }

int leave(int status) {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    report("cannot write to standard output");
    std::clearerr(stdout);
    status = exit_failure;
  }
#ifdef FLAMBEAU_FULL_TEARDOWN
  return status;
#else
  std::_Exit(status);
#endif
}

}  // namespace flambeau::cli
