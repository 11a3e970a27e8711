#pragma once

#include <optional>
#include <vector>

#include "backend/device.hpp"
#include "film/steering.hpp"
#include "program/steering.hpp"

namespace flambeau::render {

/// Plotted steps of the orbits themselves, whether or not they land in the picture, and how many of them went bad.
struct Count {
  std::uint64_t iterations = 0, restarts = 0;

  Count& operator+=(const Count& more) { return *this = {iterations + more.iterations, restarts + more.restarts}; }
};

/// The steps that a seed's orbits plot up to this quality.
std::uint64_t iterations_at(const Flame& flame, double quality, film::Steering steering = {});
double quality_of_samples(const Flame& flame, double samples);
/// What a picture of these steps is normalised by.
develop::Exposure exposure_of(const Flame& flame, Count count);
/// The same, of a film that may be steered.
develop::Exposure with_steering(develop::Exposure plain, film::Steering steering);

inline backend::Layout layout_of(Region window) { return {gpukit::Size(window.width), gpukit::Size(window.height)}; }

/// What it takes to fill a histogram of a valid flame, whatever the device.
struct Job {
  /// For the whole picture, unless a window of cells is given. With `stretches` the histogram is recolourable.
  Job(const Flame& flame, const RenderOptions& options, std::optional<Region> window = {}, int stretches = 0);
  Job(const Flame& flame, const RenderOptions& options, const program::View& view);

  /// With a guide for each pass.
  void steer(const Flame& flame, film::Steering how, std::span<const program::Guide> guides);
  /// Keeps just the orbits that raise the quality from `from` to `to`. With motion blur it always keeps all.
  void choose(double from, double to);
  std::uint64_t iterations() const;
  develop::Exposure exposure(Count count) const;

  backend::Layout layout;
  Precision precision;
  film::Steering steering;
  std::vector<backend::Pass>
      passes;  ///< One for each layer that is drawn, at each moment of a trail or stretch of a blur.
  std::vector<std::size_t> layers;  ///< With motion blur, that of each pass.

 private:
  /// For orbits that each stand for so many.
  void blur(const Flame& flame, int cost);

  program::View view_;
  std::function<Flame(double)> motion_;
  std::vector<double> samples_per_quality_;  ///< For each pass of a still.
  double density_, unit_hit_;
  double mean_weight_ = 1;
  bool retries_;
};

}  // namespace flambeau::render
