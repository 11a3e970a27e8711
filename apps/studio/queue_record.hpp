#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "studio/flame_json.hpp"

namespace flambeau::studio::queue {

/// Of all that a job keeps. A job of another version is left alone.
inline constexpr int format_version = 1;

enum class State : std::uint8_t {
  damaged,
  waiting,  ///< Or being rendered.
  paused,
  blocked,  ///< It is rendered, but a file is in its way.
  failed,
  cancelled,
  done,
  removed,
};
NLOHMANN_JSON_SERIALIZE_ENUM(State, {{State::damaged, "damaged"},
                                     {State::waiting, "waiting"},
                                     {State::paused, "paused"},
                                     {State::blocked, "blocked"},
                                     {State::failed, "failed"},
                                     {State::cancelled, "cancelled"},
                                     {State::done, "done"},
                                     {State::removed, "removed"}})

/// What the list shows of a job, and all of it that changes.
struct Record {
  std::string id{};  ///< The name of its folder.
  int version = format_version;
  State state = State::waiting;
  std::int64_t place = 0;  ///< The lowest goes first.
  std::int64_t ended = 0;  ///< In milliseconds since 1970.

  std::vector<std::uint8_t> path{};  ///< As bytes, since JSON's strings hold only Unicode.
  /// Of the file that may be replaced; once it is done, of its own.
  std::string stamp{};
  std::string device{};
  int width = 0, height = 0, frames = 0;  ///< A picture has no frames.
  double dpi = 0;

  int attempt = 0;      ///< It rises when the work so far is given up.
  bool keeps = false;   ///< Whether its samples or frames are saved as it goes.
  bool untidy = false;  ///< Whether its folder may hold something that is no longer needed.
  double share = 0;     ///< How much is saved.
  double seconds_left = 0;
  std::string error{};

  std::filesystem::path target() const { return std::u8string(path.begin(), path.end()); }
  void aim_at(const std::filesystem::path& file) {
    const std::u8string name = file.u8string();
    path.assign(name.begin(), name.end());
  }
  bool is_pending() const { return state == State::waiting || state == State::paused; }
  void end(State how);
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Record, version, state, place, ended, path, stamp, device, width, height, frames,
                                   dpi, attempt, keeps, untidy, share, seconds_left, error)

std::int64_t milliseconds_now();

}  // namespace flambeau::studio::queue
