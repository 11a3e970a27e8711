#pragma once

#include <optional>
#include <string>

#include "stopwatch.hpp"

namespace flambeau::cli {

/// A bar with the time left, on standard error if that is a terminal. It erases itself at the end.
class ProgressBar {
 public:
  explicit ProgressBar(std::string label);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void show(double share_done);

 private:
  struct Moment {
    double seconds, share_done;
  };

  std::string label_;
  bool on_terminal_;
  Stopwatch clock_;
  std::optional<Moment> first_;  ///< The rate is measured from here, which leaves out compilation.
  double drawn_at_ = 0;
};

}  // namespace flambeau::cli
