#pragma once

// A key's tracks, dealt out to the parts that they move. Each key is posed, and then the keys are blended.

#include <array>
#include <map>
#include <vector>

#include "animate/mixture.hpp"
#include "flambeau/animation.hpp"
#include "flame/address.hpp"
#include "flame/track.hpp"

namespace flambeau::animate {

/// The tracks of one part, with paths that start from it.
struct Cues {
  std::vector<Track> tracks{};
  std::size_t key = 0;  ///< Whose clocks they keep, also where another key borrows them.
};

class Script {
 public:
  /// Takes the flame's tracks. Its xforms get the variations, parameters and xaos entries that those move.
  Script(Flame& flame, std::size_t key);

  /// Lamps and materials count as the flame itself.
  const Cues& of(const Address& owner) const;

 private:
  std::map<decltype(Address().place()), Cues> cues_;
};

/// What the tracks of an animation follow, but for its turns.
struct Timing {
  const Playhead* playhead = nullptr;
  std::span<const std::function<double(double)>> functions{};

  /// Without a playhead, the key is at its own `frame`.
  Instant of(const Flame& key) const;
};

/// One for each key.
using Instants = std::array<Instant, most_keys>;

}  // namespace flambeau::animate
