#pragma once

#include <string_view>

#include "cli/stopwatch.hpp"

namespace flambeau::cli::flam3 {

/// What flam3 says on standard error as it goes, to the letter, because callers parse it.
class ProgressLines {
 public:
  explicit ProgressLines(bool shown) : shown_(shown) {}

  bool shown() const { return shown_; }
  void say(std::string_view text) const;

  void start_chaos();
  /// Says something at most once a second.
  void chaos(double share_done);
  void end_chaos() const;

 private:
  bool shown_;
  Stopwatch clock_;
  double said_at_ = 0;
};

}  // namespace flambeau::cli::flam3
