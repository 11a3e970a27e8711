#include "animate/segment.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "animate/blend.hpp"
#include "animate/settings.hpp"
#include "flambeau/error.hpp"
#include "flame/limits.hpp"
#include "flame/views.hpp"
#include "variations/posing.hpp"

namespace flambeau::animate {
namespace {

/// The places start at even intervals, and each eases through the same length of time.
double staggered(double progress, double stagger, std::size_t place, std::size_t places) {
  if (stagger == 0 || places == 1) return progress;
  const double interval = stagger / static_cast<double>(places);
  const double length = 1 - interval * static_cast<double>(places - 1);
  return progress >= 1 ? 1 : ease(std::clamp((progress - interval * static_cast<double>(place)) / length, 0.0, 1.0));
}

}  // namespace

Segment::Segment(std::vector<Flame> keys, double stagger)
    : keys_(std::move(keys)), first_(keys_.size() == most_keys ? 1 : 0), stagger_(keys_.size() == 2 ? stagger : 0) {
  for (Flame& key : keys_) {
    for (const Track& track : key.tracks) tracked_.insert(track.path);
    scripts_.emplace_back(key, scripts_.size());
  }
  align_settings(keys_, first_);
  const bool may_tilt = std::ranges::any_of(tracked_, [](const std::string& path) { return path.starts_with("cam_"); });
  const Padding padding{way().affines, may_tilt || std::ranges::any_of(keys_, is_3d)};
  for (const Flame& key : keys_) {
    while (layers_.size() < key.layers.size()) layers_.push_back(layer_strands(layers_.size(), padding));
  }
  for (Flame& key : keys_) {
    key.layers = {};
    key.original = {};
    for (const Flame& other : keys_) key.images.insert(other.images.begin(), other.images.end());
  }
}

Segment::LayerStrands Segment::layer_strands(std::size_t index, const Padding& padding) const {
  // A key that lacks the layer has that of the nearest key, with no samples.
  std::vector<Layer> layers;
  std::vector<std::size_t> sources;
  for (std::size_t key = 0; key < keys_.size(); ++key) {
    for (const std::size_t source : {key, key - 1, key + 1, key - 2, key + 2, key - 3, key + 3}) {
      if (source >= keys_.size() || index >= keys_[source].layers.size()) continue;
      layers.push_back(keys_[source].layers[index]);
      sources.push_back(source);
      if (source == key) break;
      layers.back().density = 0;
      layers.back().backdrops = {};
      break;
    }
  }
  using Owner = Address::Owner;
  const auto strands_in = [&](Owner list) {
    const auto cues_of = [&](std::size_t key, std::size_t place) -> const Cues& {
      return scripts_[sources[key]].of({list, index, place});
    };
    return strands_of(layers, list, cues_of, padding);
  };
  LayerStrands strands{strands_in(Owner::xforms), strands_in(Owner::finals), strands_in(Owner::backdrops),
                       Palettes(layers, first_)};
  for (std::size_t key = 0; key < layers.size(); ++key) {
    const Layer& layer = layers[key];
    strands.settings.push_back({.palette = layer.palette,
                                .weight = layer.weight,
                                .density = layer.density,
                                .gradient_map = layer.gradient_map});
    Cues& cues = strands.cues.emplace_back(scripts_[sources[key]].of({Owner::layer, index}));
    if (sources[key] != key) std::erase_if(cues.tracks, [](const Track& track) { return track.path == "density"; });
  }
  return strands;
}

Layer Segment::layer_at(const LayerStrands& strands, double progress, std::optional<Phase> phase, const Instants& own,
                        const Instants& xforms) const {
  const Mixture mixture = Mixture::at(progress, keys_.size());
  const bool moves = std::ranges::any_of(strands.cues, [](const Cues& cues) { return !cues.tracks.empty(); });
  std::vector<Layer> moved = moves ? strands.settings : std::vector<Layer>();
  for (std::size_t key = 0; key < moved.size(); ++key)
    pull(moved[key], pulls_of(strands.cues[key].tracks, own[strands.cues[key].key]));
  const std::vector<Layer>& keys = moves ? moved : strands.settings;
  Layer layer = keys[progress < 1 ? first_ : mixture.nearest];
  blend_settings([&](std::size_t key) -> const Layer& { return keys[key]; }, mixture, layer);
  layer.palette = moves ? Palettes(moved, first_).blend(mixture, way()) : strands.palettes.blend(mixture, way());
  const bool is_logarithmic = keys_.front().opacity_rule == OpacityRule::logarithmic;
  const auto add = [&](std::vector<Xform>& list, const Strand& strand, const Mixture& its) {
    Xform& xform = list.emplace_back(blend(strand, its, mixture, way().affines, phase, xforms));
    xform.opacity = std::min(xform.opacity, is_logarithmic ? limits::logarithmic_opacity : limits::opacity);
  };
  const std::size_t places = strands.xforms.back().origin + 1;
  layer.xforms.reserve(strands.xforms.size());
  for (const Strand& strand : strands.xforms) {
    add(layer.xforms, strand, Mixture::at(staggered(progress, stagger_, strand.origin, places), keys_.size()));
  }
  for (const Strand& strand : strands.finals) add(layer.finals, strand, mixture);
  for (const Strand& strand : strands.backdrops)
    layer.backdrops.push_back(blend(strand, mixture, mixture, way().affines, {}, xforms));
  // Tracks, stagger or overshoot can take all the weight away.
  if (std::ranges::all_of(layer.xforms, [](const Xform& xform) { return xform.weight == 0; })) {
    for (std::size_t i = 0; i < layer.xforms.size(); ++i) {
      layer.xforms[i].weight = strands.xforms[i].poses[mixture.nearest].xform.weight;
    }
  }
  return layer;
}

Flame Segment::at(double progress, const Timing& timing, std::optional<Phase> phase) const {
  const Mixture mixture = Mixture::at(progress, keys_.size());
  Instants own, xforms;
  std::vector<Flame> moved = tracked_.empty() ? std::vector<Flame>() : keys_;
  for (std::size_t key = 0; key < moved.size(); ++key) {
    own[key] = xforms[key] = timing.of(keys_[key]);
    if (phase) {
      xforms[key].turns = phase->cycles;
      own[key].turns = key == 0 ? phase->paused.value_or(phase->cycles) : 0;
    }
    pull(moved[key], pulls_of(scripts_[key].of({}).tracks, own[key]));
  }
  const std::vector<Flame>& keys = moved.empty() ? keys_ : moved;
  Flame flame = keys[progress < 1 ? first_ : mixture.nearest];
  blend_flames(keys, mixture, flame);
  std::vector<double> densities;
  for (const LayerStrands& strands : layers_) {
    flame.layers.push_back(layer_at(strands, progress, phase, own, xforms));
    densities.push_back(strands.settings[mixture.nearest].density);
  }
  if (!moved.empty()) {
    keep_samples(flame.camera, mixture.of([&](std::size_t key) { return keys_[key].camera.zoom; }));
    keep_dense(flame.layers, densities);
  }
  try {
    flame.validate();
    return flame;
  } catch (const Error&) {
    // Near a limit, and above all one on a product of settings, a blend of valid keys can be past it.
    Flame safe = keys[mixture.nearest];
    keep_samples(safe.camera, keys_[mixture.nearest].camera.zoom);
    safe.layers = std::move(flame.layers);
    for (std::size_t i = 0; i < layers_.size() && keys.size() > 1; ++i) safe.layers[i].density = densities[i];
    flame = std::move(safe);
  }
  try {
    flame.validate();
  } catch (const Error& error) {
    if (tracked_.empty()) throw Error(fmt::format("the flames cannot be animated together: {}", error.what()));
    throw Error(fmt::format("at {:.6g} seconds, the curves of {:.200} give a flame that cannot be rendered: {}",
                            own[0].seconds, fmt::to_string(fmt::join(tracked_, ", ")), error.what()));
  }
  return flame;
}

}  // namespace flambeau::animate
