#include "os/process.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <sstream>
#include <utility>

#include "flambeau/error.hpp"

namespace flambeau::os {

std::optional<std::filesystem::path> find_program(const std::string& name) {
  const char* const path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "/usr/local/bin:/usr/bin:/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    std::filesystem::path file = std::filesystem::path(folder.empty() ? "." : folder) / name;
    if (std::error_code ignored; is_regular_file(file, ignored) && access(file.c_str(), X_OK) == 0) return file;
  }
  return std::nullopt;
}

Process::Process(const std::filesystem::path& program, std::vector<std::string> arguments)
    : printed_(std::tmpfile(), &std::fclose) {
  const auto refusal = [&](int number) {
    return Error(fmt::format("cannot start {}: {}", program.string(), std::generic_category().message(number)));
  };
  // A socket, because writing to a pipe that nobody reads would raise SIGPIPE.
  std::array<int, 2> ends{};
  if (!printed_ || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) throw refusal(errno);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, ends[0], STDIN_FILENO);
  for (const int output : {STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_adddup2(&files, fileno(printed_.get()), output);
  }
  arguments.insert(arguments.begin(), program.string());
  std::vector<char*> words(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) words[i] = arguments[i].data();
  const int failure = posix_spawn(&id_, program.c_str(), &files, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  close(ends[0]);
  input_ = ends[1];
  if (failure != 0) {
    close(input_);
    throw refusal(failure);
  }
}

Process::~Process() {
  kill();
  if (id_ != 0) waitpid(id_, nullptr, 0);
  close(input_);
}

bool Process::send(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t sent = ::send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) bytes.remove_prefix(sent);
  }
  return true;
}

void Process::kill() const {
  if (id_ != 0) ::kill(id_, SIGKILL);
  shutdown(input_, SHUT_RDWR);
}

std::string Process::wait() {
  shutdown(input_, SHUT_RDWR);
  int status = 0;
  while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
  }
  id_ = 0;
  constexpr std::size_t longest_message = 400;
  const std::string all = printed();
  if (WIFSIGNALED(status)) return fmt::format("killed by signal {}", WTERMSIG(status));
  if (status == 0 && all.empty()) return "";
  const std::string message = all.substr(0, std::min(all.find('\n'), longest_message));
  return message.empty() ? fmt::format("exit status {}", WEXITSTATUS(status)) : message;
}

std::string Process::printed() const {
  if (std::fseek(printed_.get(), 0, SEEK_END) != 0) return "";
  std::string all(std::max(std::ftell(printed_.get()), 0L), '\0');
  all.resize(std::max<ssize_t>(pread(fileno(printed_.get()), all.data(), all.size(), 0), 0));
  return all;
}

}  // namespace flambeau::os
