#pragma once

#include <algorithm>
#include <deque>
#include <memory>
#include <mutex>
#include <string>

#include "studio/reply.hpp"

namespace flambeau::studio {

/// The last few things that the page has sent, so that it need only name them. Any thread may use it.
template <class Thing>
class Recent {
 public:
  using Held = std::shared_ptr<const Thing>;

  void add(std::string id, Held thing) {
    constexpr std::size_t most = 4;
    const std::scoped_lock lock(mutex_);
    std::erase_if(things_, [&](const auto& each) { return each.first == id; });
    things_.emplace_front(std::move(id), std::move(thing));
    if (things_.size() > most) things_.pop_back();
  }

  /// Throws Forgotten, with this message, if it is not among them.
  Held at(const std::string& id, const char* message) const {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(things_, id, &std::pair<std::string, Held>::first);
    if (found == things_.end()) throw Forgotten(message);
    return found->second;
  }

 private:
  mutable std::mutex mutex_;
  std::deque<std::pair<std::string, Held>> things_;
};

}  // namespace flambeau::studio
