#include "os/children.hpp"

#include <io.h>

#include <cstdlib>
#include <sstream>

#include "flambeau/system.hpp"
#include "os/descriptors.hpp"
#include "os/process.hpp"
#include "os/windows/handles.hpp"

namespace flambeau::os {

std::optional<std::filesystem::path> find_program(const std::string& name) {
  const auto in = [&](const std::filesystem::path& folder) -> std::optional<std::filesystem::path> {
    const std::filesystem::path file = folder / (name + ".exe");
    std::error_code ignored;
    return folder.is_absolute() && is_regular_file(file, ignored) ? std::optional(file) : std::nullopt;
  };
  std::optional found = in(program_path().parent_path());
  const char* const path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "");
  for (std::string folder; !found && std::getline(folders, folder, ';'); found = in(folder)) std::erase(folder, '"');
  return found;
}

void expect_children() {}
void leave_children() {}
void run_out(uv_loop_t& loop) { uv_run(&loop, UV_RUN_DEFAULT); }

int make_channel(std::array<int, 2>& ends) { return uv_pipe(ends.data(), 0, 0); }

int make_side_channel(std::array<int, 2>& ends, std::string& name) {
  constexpr DWORD buffer = 65536;
  name = R"(\\.\pipe\flambeau-)" + random_token();
  HANDLE pipe = CreateNamedPipeA(name.c_str(), PIPE_ACCESS_OUTBOUND | FILE_FLAG_FIRST_PIPE_INSTANCE,
                                 PIPE_REJECT_REMOTE_CLIENTS, 1, buffer, 0, 0, nullptr);
  if (pipe == INVALID_HANDLE_VALUE) return uv_translate_sys_error(static_cast<int>(GetLastError()));
  ends[1] = uv_open_osfhandle(pipe);
  return ends[1] < 0 ? UV_EMFILE : 0;
}

bool send_to(int channel, std::string_view bytes) {
  while (!bytes.empty()) {
    _doserrno = 0;
    const std::int64_t sent = write_some(channel, bytes);
    if (sent < 0 && _doserrno == ERROR_PIPE_LISTENING) {
      Sleep(5);
      continue;
    }
    if (sent <= 0) return false;
    bytes.remove_prefix(sent);
  }
  return true;
}

void end_channel(int channel) {
  if (channel < 0) return;
  // Closing would free the number for another file while a thread may still send to it.
  const int nothing = open_file("NUL", GENERIC_READ, OPEN_EXISTING);
  _dup2(nothing, channel);
  _close(nothing);
}

}  // namespace flambeau::os
