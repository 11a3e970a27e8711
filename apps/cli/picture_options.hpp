#pragma once

// What every command that makes pictures can be told about them.

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "command.hpp"
#include "flambeau/render.hpp"

namespace flambeau::cli {

class PictureOptions {
 public:
  /// `others`, and options that set this object, which must outlive them.
  std::vector<Option> with_options(std::vector<Option> others);

  /// Applies each --set.
  void adjust(Flame& flame) const;
  bool sets(std::string_view name) const;

  /// Throws an Error if such a picture cannot be saved there.
  PixelFormat format_for(const std::filesystem::path& path, Region pixels = {0, 0, 1, 1}) const;
  int bits() const { return bits_; }  ///< 0 if none was asked for.
  bool transparent() const { return transparent_; }
  bool embeds() const { return embeds_; }
  SaveOptions save_options(int threads) const;

 private:
  std::vector<std::pair<std::string, std::string>> settings_;
  int bits_ = 0;
  bool transparent_ = false, embeds_ = true;
  SaveOptions save_;
};

/// `others`, and the options for pictures too large to see or to hold whole.
std::vector<Option> with_poster_options(std::vector<Option> others, RenderOptions& options);

}  // namespace flambeau::cli
