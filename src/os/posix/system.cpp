#include "flambeau/system.hpp"

#include <dlfcn.h>
#include <pthread.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdlib>

#include "flambeau/error.hpp"

namespace flambeau::os {

void prepare_console() {}

bool was_double_clicked() { return false; }

std::string_view unfit_for_names() { return "/"; }

std::optional<int> terminal_columns(std::FILE* stream) {
  if (isatty(fileno(stream)) == 0) return std::nullopt;
  winsize size{};
  return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::filesystem::path home_folder() {
  const char* const home = std::getenv("HOME");
  return home != nullptr ? home : "";
}

void in_forked_child(void (*action)()) { pthread_atfork(nullptr, nullptr, action); }

std::tm local_time() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  return local;
}

void claim_port(std::uintptr_t socket) {
  const int yes = 1;
  setsockopt(static_cast<int>(socket), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
}

SharedLibrary::SharedLibrary(const std::filesystem::path& path, Symbols symbols)
    : handle_(dlopen(path.c_str(), symbols == Symbols::own ? RTLD_LAZY | RTLD_LOCAL : RTLD_NOW | RTLD_GLOBAL)) {
  if (handle_ == nullptr) throw Error(dlerror());
}

void* SharedLibrary::address_of(const char* name) const { return dlsym(handle_, name); }

}  // namespace flambeau::os
