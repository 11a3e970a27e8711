#pragma once

#include <filesystem>
#include <future>
#include <optional>
#include <string>

#include "cli/input.hpp"
#include "flambeau/flame.hpp"
#include "flambeau/image.hpp"
#include "printer.hpp"

namespace flambeau::cli::flam3 {

/// Pixels, and what a file says about their making.
struct Picture {
  Image image;
  double samples = 0, seconds = 0;
};

/// Names and saves pictures as the environment says. Each is encoded while the next is rendered.
class PictureFiles {
 public:
  PictureFiles();

  /// What to render.
  PixelFormat format() const { return format_; }
  bool all_have_one_name() const { return out_.has_value(); }
  /// `out`, or else the stem and the extension; with no stem, `prefix` and the number.
  std::string name(int number, const std::string& stem = "") const;
  /// Throws an Error if the flame's picture could not be saved there, or if a name that the environment does
  /// not give is taken by something that no flam3 made.
  void check(const std::string& name, const Flame& flame, const Input& source) const;

  /// Starts to save. Throws an Error if the picture before could not be saved.
  void save(Picture picture, Flame flame, std::string name);
  /// Waits for the last one in the same way.
  void finish();

 private:
  void write(Picture& picture, const Flame& flame, const std::string& name) const;

  std::optional<std::string> out_;
  std::string prefix_;
  SaveOptions options_;
  PixelFormat format_;
  bool shows_palette_, has_text_ = false;
  std::map<std::string, std::string> text_;
  Printer printer_;
  std::future<void> pending_;  ///< Uses the others, so it is destroyed first.
};

}  // namespace flambeau::cli::flam3
