#include "flambeau/system.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <io.h>

#include <array>
#include <cstdlib>
#include <system_error>

#include "flambeau/error.hpp"
#include "os/windows/handles.hpp"
// clang-format off
#include <shellapi.h>
// clang-format on

namespace flambeau::os {

void prepare_console() {
  for (std::FILE* const stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  SetConsoleOutputCP(CP_UTF8);
  HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  if (DWORD mode = 0; GetConsoleMode(console, &mode) != 0)
    SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool was_double_clicked() {
  std::array<DWORD, 2> sharers{};
  return terminal_columns(stdout) && GetConsoleProcessList(sharers.data(), sharers.size()) == 1;
}

std::optional<int> terminal_columns(std::FILE* stream) {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (GetConsoleScreenBufferInfo(handle_of(_fileno(stream)), &screen) == 0) return std::nullopt;
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

std::string_view unfit_for_names() { return R"(/\<>:"|?*)"; }

std::filesystem::path home_folder() {
  const char* const home = std::getenv("USERPROFILE");
  return home != nullptr ? home : "";
}

void in_forked_child(void (* /*action*/)()) {}

std::tm local_time() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_s(&local, &now);
  return local;
}

void claim_port(std::uintptr_t socket) {
  const BOOL yes = TRUE;
  setsockopt(socket, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, reinterpret_cast<const char*>(&yes), sizeof yes);
}

// Only the user and administrators can read the browser's command line.
void open_browser(const std::string& address) {
  ShellExecuteA(nullptr, "open", address.c_str(), nullptr, nullptr, SW_SHOWNORMAL);
}

// Not from the current folder, which may hold anybody's downloads.
SharedLibrary::SharedLibrary(const std::filesystem::path& path, Symbols /*symbols*/)
    : handle_(LoadLibraryExW(path.c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)) {
  if (handle_ != nullptr) return;
  const std::string reason = std::system_category().message(static_cast<int>(GetLastError()));
  throw Error(fmt::format("{}: {}", path.string(), reason));
}

void* SharedLibrary::address_of(const char* name) const {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), name));
}

}  // namespace flambeau::os
