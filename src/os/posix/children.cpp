#include "os/children.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <sstream>

#include "os/process.hpp"

namespace flambeau::os {
namespace {

/// libuv takes SIGCHLD for as long as it has children. It is then given back to the program that uses the library.
struct {
  std::mutex mutex;
  int borrowers = 0;
  struct sigaction owner {};
} child_signal;

/// libuv aborts if it is dealt the descriptor of a standard stream. A closed output still cannot be written afterwards.
void fill_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

}  // namespace

std::optional<std::filesystem::path> find_program(const std::string& name) {
  const char* const path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "/usr/local/bin:/usr/bin:/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    std::filesystem::path file = std::filesystem::path(folder.empty() ? "." : folder) / name;
    if (std::error_code ignored; is_regular_file(file, ignored) && access(file.c_str(), X_OK) == 0) return file;
  }
  return std::nullopt;
}

void expect_children() {
  fill_closed_streams();
  const std::lock_guard lock(child_signal.mutex);
  if (child_signal.borrowers++ == 0) sigaction(SIGCHLD, nullptr, &child_signal.owner);
}

void leave_children() {
  const std::lock_guard lock(child_signal.mutex);
  if (--child_signal.borrowers > 0) return;
  sigaction(SIGCHLD, &child_signal.owner, nullptr);
  // One of its own children may have ended meanwhile.
  std::raise(SIGCHLD);
}

void run_out(uv_loop_t& loop) {
  // Whoever started this program may have left the signal blocked.
  sigset_t child_ended, before;
  sigemptyset(&child_ended);
  sigaddset(&child_ended, SIGCHLD);
  pthread_sigmask(SIG_UNBLOCK, &child_ended, &before);
  uv_run(&loop, UV_RUN_DEFAULT);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

// Sockets, because writing to a pipe that nobody reads would raise SIGPIPE.
int make_channel(std::array<int, 2>& ends) { return uv_socketpair(SOCK_STREAM, 0, ends.data(), 0, 0); }

int make_side_channel(std::array<int, 2>& ends, std::string& /*name*/) { return make_channel(ends); }

bool send_to(int channel, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = ::send(channel, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) bytes.remove_prefix(sent);
  }
  return true;
}

void end_channel(int channel) { shutdown(channel, SHUT_RDWR); }

}  // namespace flambeau::os
