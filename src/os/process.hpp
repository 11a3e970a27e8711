#pragma once

#include <chrono>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace flambeau::os {

/// The first program of this name in PATH. On Windows, one beside this program comes first.
std::optional<std::filesystem::path> find_program(const std::string& name);

struct Streams {
  std::FILE* output = nullptr;  ///< Where its standard output goes, if not to `Process::printed`.
  /// If not empty, it gets a second input, and this is the argument that tells it to read its descriptor 3. On Windows,
  /// where launchers pass on only the first three, a pipe's name takes that argument's place.
  std::string side_input{};
};

/// Another program, started without a shell, that reads what it is sent. It is killed if it is not waited for. The
/// terminal's signals do not reach it.
class Process {
 public:
  Process(const std::filesystem::path& program, std::vector<std::string> arguments, const Streams& streams = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// False if it has stopped reading.
  bool send(std::string_view bytes) const;
  /// The same for its side input, which only `end_side_input` and `kill` end. Another thread may call these two.
  bool send_aside(std::string_view bytes) const;
  void end_side_input() const;
  /// Makes a `send` in another thread return.
  void kill() const;
  /// Ends its input and waits. Says how it failed, or nothing if it exited with 0 and printed nothing.
  std::string wait();
  /// Whether it exited with 0, whatever it printed. Call it after `wait`.
  bool has_succeeded() const;
  /// Ends its input and waits, but kills it after `limit`. Says whether it ended by itself.
  bool ends_within(std::chrono::milliseconds limit);
  /// All that it wrote to either stream. Call it after `wait`.
  std::string printed() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace flambeau::os
