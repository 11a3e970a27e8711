#include "progress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <utility>

#include "flambeau/system.hpp"

namespace flambeau::cli {
namespace {

constexpr const char* erase_line = "\r\x1b[K";

std::string clock_time(double seconds) {
  const auto whole = static_cast<long>(std::min(std::ceil(seconds), 1e9));
  if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace

ProgressBar::ProgressBar(std::string label)
    : label_(std::move(label)), on_terminal_(os::terminal_columns(stderr).has_value()) {}

ProgressBar::~ProgressBar() {
  if (first_) std::fputs(erase_line, stderr);
}

void ProgressBar::show(double share_done) {
  constexpr double seconds_between_draws = 0.1;
  constexpr int cells = 30;
  const double now = clock_.seconds();
  if (!on_terminal_ || (first_ && now - drawn_at_ < seconds_between_draws)) return;
  share_done = std::clamp(share_done, 0.0, 1.0);
  if (!first_) first_ = {now, share_done};
  drawn_at_ = now;

  const auto filled = static_cast<int>(share_done * cells);
  std::string line = fmt::format("{}[{}{}] {:3}%", label_, std::string(filled, '#'), std::string(cells - filled, '.'),
                                 static_cast<int>(100 * share_done));
  if (const double gained = share_done - first_->share_done; gained > 0) {
    line += fmt::format("  {} left", clock_time((1 - share_done) * (now - first_->seconds) / gained));
  }
  // A line that wrapped could not be erased.
  std::fprintf(stderr, "%s%.*s", erase_line, os::terminal_columns(stderr).value_or(1) - 1, line.c_str());
}

}  // namespace flambeau::cli
