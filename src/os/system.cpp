#include "flambeau/system.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <pthread.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>
#include <uv.h>

#include <array>
#include <cstdlib>

#include "flambeau/error.hpp"

namespace flambeau::os {
namespace {

/// By the rules of XDG.
std::filesystem::path user_folder(const char* variable, const char* under_home) {
  if (const char* base = std::getenv(variable); base && *base) return std::filesystem::path(base) / "flambeau";
  if (const char* home = std::getenv("HOME"); home && *home)
    return std::filesystem::path(home) / under_home / "flambeau";
  return {};
}

}  // namespace

std::optional<int> terminal_columns(std::FILE* stream) {
  if (isatty(fileno(stream)) == 0) return std::nullopt;
  winsize size{};
  return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

void set_environment(const char* name, const char* value) { uv_os_setenv(name, value); }

std::filesystem::path program_path() {
  std::array<char, 4096> path{};
  std::size_t size = path.size();
  if (uv_exepath(path.data(), &size) != 0) throw Error("the system does not say where this program is");
  return path.data();
}

std::filesystem::path cache_folder() {
  const char* const chosen = std::getenv("FLAMBEAU_CACHE");
  return chosen != nullptr ? chosen : user_folder("XDG_CACHE_HOME", ".cache");
}

std::filesystem::path state_folder() { return user_folder("XDG_STATE_HOME", ".local/state"); }

std::int64_t process_id() { return uv_os_getpid(); }

void in_forked_child(void (*action)()) { pthread_atfork(nullptr, nullptr, action); }

std::tm local_time() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  return local;
}

std::string random_token() {
  std::array<std::uint64_t, 2> bits{};
  if (uv_random(nullptr, nullptr, bits.data(), sizeof bits, 0, nullptr) != 0)
    throw Error("the system gives no random numbers for a token");
  return fmt::format("{:016x}{:016x}", bits[0], bits[1]);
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
