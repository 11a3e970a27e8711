#pragma once

#include <algorithm>
#include <cstdint>
#include <mutex>
#include <utility>

#include "backend/cpu/echo/flock.hpp"

namespace flambeau::cpu {

/// Deals out a steered run's orbits, in large groups while many are left. A batch is divided only to keep the threads
/// busy, since each must walk all of it.
class Dealer {
 public:
  Dealer(const backend::Pass& pass, int threads)
      : next_(pass.run.first_orbit),
        end_(next_ + pass.run.orbits),
        batch_(std::uint64_t{1} << pass.program.echoing.batch_bits),
        threads_(threads),
        least_(std::clamp(pass.run.orbits / threads_, batch_ / 4, 2 * batch_)) {
    const std::uint64_t most_orbits = group_size_for(pass.program, 2048);
    const std::size_t state_bytes =
        quads_of(pass.program.echoing) *
        (pass.run.precision == Precision::double_ ? sizeof(Quad<double>) : sizeof(Quad<float>));
    const std::size_t notes = batch_ * ((pass.run.length + pass.run.fuse) / film::note_steps + 1);
    // A note also has an xform and signs. One batch's states are shelved besides, with room to grow.
    const std::size_t batch_bytes = notes * (state_bytes + 5), shelf_bytes = notes * state_bytes * 3 / 2;
    const std::size_t room = std::max(pass.run.spare_bytes / threads_, std::uint64_t{shelf_bytes}) - shelf_bytes;
    const std::uint64_t most = std::min({most_orbits / batch_, room / batch_bytes, pass.run.orbits / batch_ + 2});
    most_batches_ = std::max<std::uint64_t>(most, 1);
  }

  int useful_threads() const { return static_cast<int>(std::min(threads_, (end_ - next_ - 1) / least_ + 1)); }
  std::size_t most_batches() const { return most_batches_; }

  /// The first, and how many.
  std::pair<std::uint64_t, std::size_t> take() {
    const std::lock_guard lock(lock_);
    const std::uint64_t wanted = std::max((end_ - next_) / threads_, least_);
    const std::uint64_t even = wanted < batch_ ? next_ + wanted : (next_ + wanted + batch_ / 2) / batch_ * batch_;
    const std::uint64_t first = std::exchange(next_, std::min({even, end_, (next_ / batch_ + most_batches_) * batch_}));
    return {first, next_ - first};
  }

 private:
  std::mutex lock_;
  std::uint64_t next_, end_, batch_, threads_, least_, most_batches_;
};

}  // namespace flambeau::cpu
