#include "flambeau/system.hpp"

#include <fmt/format.h>
#include <uv.h>

#include <array>
#include <cstdlib>

#include "flambeau/error.hpp"
#include "os/descriptors.hpp"
#include "os/destination.hpp"
#include "os/input_file.hpp"

namespace flambeau::os {
namespace {

/// An XDG variable, or else the system's usual place.
std::filesystem::path user_folder(const char* variable, [[maybe_unused]] const char* on_unix,
                                  [[maybe_unused]] const char* on_windows) {
  if (const char* base = std::getenv(variable); base && *base) return std::filesystem::path(base) / "flambeau";
#ifdef _WIN32
  if (const char* base = std::getenv("LOCALAPPDATA"); base && *base)
    return std::filesystem::path(base) / "Flambeau" / on_windows;
#else
  if (!home_folder().empty()) return home_folder() / on_unix / "flambeau";
#endif
  return {};
}

}  // namespace

std::string contents_of(const std::filesystem::path& file) {
  const InputFile input(file);
  std::string bytes(input.size(), '\0');
  if (!input.read_at(0, bytes)) input.refuse("it is cut short");
  return bytes;
}

void rename_folder(const std::filesystem::path& from, const std::filesystem::path& to) {
  if (!rename_over(from, to)) refuse_to_write(to);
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
  return chosen != nullptr ? chosen : user_folder("XDG_CACHE_HOME", ".cache", "cache");
}

std::filesystem::path state_folder() { return user_folder("XDG_STATE_HOME", ".local/state", "state"); }

std::int64_t process_id() { return uv_os_getpid(); }

std::string random_token() {
  std::array<std::uint64_t, 2> bits{};
  if (uv_random(nullptr, nullptr, bits.data(), sizeof bits, 0, nullptr) != 0)
    throw Error("the system gives no random numbers for a token");
  return fmt::format("{:016x}{:016x}", bits[0], bits[1]);
}

}  // namespace flambeau::os
