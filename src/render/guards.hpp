#pragma once

// Refuses the uses of a renderer that would otherwise go wrong unseen.

#include <fmt/format.h>

#include <atomic>
#include <string_view>

#include "flambeau/error.hpp"
#include "flambeau/render.hpp"

namespace flambeau::render {

/// Marks an object as in use for as long as it lives. Throws an Error if it is in use already.
class Use {
 public:
  explicit Use(std::atomic<bool>& in_use) : in_use_(in_use) {
    if (in_use.exchange(true)) throw Error("the renderer is at work, and cannot serve a callback or another thread");
  }
  Use(const Use&) = delete;
  Use& operator=(const Use&) = delete;
  ~Use() { in_use_ = false; }

 private:
  std::atomic<bool>& in_use_;
};

/// Throws an Error that names `function` if an option is set that only `Renderer::render` can honour.
inline void require_plain(const RenderOptions& options, std::string_view function) {
  for (const auto& [name, is_set] : {std::pair{"crop", options.crop.has_value()},
                                     {"stream", options.stream != nullptr},
                                     {"seconds", options.seconds != 0},
                                     {"noise", options.noise != 0},
                                     {"checkpoint", !options.checkpoint.empty()},
                                     {"motion", options.motion != nullptr},
                                     {"team", options.team != nullptr}}) {
    if (is_set) throw Error(fmt::format("{} does not take the option {}", function, name));
  }
}

}  // namespace flambeau::render
