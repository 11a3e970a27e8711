#pragma once

// What every back end offers. A device holds one histogram.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include "develop/recipe.hpp"
#include "film/histogram.hpp"
#include "film/plates.hpp"
#include "flambeau/progressive.hpp"
#include "flambeau/render.hpp"
#include "program/program.hpp"

namespace flambeau::backend {

/// Some orbits of one program. What an orbit plots depends only on the seed and its number.
struct Run {
  Precision precision = Precision::single;  ///< Not `automatic`.
  Plot plot = Plot::automatic;
  std::uint64_t seed = 0;
  std::uint64_t first_orbit = 0, orbits = 0;
  std::int64_t length = 1;  ///< Plotted steps in each.
  int fuse = 0;
  /// The most that samples on their way to the histogram should take.
  std::size_t spare_bytes = ~std::size_t{0};
  /// Given the share done, on the calling thread. It may throw.
  std::function<void(double)> progress = [](double) {};
};

struct Pass {
  program::Program program;
  Run run;
};

/// Whether its samples may be sorted before they are added. With extra bits they are few, and too heavy for a bin.
inline bool is_binned(const Pass& pass) {
  return pass.run.plot != Plot::direct && pass.program.record != film::Record::nearest &&
         pass.program.echoing.extra_bits == 0;
}

/// A pass whose window is one part of a histogram that many share.
struct Member {
  const Pass* pass;
  Region place;  ///< It starts at column 0.
};

class Device {
 public:
  virtual ~Device() = default;

  virtual DeviceInfo info() const = 0;
  /// How many of `bytes` it has room for, counting what it holds now. It may drop the histogram.
  virtual std::size_t room(std::size_t bytes) = 0;
  /// Compiles what these passes and a recipe like this one need, so that running them later waits for nothing.
  virtual void prepare(std::span<const Pass> passes, const develop::Recipe& recipe, Layout layout) = 0;
  /// Starts an empty histogram of at most 2^32 cells.
  virtual void clear(Layout layout) = 0;
  /// The histogram is of no more use. Its memory is given back, unless keeping it makes the next `clear` quicker.
  virtual void rest() {}
  /// Keeps the histogram while `clear` starts another, until `take_back` drops that one.
  virtual void set_aside() = 0;
  virtual void take_back() noexcept = 0;
  /// Returns once every sample is in the histogram.
  virtual Tally iterate(const Pass& pass) = 0;
  /// Whether this pass is better played with others by `interpret`, which compiles nothing for it.
  virtual bool interprets(const Pass& /*pass*/) const { return false; }
  virtual std::vector<Tally> interpret(std::span<const Member> /*members*/) { return {}; }
  /// Makes an ordinary histogram, of this layout, of the plates that it holds. Until `clear`, that is the one
  /// developed.
  virtual void mix(const Mixture& mixture, Layout layout) = 0;
  virtual Image develop(const develop::Recipe& recipe) = 0;
  /// The same, if the device can lend its memory to other libraries.
  virtual std::optional<CudaImage> develop_in_place(const develop::Recipe& /*recipe*/) { return std::nullopt; }
  /// Copies a run of the histogram's cells, in the order of its layout.
  virtual void read(std::size_t first, std::span<Cell> cells) = 0;
  virtual void write(std::size_t first, std::span<const Cell> cells) = 0;
};

}  // namespace flambeau::backend
