#pragma once

// How much a picture gains from one more sample at each place.

#include <span>
#include <vector>

namespace flambeau::render {

/// For patches that have had so many samples. It is greater where they are few, since tone curves are steepest there,
/// and 1 at the mean.
std::vector<float> appetites_for(std::span<const float> samples);

/// The chance for each that a sample is a hit, so that there are about the `most` hits and they are the best ones.
std::vector<float> chances_for(std::span<const float> samples, double most);

}  // namespace flambeau::render
