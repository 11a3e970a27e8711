#pragma once

// Rendering to picture files. These follow the rule of replace.hpp, refuse before they render, and write a picture as
// it is developed, so that it need not fit in memory.

#include <filesystem>
#include <functional>
#include <future>
#include <optional>
#include <string>

#include "flambeau/replace.hpp"

namespace flambeau {

/// What messages call the options, for a program that has its own words for them.
struct OptionNames {
  std::string depth = "depth", force = "force", skip_existing = "skip_existing", begin = "begin", end = "end";
};

struct JobOptions {
  RenderOptions render{};  ///< The job sets `format` and `stream`.
  /// Bits in a channel: 8 or 16 for PNG, 16 or 32 for OpenEXR, 8 or 10 for video. 0 takes the file's usual.
  int depth = 0;
  bool transparent = false;
  bool embeds = true;  ///< Whether a picture carries its flame.
  SaveOptions save{};  ///< `half` follows from `depth`.
  bool force = false;  ///< Replace files whatever they hold.
  /// Sees each file before that may be replaced, even with `force`. To spare one, such as an input, throw from it.
  std::function<void(const std::filesystem::path&)> guard{};
  OptionNames names{};
};

/// Counts and times are sums over the pictures. The rest is the last picture's.
struct JobStats : RenderStats {
  int pictures = 0;
  double encode_seconds = 0;
  DeviceInfo used{};

  void add(const JobStats& later);
};

/// The name that the user typed, if `path` is not that name itself: the one that `path` is numbered after, or an empty
/// one for a default. It decides what may be replaced.
using TypedName = std::optional<std::filesystem::path>;

JobStats render_to_file(Renderer& renderer, const Flame& flame, const std::filesystem::path& path,
                        const JobOptions& options = {});
/// `flame` and the options that apply are as for `Renderer::develop`.
JobStats develop_to_file(Renderer& renderer, const Checkpoint& checkpoint, const Flame& flame,
                         const std::filesystem::path& path, const JobOptions& options = {},
                         const TypedName& typed = {});

/// A quality that nobody will wait for, to leave the end to `RenderOptions::seconds` or `noise`.
double endless_quality(const Flame& flame);

// For many pictures, all of which are to be checked before the first starts.

/// Throws an Error if such a file cannot hold what the options ask for, or cannot be written.
PixelFormat format_for(const std::filesystem::path& path, const JobOptions& options, int width = 1, int height = 1);

/// Throws whatever `render_to_file` would before it renders. Changes nothing.
PictureJob plan_picture(Flame flame, const std::filesystem::path& path, const JobOptions& options = {},
                        const TypedName& typed = {});

/// A picture could not be saved, so the next would fare no better.
class WriteError : public Error {
 public:
  using Error::Error;
};

/// Encodes each strip in the background while the next, or the next picture, is rendered. So a WriteError may be about
/// the picture before.
class PictureWriter {
 public:
  RenderStats render(Renderer& renderer, const PictureJob& job, const std::filesystem::path& path);
  /// Waits until the last picture is in place.
  JobStats finish();

 private:
  friend JobStats develop_to_file(Renderer&, const Checkpoint&, const Flame&, const std::filesystem::path&,
                                  const JobOptions&, const TypedName&);
  void write(Strip strip, const PictureJob& job, const std::filesystem::path& path);

  JobStats stats_;
  std::optional<ImageWriter> file_;
  std::future<double> pending_;  ///< Uses `file_`, so it is destroyed first.
};

}  // namespace flambeau
