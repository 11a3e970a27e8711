#pragma once

#include <filesystem>
#include <memory>
#include <span>

#include "flambeau/flame.hpp"

namespace flambeau {

/// A histogram that a render has saved. `Renderer::develop` makes pictures of it.
class Checkpoint {
 public:
  /// Checks the whole file. Throws an Error if it is damaged, or if its render stopped part-way through its bands.
  explicit Checkpoint(const std::filesystem::path& path);

  /// With the quality that the file holds.
  const Flame& flame() const;

 private:
  friend class Renderer;
  struct State;
  std::shared_ptr<const State> state_;
};

/// Adds up checkpoints of one flame. Throws an Error if two hold the same seed's samples, or if `output` is in use by
/// a render or merge, or, without `force`, holds anything that the sum would not. It may be one of the inputs.
void merge(std::span<const std::filesystem::path> inputs, const std::filesystem::path& output, int threads = 0,
           bool force = false);

}  // namespace flambeau
