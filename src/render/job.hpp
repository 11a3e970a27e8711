#pragma once

#include <span>
#include <vector>

#include "backend/device.hpp"

namespace flambeau::render {

/// What it takes to render one flame, whatever the device.
struct Job {
  /// Throws an Error if the flame cannot be rendered.
  Job(const Flame& flame, const RenderOptions& options);

  /// The steps that the passes plot, whether or not they land in the picture.
  std::uint64_t iterations() const;
  /// What the picture is normalised by, given that `restarts` of the steps went bad.
  develop::Exposure exposure(std::uint64_t restarts) const;

  backend::Layout layout;
  Precision precision;
  std::vector<backend::Pass> passes;  ///< One for each layer that is drawn.

 private:
  double unit_hit_;
  double total_density_ = 0;
};

}  // namespace flambeau::render
