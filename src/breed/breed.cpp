#include "flambeau/breed.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

#include "animate/tracks.hpp"
#include "breed/changes.hpp"
#include "breed/families.hpp"
#include "breed/framing.hpp"
#include "breed/judge.hpp"
#include "breed/palettes.hpp"
#include "breed/parts.hpp"
#include "flambeau/error.hpp"
#include "flame/images.hpp"
#include "flame/limits.hpp"

namespace flambeau {
namespace breed {
namespace {

void check_options(const BreedOptions& options) {
  if (options.tries < 1) throw Error(fmt::format("the number of tries is {}; it must be 1 or more", options.tries));
  if (!(options.strength > 0 && options.strength <= 1)) {
    throw Error(fmt::format("the strength is {}; it must be above 0 and at most 1", options.strength));
  }
  if (options.most_xforms < 0) throw Error(fmt::format("the limit on xforms is {}, below 0", options.most_xforms));
  if (options.symmetry < -limits::xforms || symmetry_xforms(options.symmetry) >= xform_limit(options)) {
    throw Error(fmt::format("symmetry of kind {} does not fit in {} xforms", options.symmetry, xform_limit(options)));
  }
}

/// Keeps the most appealing candidate that passes or, failing that, the one that comes nearest.
class Contest {
 public:
  void enter(const Flame& flame, const char* origin, double margin, double appeal) {
    const bool passes = margin >= 1;
    passed_ += passes ? 1 : 0;
    const double score = passes ? 1 + appeal : margin;
    if (score <= score_) return;
    score_ = score;
    best_ = {flame, origin, !passes};
  }
  int passed() const { return passed_; }
  const Bred& best() const { return best_; }

 private:
  Bred best_;
  double score_ = -1;
  int passed_ = 0;
};

/// A layer of this family that the options allow, if a few throws find one.
std::optional<Layer> layer_of(const Family& family, const Breeding& b) {
  const int limit = xform_limit(b.options), room = limit - symmetry_xforms(b.options.symmetry);
  for (int attempt = 0; attempt < 12; ++attempt) {
    Layer layer = family.build(b.pool, b.dice);
    if (&family == &free_family() && std::ssize(layer.xforms) > room) layer.xforms.resize(room);
    const int spare = room - static_cast<int>(layer.xforms.size());
    if (spare < 0 || !b.pool.allows(layer.xforms) || !b.pool.allows(layer.finals)) continue;
    spread_colors(layer.xforms, b.dice);
    layer.palette.colors = random_palette(b.dice);
    int symmetry = b.options.symmetry;
    if (symmetry == 0 && spare > 0 && b.pool.allows(Variation{}) && b.dice.chance(family.symmetric)) {
      symmetry = any_symmetry(spare, b.dice);
    }
    // A lens would bend the symmetry out of sight.
    if (symmetry_xforms(symmetry) > 0) layer.finals.clear();
    add_even_symmetry(layer, symmetry);
    return layer;
  }
  return std::nullopt;
}

const Method& method_for(std::span<const Method> methods, const Breeding& b) {
  const std::string& name = b.options.method;
  std::vector<const Method*> lots;
  std::vector<const char*> names;
  for (const Method& method : methods) {
    if (b.kept.palette && std::string_view(method.name) == "color_palette") {
      if (name == method.name) throw Error("color_palette cannot keep the palette");
      continue;
    }
    if (name == method.name) return method;
    lots.insert(lots.end(), method.odds, &method);
    names.push_back(method.name);
  }
  if (name.empty()) return *b.dice.pick(lots);
  throw Error(fmt::format("unknown method \"{}\"; the choices are {}", name, fmt::join(names, ", ")));
}

/// One, if the options choose it.
std::span<const Family> families_for(const BreedOptions& options) {
  const std::span all = families();
  if (options.family.empty()) return all;
  const auto found = std::ranges::find(all, options.family, &Family::name);
  if (found != all.end()) return {found, 1};
  throw Error(
      fmt::format("unknown family \"{}\"; the choices are {}", options.family, fmt::join(flame_families(), ", ")));
}

void trim(Flame& flame, const Breeding& b) {
  for (Layer& layer : flame.layers) {
    while (std::ssize(layer.xforms) > xform_limit(b.options)) {
      if (!remove_any_xform(flame, layer, b)) throw Error("more xforms are kept than the limit on xforms allows");
    }
    // Removing xforms may leave only those that were switched off.
    if (std::ranges::max(layer.xforms, {}, &Xform::weight).weight == 0) layer.xforms.front().weight = 1;
  }
  drop_stray_tracks(flame);
}

/// A parent near one of the limits may have a child beyond it.
bool is_valid(const Flame& child) {
  try {
    child.validate();
  } catch (const Error&) {
    return false;
  }
  return true;
}

/// Whether a flame that `before` frames has stayed about where it was.
bool in_place(const Flame& flame, const Camera& before, const Camera& after) {
  const double shift = std::hypot(after.center_x - before.center_x, after.center_y - before.center_y);
  return std::abs(std::log(after.scale / before.scale)) < 0.2 &&
         shift * before.scale * std::exp2(before.zoom) < 0.08 * std::min(flame.width, flame.height);
}

/// Tracks would undo a child's changes. Those of its loop leave a still alone, and are inherited.
Flame as_parent(Flame flame) {
  flame.validate();
  animate::drop_trail(flame);
  return flambeau::posed(std::move(flame));
}

Bred child_of(const Flame& parent, const Flame* mate, std::uint64_t seed, const BreedOptions& options) {
  check_options(options);
  const Pool pool(options);
  Dice dice(seed);
  if (mate != nullptr && !options.kept.empty()) throw Error("only a mutation can keep parts of its parent");
  const Breeding breeding{options, pool, dice, mate, Kept(parent, options.kept)};
  const std::span methods = mate != nullptr ? crossings() : mutations();
  const Method* method = &method_for(methods, breeding);

  Judge judge;
  const Marks parents = judge.marks(parent), bar = bar_for_children(parents);
  const std::optional<Camera> parents_frame = framing(parent);
  const double boldness = parent.tone.brightness / judge.best_brightness(parent);
  // Two trials of one flame with one seed are equal, so any difference is the child's own.
  const double least_difference = std::min(0.4 * options.strength, 0.12);
  Contest contest;
  for (int attempt = 1; attempt <= options.tries && contest.passed() < 2; ++attempt) {
    Flame child = parent;
    // It stays in its parent's dialect, but belongs to no pack.
    child.original = {parent.original.dialect, parent.original.text};
    method->apply(child, breeding);
    trim(child, breeding);
    if (mate != nullptr) borrow_images(child, *mate);
    if (!is_valid(child)) child = parent;
    // The parent's own view is kept while it still suits, since someone may have chosen it.
    const std::optional<Camera> frame = breeding.kept.camera ? std::nullopt : framing(child);
    if (frame && !(parents_frame && in_place(parent, *parents_frame, *frame) && parents.coverage >= bar.coverage)) {
      child.camera = *frame;
      child.tone.brightness = std::min(boldness * judge.best_brightness(child), limits::brightness);
    }
    const Marks marks = judge.marks(child);
    const double novelty = child.layers == parent.layers ? 0 : difference(marks, parents) / least_difference;
    contest.enter(child, method->name, std::min(margin(marks, bar), novelty), appeal(marks));
    if (attempt % 4 == 0 && contest.passed() == 0) method = &method_for(methods, breeding);
  }
  return contest.best();
}

}  // namespace
}  // namespace breed

Bred random_flame(std::uint64_t seed, int width, int height, const BreedOptions& options) {
  using namespace breed;
  check_options(options);
  const Pool pool(options);
  Dice dice(seed);
  Flame flame{.quality = 300,
              .supersample = 2,
              .estimator = {.radius = 2},
              .tone = {.gamma = 2.8, .gamma_threshold = 0.02, .highlight_power = 1}};
  flame.resize(width, height);

  Judge judge;
  Contest contest;
  // A family gets several tries, or those that pass most easily would crowd out the rest.
  const std::span all = families_for(options);
  const Family* family = &dice.pick(all);
  for (int attempt = 1; attempt <= options.tries && contest.passed() < 3; ++attempt) {
    std::optional<Layer> layer;
    for (int throws = 0; !(layer = layer_of(*family, {options, pool, dice})); ++throws) {
      if (all.size() == 1 && throws == 20) throw Error(fmt::format("the options rule out the family {}", family->name));
      family = &dice.pick(all);
    }
    flame.layers = {*layer};
    auto_frame(flame);
    flame.tone.brightness = judge.best_brightness(flame);
    const Marks marks = judge.marks(flame);
    contest.enter(flame, family->name, margin(marks, usual_bar()), appeal(marks));
    if (attempt % 8 == 0) {
      if (contest.passed() > 0) break;
      family = &dice.pick(all);
    }
  }
  return contest.best();
}

std::vector<std::string> flame_families() {
  std::vector<std::string> names;
  for (const breed::Family& family : breed::families()) names.emplace_back(family.name);
  return names;
}

Bred mutate(const Flame& parent, std::uint64_t seed, const BreedOptions& options) {
  return breed::child_of(breed::as_parent(parent), nullptr, seed, options);
}

Bred cross(const Flame& first, const Flame& second, std::uint64_t seed, const BreedOptions& options) {
  const Flame parent = breed::as_parent(first), mate = breed::as_parent(second);
  return breed::child_of(parent, &mate, seed, options);
}

}  // namespace flambeau
