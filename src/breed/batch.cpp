#include "flambeau/batch.hpp"

#include <fmt/format.h>

#include "flambeau/error.hpp"
#include "os/parallel.hpp"

namespace flambeau {
namespace {

Bred breed_one(std::span<const Flame> parents, std::span<const Flame> mates, const BatchOptions& options,
               std::size_t number) {
  // The odd factor keeps the batches of different seeds apart.
  const std::uint64_t seed = options.seed * 0x9E3779B97F4A7C15U + number;
  const bool is_sized = options.width != 0 || options.height != 0;
  if (parents.empty()) {
    return random_flame(seed, is_sized ? options.width : 1600, is_sized ? options.height : 1200, options.breed);
  }
  Flame first = parents[number % parents.size()];
  std::size_t mate = number % parents.size() + number / parents.size();
  if (!mates.empty() && mates[mate % mates.size()] == first) ++mate;
  if (is_sized) first.resize(options.width, options.height);
  return mates.empty() ? mutate(first, seed, options.breed)
                       : cross(first, mates[mate % mates.size()], seed, options.breed);
}

}  // namespace

std::vector<Bred> breed_batch(std::span<const Flame> parents, std::span<const Flame> mates,
                              const BatchOptions& options) {
  if (options.count < 1 || options.count > BatchOptions::most) {
    throw Error(fmt::format("a batch has from 1 to {} flames, not {}", BatchOptions::most, options.count));
  }
  if (parents.empty() && !mates.empty()) throw Error("there are mates, but no parents to cross them with");
  std::vector<Bred> batch(options.count);
  parallel_for(thread_count(options.threads), batch.size(), [&](std::size_t number, int thread) {
    if (thread == 0 && options.progress) options.progress(static_cast<double>(number) / options.count);
    Bred& bred = batch[number] = breed_one(parents, mates, options, number);
    bred.flame.name = fmt::format("{}-{}-{}", bred.origin, options.seed, number);
    for (Layer& layer : bred.flame.layers) {
      if (!options.palette.empty()) layer.palette.colors = options.palette;
    }
  });
  return batch;
}

}  // namespace flambeau
