// Runs queries through the public views, from one source on both sides.
#pragma once

#include <array>
#include <span>

#include "support/kernels.hpp"
#include "texture/cases.hpp"

namespace gpukit::test {

/// The bits of a fetch's four results.
using Result = std::array<unsigned, 4>;

std::vector<Result> sample_on_cpu(const Texture& texture, const Case& c, std::span<const Query> queries);

/// One for each thread.
class GpuSampler {
 public:
  std::vector<Result> sample(const Texture& texture, const Case& c, std::span<const Query> queries);

 private:
  cuda::Stream stream_{gpu()};
  cuda::Buffer<Query> queries_;
  cuda::Buffer<Result> results_;
};

}  // namespace gpukit::test
