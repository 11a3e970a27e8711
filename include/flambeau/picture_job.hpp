#pragma once

// What a picture says of itself: its flame, for whoever gets the file, and a record of the job that made it.

#include <map>
#include <optional>
#include <string>

#include "flambeau/render.hpp"

namespace flambeau {

/// Only what draws the flame and credits it. Its history, comments, hidden layers, dormant variations, the names of its
/// parts and whatever else a file said are left out. The `nick` and `url` of its history become its own.
Flame shareable(Flame flame);

/// The `Image::text` with which a picture carries the `shareable` part of a flame.
std::map<std::string, std::string> picture_text(const Flame& flame);

/// All that decides a picture's file, but for the device.
struct PictureJob {
  Flame flame{};
  RenderOptions options{};
  SaveOptions save{};
  bool embeds = true;  ///< Whether the picture carries its flame.
  /// For a frame, its animation's first, by which the frames of one work are known whatever its length.
  std::optional<Flame> opening{};
  /// The quality that `options.checkpoint` holds already, if that is known.
  double resumed_quality = 0;
  bool developed = false;   ///< Its samples are a checkpoint's, so the seed, precision and `y_up` are not known.
  bool is_unnamed = false;  ///< No part of the picture's name was typed, so not even an edited flame's may replace it.
};

/// The same with the job's record, which replace.hpp goes by. That has settings and digests, but no part of the flame.
std::map<std::string, std::string> picture_text(const PictureJob& job);

}  // namespace flambeau
