#include "picture_options.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "flambeau/error.hpp"
#include "flambeau/settings.hpp"
#include "values.hpp"

namespace flambeau::cli {

std::vector<Option> PictureOptions::with_options(std::vector<Option> others) {
  const auto add_setting = [this](Text v) {
    const std::size_t equals = v.find('=');
    if (equals == std::string::npos) reject(v, "NAME=VALUE, such as gamma=3");
    check_setting(v.substr(0, equals), v.substr(equals + 1));
    settings_.emplace_back(v.substr(0, equals), v.substr(equals + 1));
  };
  others.insert(
      others.end(),
      {{"--set", "NAME=VALUE", "Change a setting of the flame, such as gamma=3 or background=#ffffff", add_setting,
        true},
       {"--depth", "BITS", "In a channel: 8 or 16 for PNG, half or float for OpenEXR, 8 or 10 for video",
        [this](Text v) {
          bits_ = read_choice<int>(v, {{"8", 8}, {"10", 10}, {"16", 16}, {"half", 16}, {"32", 32}, {"float", 32}});
        }},
       {"--transparent", "", "Give the picture alpha in place of its background",
        [this](Text) { transparent_ = true; }},
       {"--no-flame", "", "Leave the flame's parameters out of the picture", [this](Text) { embeds_ = false; }},
       {"--dpi", "N", "Record this resolution for printing", [this](Text v) { save_.dpi = read_positive(v); }},
       {"--jpeg-quality", "N", "From 1 to 100 (default: 95)",
        [this](Text v) { save_.jpeg_quality = read_int(v, 1, 100); }}});
  return others;
}

void PictureOptions::adjust(Flame& flame) const {
  for (const auto& [name, value] : settings_) set(flame, name, value);
}

bool PictureOptions::sets(std::string_view name) const {
  return std::any_of(settings_.begin(), settings_.end(), [&](const auto& setting) { return setting.first == name; });
}

PixelFormat PictureOptions::format_for(const std::filesystem::path& path, Region pixels) const {
  const std::vector<Depth> depths = depths_of(path, save_);
  const auto found = std::find_if(depths.begin(), depths.end(), [&](Depth depth) {
    return bits_ == 0 || (depth == Depth::linear ? bits_ >= 16 : bits_ == (depth == Depth::eight ? 8 : 16));
  });
  if (found == depths.end()) {
    throw Error(fmt::format("cannot write \"{}\" with a --depth of {} bits", path.string(), bits_));
  }
  const PixelFormat format{*found, transparent_};
  check_savable(path, format, save_, pixels.width, pixels.height);
  return format;
}

SaveOptions PictureOptions::save_options(int threads) const {
  SaveOptions options = save_;
  options.half = bits_ != 32;
  options.threads = threads;
  return options;
}

std::vector<Option> with_poster_options(std::vector<Option> others, RenderOptions& options) {
  others.insert(others.end(), {{"--crop", "X,Y,W,H", "Only these pixels of the picture, at full size",
                                [&options](Text v) { options.crop = read_region(v); }},
                               {"--memory-limit", "SIZE",
                                "Such as 4GB; a picture that needs more is done in bands (default: what is free)",
                                [&options](Text v) { options.memory_limit = read_bytes(v); }}});
  return others;
}

}  // namespace flambeau::cli
