#include "progress_lines.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdio>

namespace flambeau::cli::flam3 {

void ProgressLines::say(std::string_view text) const {
  if (shown_) std::fwrite(text.data(), 1, text.size(), stderr);
}

void ProgressLines::start_chaos() {
  clock_ = {};
  said_at_ = 0;
  say("chaos: \rchaos:   0.0%");
}

void ProgressLines::chaos(double share_done) {
  const double now = clock_.seconds();
  if (now < said_at_ + 1 || share_done <= 0) return;
  said_at_ = now;
  const double left = now * (1 - share_done) / share_done;
  const std::string wait =
      left > 100 ? fmt::format("{:.1f} minutes", left / 60) : fmt::format("{:.0f} seconds ", std::ceil(left));
  say(fmt::format("\rchaos: {:5.1f}%  ETA: {}{:14}\r", 100 * share_done, wait, ""));
}

void ProgressLines::end_chaos() const {
  say(fmt::format("\rchaos: 100.0%  took: {:.0f} seconds   \nfiltering...", clock_.seconds()));
}

}  // namespace flambeau::cli::flam3
