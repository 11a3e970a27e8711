#include "console.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <new>

#include "command.hpp"

namespace flambeau::cli {

void print(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void report(std::string_view message) { std::fprintf(stderr, "flambeau: %s\n", printable(message).c_str()); }

std::string describe(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory" : error.what();
}

std::string printable(std::string_view text) {
  std::string plain(text);
  std::replace_if(
      plain.begin(), plain.end(), [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  return plain;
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
