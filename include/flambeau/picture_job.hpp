#pragma once

// What a picture says of itself: its flame, for whoever gets the file, and a record of the job that made it.

#include <functional>
#include <map>
#include <string>

#include "flambeau/render.hpp"

namespace flambeau {

/// Only what draws the flame and credits it. Its history, comments, hidden layers, dormant variations, the names of its
/// parts and whatever else a file said are left out. The `nick` and `url` of its history become its own.
Flame shareable(Flame flame);

/// The `Image::text` with which a picture carries the `shareable` part of a flame. `write` may give that part's XML
/// in place of `to_xml`, or else nothing.
std::map<std::string, std::string> picture_text(const Flame& flame,
                                                const std::function<std::string(const Flame&)>& write = {});

/// All that decides a picture's file, but for the device.
struct PictureJob {
  Flame flame{};
  RenderOptions options{};
  SaveOptions save{};
  bool embeds = true;  ///< Whether the picture carries its flame.
  /// If the picture's name is numbered, the file name that was typed for all of them, such as "f%03d.png".
  std::string series{};
  /// The quality that `options.checkpoint` holds already, if that is known.
  double resumed_quality = 0;
  bool developed = false;  ///< Its samples are a checkpoint's, so the seed, precision and `y_up` are not known.
};

/// The same with the job's record, which replace.hpp goes by. That has settings and digests, but no part of the flame.
std::map<std::string, std::string> picture_text(const PictureJob& job);

}  // namespace flambeau
