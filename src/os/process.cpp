#include "os/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/socket.h>
#include <unistd.h>
#include <uv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <sstream>
#include <utility>

#include "flambeau/error.hpp"

namespace flambeau::os {

/// libuv takes SIGCHLD for as long as it has children. This gives it back to the program that uses the library.
class BorrowedSignal {
 public:
  BorrowedSignal() {
    const std::lock_guard lock(mutex_);
    if (borrowers_++ == 0) sigaction(SIGCHLD, nullptr, &owner_);
  }
  BorrowedSignal(const BorrowedSignal&) = delete;
  BorrowedSignal& operator=(const BorrowedSignal&) = delete;
  ~BorrowedSignal() {
    const std::lock_guard lock(mutex_);
    if (--borrowers_ > 0) return;
    sigaction(SIGCHLD, &owner_, nullptr);
    // One of its own children may have ended meanwhile.
    std::raise(SIGCHLD);
  }

 private:
  static inline std::mutex mutex_;
  static inline int borrowers_ = 0;
  static inline struct sigaction owner_ {};
};

namespace {

/// libuv aborts if it is dealt the descriptor of a standard stream. A closed output still cannot be written afterwards.
void fill_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

bool send_to(int socket, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = ::send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) bytes.remove_prefix(sent);
  }
  return true;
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

struct Process::State {
  BorrowedSignal signal;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> printed{std::tmpfile(), &std::fclose};
  /// The child's end and ours. Sockets, because writing to a pipe that nobody reads would raise SIGPIPE.
  std::array<int, 2> input{-1, -1}, side_input{-1, -1};
  uv_loop_t loop{};
  uv_process_t child{};
  std::int64_t status = 0;
  int killed_by = 0;

  uv_handle_t* handle() { return reinterpret_cast<uv_handle_t*>(&child); }

  void wait() {
    // Whoever started this program may have left the signal blocked.
    sigset_t child_ended, before;
    sigemptyset(&child_ended);
    sigaddset(&child_ended, SIGCHLD);
    pthread_sigmask(SIG_UNBLOCK, &child_ended, &before);
    uv_run(&loop, UV_RUN_DEFAULT);
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
  }

  ~State() {
    for (const int end : input) close(end);
    for (const int end : side_input) close(end);
    if (child.loop == nullptr) return;
    uv_close(handle(), nullptr);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
  }
};

Process::Process(const std::filesystem::path& program, std::vector<std::string> arguments, Streams streams) {
  const auto check = [&](int status) {
    if (status != 0) throw Error(fmt::format("cannot start {}: {}", program.string(), uv_strerror(status)));
  };
  fill_closed_streams();
  state_ = std::make_unique<State>();
  State& state = *state_;
  check(state.printed ? uv_socketpair(SOCK_STREAM, 0, state.input.data(), 0, 0) : uv_translate_sys_error(errno));
  if (streams.has_side_input) check(uv_socketpair(SOCK_STREAM, 0, state.side_input.data(), 0, 0));

  arguments.insert(arguments.begin(), program.string());
  std::vector<char*> words(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) words[i] = arguments[i].data();
  const auto given = [](int descriptor) { return uv_stdio_container_t{UV_INHERIT_FD, {.fd = descriptor}}; };
  std::FILE* const output = streams.output != nullptr ? streams.output : state.printed.get();
  std::vector ends{given(state.input[0]), given(fileno(output)), given(fileno(state.printed.get()))};
  if (streams.has_side_input) ends.push_back(given(state.side_input[0]));
  uv_process_options_t options{};
  options.file = words.front();
  options.args = words.data();
  options.stdio = ends.data();
  options.stdio_count = static_cast<int>(ends.size());
  // libuv makes a child heed every signal, so that otherwise a hang-up would end it even under nohup.
  options.flags = UV_PROCESS_DETACHED;
  options.exit_cb = [](uv_process_t* child, std::int64_t status, int signal) {
    State& ended = *static_cast<State*>(child->data);
    ended.status = status;
    ended.killed_by = signal;
  };
  state.child.data = &state;
  check(uv_loop_init(&state.loop));
  check(uv_spawn(&state.loop, &state.child, &options));
  close(std::exchange(state.input[0], -1));
  close(std::exchange(state.side_input[0], -1));
}

Process::~Process() {
  kill();
  state_->wait();
}

bool Process::send(std::string_view bytes) const { return send_to(state_->input[1], bytes); }

bool Process::send_aside(std::string_view bytes) const { return send_to(state_->side_input[1], bytes); }

void Process::end_side_input() const { shutdown(state_->side_input[1], SHUT_RDWR); }

void Process::kill() const {
  if (uv_is_active(state_->handle()) != 0) uv_process_kill(&state_->child, SIGKILL);
  shutdown(state_->input[1], SHUT_RDWR);
  end_side_input();
}

std::string Process::wait() {
  shutdown(state_->input[1], SHUT_RDWR);
  state_->wait();
  if (state_->killed_by != 0) return fmt::format("killed by signal {}", state_->killed_by);
  constexpr std::size_t longest_message = 400;
  const std::string all = printed();
  if (state_->status == 0 && all.empty()) return "";
  const std::string message = all.substr(0, std::min(all.find('\n'), longest_message));
  return message.empty() ? fmt::format("exit status {}", state_->status) : message;
}

bool Process::has_succeeded() const { return state_->killed_by == 0 && state_->status == 0; }

bool Process::ends_within(std::chrono::milliseconds limit) {
  shutdown(state_->input[1], SHUT_RDWR);
  uv_timer_t timer{};
  auto* const handle = reinterpret_cast<uv_handle_t*>(&timer);
  uv_timer_init(&state_->loop, &timer);
  timer.data = this;
  uv_update_time(&state_->loop);
  uv_timer_start(
      &timer, [](uv_timer_t* due) { static_cast<Process*>(due->data)->kill(); }, limit.count(), 0);
  uv_unref(handle);
  state_->wait();
  const bool is_early = uv_is_active(handle) != 0;
  uv_close(handle, nullptr);
  state_->wait();
  return is_early;
}

std::string Process::printed() const {
  std::FILE* const file = state_->printed.get();
  if (std::fseek(file, 0, SEEK_END) != 0) return "";
  std::string all(std::max(std::ftell(file), 0L), '\0');
  all.resize(std::max<ssize_t>(pread(fileno(file), all.data(), all.size(), 0), 0));
  return all;
}

}  // namespace flambeau::os
