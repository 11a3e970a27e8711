#pragma once

#include <span>
#include <vector>

#include "backend/gpu/histogram.hpp"
#include "backend/gpu/queue.hpp"
#include "expr/routine.hpp"
#include "expr/texture.hpp"
#include "flambeau/render.hpp"

namespace flambeau::gpu {

/// The records of a log, their details and entries if they have any, the runs of each batch, and its counts.
struct LogBuffers {
  std::size_t bytes() const { return records.bytes + details.bytes + entries.bytes + runs.bytes; }

  Buffer records, details, entries, runs, counts;
};

/// Working memory. It is kept from picture to picture, because freeing stalls every other stream of a CUDA device.
struct Scratch {
  Buffer fast_words, words, lights, walkers, tallies, tasks;
  LogBuffers first_log, second_log;
  Buffer pasts, notes, shelved, shelf_starts, hits, hit_counts, rarities;
  Buffer network, arena;
  Buffer troops, orders, starts;
  Buffer gains, taps, sources, radii2, widest, spare, filtered, sheets, pixels;
};

/// A program's textures, end to end on the device.
struct Atlas {
  std::vector<expr::Texture> textures;
  Buffer texels;
  bool develops = false;
};

/// All that one device holds.
struct Workspace {
  /// Puts the words on the device, in place of the last, and the textures unless they are there. Gives a
  /// kernel's WORDS_PARAMETERS. Of those that it `develops` with, only the latest are kept.
  Arguments load(std::span<const expr::Word> words, Precision precision, const std::vector<expr::Texture>& textures,
                 bool develops = false);

  Queue& queue;
  Histogram histogram{}, aside{};
  Histogram mixed{};  ///< If there is one, it was made of the plates in `histogram`, and is developed in their place.
  Scratch scratch{};
  std::vector<Atlas> atlases{};
};

}  // namespace flambeau::gpu
