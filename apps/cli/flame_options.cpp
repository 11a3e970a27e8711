#include "flame_options.hpp"

namespace flambeau::cli {

std::vector<Option> FlameOptions::with_options(std::vector<Option> others, RenderOptions& options) {
  others.insert(
      others.end(),
      {{"--size", "WxH", "Size in pixels; keeps the horizontal field of view", [this](Text v) { size = read_size(v); }},
       {"--quality", "Q", "Samples per pixel, in place of the file's", [this](Text v) { quality = read_positive(v); }},
       {"--supersample", "N", "Histogram cells along a pixel's side, in place of the file's",
        [this](Text v) { supersample = read_int(v, 1); }},
       {"--seed", "N", "One seed gives the same pixels (default: 0)", [&](Text v) { options.seed = read_whole(v); }},
       {"--early-clip", "", "Tone-map before the filter, which smooths bright edges",
        [this](Text) { early_clip = true; }},
       {"--y-up", "", "Flip the y axis", [&](Text) { options.y_up = true; }}});
  return others;
}

void FlameOptions::adjust(Flame& flame) const {
  if (size) flame.resize(size->width, size->height);
  flame.quality = quality.value_or(flame.quality);
  flame.supersample = supersample.value_or(flame.supersample);
  if (early_clip) flame.tone.early_clip = true;
}

}  // namespace flambeau::cli
