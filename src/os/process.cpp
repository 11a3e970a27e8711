#include "os/process.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

#include "flambeau/error.hpp"
#include "os/children.hpp"
#include "os/descriptors.hpp"

namespace flambeau::os {
namespace {

void close_end(int& end) {
  if (end >= 0) close(std::exchange(end, -1));
}

}  // namespace

struct Process::State {
  TemporaryFile printed{nullptr, nullptr};
  std::array<int, 2> input{-1, -1}, side_input{-1, -1};
  uv_loop_t loop{};
  uv_process_t child{};
  std::int64_t status = 0;
  int killed_by = 0;

  uv_handle_t* handle() { return reinterpret_cast<uv_handle_t*>(&child); }

  void wait() { run_out(loop); }

  State() { expect_children(); }
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    for (int& end : input) close_end(end);
    for (int& end : side_input) close_end(end);
    if (child.loop != nullptr) {
      uv_close(handle(), nullptr);
      uv_run(&loop, UV_RUN_DEFAULT);
      uv_loop_close(&loop);
    }
    leave_children();
  }
};

Process::Process(const std::filesystem::path& program, std::vector<std::string> arguments, const Streams& streams) {
  const auto check = [&](int status) {
    if (status != 0) throw Error(fmt::format("cannot start {}: {}", program.string(), uv_strerror(status)));
  };
  state_ = std::make_unique<State>();
  State& state = *state_;
  state.printed = temporary_file();
  if (!state.printed)
    throw Error(fmt::format("cannot start {}: {}", program.string(), std::generic_category().message(errno)));
  check(make_channel(state.input));
  if (!streams.side_input.empty()) {
    std::string name = streams.side_input;
    check(make_side_channel(state.side_input, name));
    std::ranges::replace(arguments, streams.side_input, name);
  }

  arguments.insert(arguments.begin(), program.string());
  std::vector<char*> words(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) words[i] = arguments[i].data();
  const auto given = [](int descriptor) { return uv_stdio_container_t{UV_INHERIT_FD, {.fd = descriptor}}; };
  std::FILE* const output = streams.output != nullptr ? streams.output : state.printed.get();
  std::vector ends{given(state.input[0]), given(fileno(output)), given(fileno(state.printed.get()))};
  if (state.side_input[0] >= 0) ends.push_back(given(state.side_input[0]));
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
  close_end(state.input[0]);
  close_end(state.side_input[0]);
}

Process::~Process() {
  kill();
  state_->wait();
}

bool Process::send(std::string_view bytes) const { return send_to(state_->input[1], bytes); }

bool Process::send_aside(std::string_view bytes) const { return send_to(state_->side_input[1], bytes); }

void Process::end_side_input() const { end_channel(state_->side_input[1]); }

void Process::kill() const {
  if (uv_is_active(state_->handle()) != 0) uv_process_kill(&state_->child, SIGKILL);
  end_channel(state_->input[1]);
  end_side_input();
}

std::string Process::wait() {
  end_channel(state_->input[1]);
  state_->wait();
  if (state_->killed_by != 0) return fmt::format("killed by signal {}", state_->killed_by);
  constexpr std::size_t longest_message = 400;
  const std::string all = printed();
  if (state_->status == 0 && all.empty()) return "";
  const std::string message = all.substr(0, std::min(all.find_first_of("\r\n"), longest_message));
  return message.empty() ? fmt::format("exit status {}", state_->status) : message;
}

bool Process::has_succeeded() const { return state_->killed_by == 0 && state_->status == 0; }

bool Process::ends_within(std::chrono::milliseconds limit) {
  end_channel(state_->input[1]);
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
  all.resize(std::max<std::int64_t>(read_some(fileno(file), 0, all), 0));
  return all;
}

}  // namespace flambeau::os
