#include "console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <new>

#include "command.hpp"

namespace flambeau::cli {

void print(std::string_view text) {
  std::string shown;
  if (isatty(STDOUT_FILENO) != 0) {
    text = shown = replace_controls(text, [](std::uint32_t code) {
      if (code == '\n' || code == '\t') return std::string(1, static_cast<char>(code));
      return code == '\r' ? std::string() : fmt::format("&#{};", code);
    });
  }
  std::fwrite(text.data(), 1, text.size(), stdout);
}

void report(std::string_view message) { std::fprintf(stderr, "flambeau: %s\n", printable(message).c_str()); }

std::string describe(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory" : error.what();
}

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
