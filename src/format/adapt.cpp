#include "format/adapt.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "flambeau/edit.hpp"
#include "flame/address.hpp"
#include "flame/camera.hpp"
#include "flame/color.hpp"
#include "flame/opacity.hpp"
#include "flame/stages.hpp"
#include "flame/visit.hpp"
#include "format/adapt_tracks.hpp"
#include "format/colors.hpp"
#include "format/declared.hpp"
#include "format/effects.hpp"
#include "format/flavors.hpp"
#include "format/read_variations.hpp"
#include "format/rules.hpp"
#include "format/text.hpp"
#include "format/variation_names.hpp"
#include "variations/formula/definition.hpp"
#include "variations/formula/weight.hpp"

namespace flambeau::format {
namespace {

class Adapter {
 public:
  Adapter(const Dialect& dialect, std::set<std::string>& lost) : dialect_(dialect), lost_(lost) {}

  void adapt(Flame& flame) {
    while (flame.layers.size() > 1 && flame.layers.front().density == 0) {
      lose(true, "hidden layers");
      remove_layer(flame, 0);
    }
    keep_motions(flame, dialect_, lost_);
    use_camera_rule(flame, Camera::Rule::flam3, lost_);
    adapt_camera(flame);
    adapt_filters(flame);
    use_flam3s_tone(flame, lost_);
    drop_effects(flame, lost_);
    adapt_tone(flame.tone);
    adapt_orbits(flame.orbits, dialect_, lost_);
    adapt_parked(flame.extras);
    lose(flame.layers.size() > 1, "layers after the first");
    flame.layers.resize(1);
    adapt_layer(flame.layers.front(), flame.opacity_rule, flame.tracks);
    lose_stray_tracks(flame, lost_);
    if (is_flam3() && !flame.tracks.empty()) note_woken_strangers(flame);
    flame.opacity_rule = dialect_.defaults.opacity_rule;
    drop_lacking(flame, dialect_.defaults, dialect_, lost_);
  }

 private:
  bool is_flam3() const { return dialect_.flavor == Flavor::flam3; }
  bool is_fractorium() const { return dialect_.flavor == Flavor::fractorium; }
  bool is_apophysis() const { return dialect_.flavor == Flavor::apophysis; }

  void lose(bool is_lost, std::string_view what) {
    if (is_lost) lost_.emplace(what);
  }
  template <class Value>
  void force(Value& value, const Value& only, std::string_view what) {
    lose(value != only, what);
    value = only;
  }

  void adapt_camera(Flame& flame) {
    Camera& camera = flame.camera;
    if (dialect_.clamps && camera.zoom < 0) fold_zoom(flame);
    if (!dialect_.has_depth) camera.z = 0;
  }

  void adapt_filters(Flame& flame) {
    Filter& filter = flame.filter;
    const Filter::Style style = dialect_.defaults.filter.style;
    if (is_apophysis()) force(filter.shape, FilterShape::gaussian, "filter_shape");
    if (is_apophysis() && filter.style == Filter::Style::fractorium && filter.radius == 0 &&
        flame.supersample % 2 == 0) {
      lose(true, "a filter of 0");
      filter.style = style;
    }
    use_filter_style(flame, style, lost_);
    if (is_apophysis()) filter.shape = FilterShape::gaussian;
    if (dialect_.has_estimator) return;
    lose(flame.estimator.radius > 0, "density estimation");
    flame.estimator = dialect_.defaults.estimator;
  }

  /// A program that does not know the switch would draw what it hides.
  void adapt_parked(Extras& extras) {
    const auto drop = [&](std::string_view start, std::string_view what) {
      lose(std::erase_if(extras.elements, [&](const std::string& xml) { return xml.starts_with(start); }) > 0, what);
    };
    drop("<layer", "hidden layers");
    if (!is_apophysis()) drop("<finalxform", "a final xform that is switched off");
  }

  void adapt_dormant(Xform& xform) {
    forget_superseded(xform);
    std::vector<Variation> kept;
    for (Variation& variation : xform.dormant) {
      const bool fits = variation.formula.empty() && std::ranges::count(kept, staged_name(variation), staged_name) == 0;
      lose(!fits, staged_name(variation) + ", which has no weight");
      set_flavor(variation, dialect_.flavor);
      variation.added = false;
      if (fits) kept.push_back(variation);
    }
    xform.dormant = kept;
  }

  void adapt_tone(Tone& tone) {
    const Tone& theirs = dialect_.defaults.tone;
    tone.brightness *= tone.exposure / theirs.exposure;
    tone.exposure = theirs.exposure;
    if (const double ratio = tone.output_gain / theirs.output_gain; !is_slight_gain(ratio)) {
      lost_.insert("the white level");
      for (double* channel : {&tone.background.r, &tone.background.g, &tone.background.b}) *channel *= ratio;
    }
    tone.output_gain = theirs.output_gain;
    tone.background.a = 1;
    for (Curve& curve : tone.curves) {
      if (dialect_.has_depth && curve.kind == dialect_.curve_kind) continue;
      lose(!curve.points.empty(), "colour curves");
      curve = {};
    }
  }

  void adapt_palette(Palette& palette) {
    constexpr std::size_t usual_size = 256;
    const std::vector<Color> colors = palette.colors;
    if (colors.size() < usual_size || (colors.size() > usual_size && !is_fractorium())) {
      lost_.insert(fmt::format("a palette of {} colours", colors.size()));
      palette.colors.resize(usual_size);
      for (std::size_t i = 0; i < usual_size; ++i) {
        const std::size_t last = colors.size() - 1;
        const double place = static_cast<double>(i * last) / (usual_size - 1);
        const auto below = static_cast<std::size_t>(place);
        palette.colors[i] = palette.mode == Palette::Mode::step
                                ? colors[i * colors.size() / usual_size]
                                : mix(colors[below], colors[std::min(below + 1, last)], place - below);
      }
    }
    palette.span = dialect_.palette_span;
    for (const Color& c : colors)
      lose(std::max({c.r, c.g, c.b}) > c.a + 1e-9, "palette colours brighter than their alpha");
    if (!is_apophysis()) return;
    palette.mode = Palette::Mode::step;
    for (Color& color : palette.colors) {
      for (double* channel : {&color.r, &color.g, &color.b}) *channel = std::round(*channel * 255) / 255;
      force(color.a, 1.0, "transparent palette colours");
    }
  }

  void adapt_layer(Layer& layer, OpacityRule rule, std::vector<Track>& motions) {
    drop_effects(layer, lost_);
    drop_lacking(layer, {}, dialect_, lost_);
    force(layer.name, {}, "the layer's name");
    force(layer.extras, {}, "the layer's other settings");
    force(layer.weight, 1.0, "the layer's weight");
    force(layer.density, 1.0, "the layer's density");
    const Palette::Span span = layer.palette.span;
    const bool rounds = span == Palette::Span::nearest && layer.palette.mode == Palette::Mode::step;
    adapt_palette(layer.palette);
    const std::size_t size = layer.palette.colors.size();
    const double steps = steps_in(dialect_.palette_span, size), color_scale = steps_in(span, size) / steps;
    // Colours are blended linearly, so scaling each xform's keeps every sample on the same entry of the palette.
    for (auto* list : {&layer.xforms, &layer.finals}) {
      for (Xform& xform : *list) {
        xform.color *= color_scale;
        if (rounds) xform.color += 0.5 / steps;
        drop_effects(xform, lost_);
        drop_lacking(xform, {}, dialect_, lost_);
      }
    }
    for (Track& motion : motions) motion.amount *= address_of(motion.path).rest == "color" ? color_scale : 1;
    for (Xform& xform : layer.xforms) {
      xform.opacity = convert_opacity(xform.opacity, rule, dialect_.defaults.opacity_rule);
      xform.xaos.resize(std::min(xform.xaos.size(), layer.xforms.size()));
      adapt_variations(xform);
    }
    lose(layer.finals.size() > 1, "final xforms after the first");
    layer.finals.resize(std::min<std::size_t>(layer.finals.size(), 1));
    for (Xform& xform : layer.finals) {
      adapt_variations(xform);
      if (is_flam3()) xform.animate = false;
    }
  }

  void note_woken_strangers(Flame flame) {
    drop_untracked_dormant(flame);
    for_each_xform(flame, [&](const Xform& xform) {
      for (const Variation& variation : xform.dormant)
        lose(!is_numbered(lower_case(written_name(variation, dialect_))), "the variation " + staged_name(variation));
    });
  }

  void drop_formulas(std::vector<Variation>& list) {
    for (const Variation& variation : list) lose(!variation.formula.empty(), "the custom variation " + variation.name);
    std::erase_if(list, [](const Variation& variation) { return !variation.formula.empty(); });
  }

  void adapt_variations(Xform& xform) {
    if (!dialect_.passes_through) keep_passing_through(xform);
    drop_formulas(xform.variations);
    spell_out_dropped_depth(xform.variations);
    std::vector<Variation> kept;
    for (Variation& variation : xform.variations) {
      if (!dialect_.has_depth && variation.name == "flatten") continue;
      if (!dialect_.has_depth && variation.name == "linear3D") variation.name = "linear";
      adapt_variation(variation);
      const auto twin = std::ranges::find(kept, staged_name(variation), staged_name);
      if (twin == kept.end()) {
        kept.push_back(std::move(variation));
      } else if (variation.name == "linear" && variation.stage == Stage::regular) {
        twin->weight += variation.weight;
      } else {
        lose(variation.name != "flatten", "a second " + staged_name(variation) + " in one xform");
      }
    }
    // It is read as the last of its stage.
    const auto flatten = std::ranges::find(kept, "flatten", staged_name);
    lose(flatten != kept.end() &&
             std::any_of(flatten + 1, kept.end(), [](auto& v) { return v.stage == Stage::regular; }),
         "flatten before other variations");
    xform.variations = kept;
    std::erase_if(kept, [](const Variation& variation) { return variation.weight == 0; });
    lose(dialect_.passes_through && passes_through(kept) && !passes_through(xform.variations),
         "the fall to the origin of an xform with pre variations alone");
    if (is_flam3()) xform.direct_color = 1;
    adapt_dormant(xform);
  }

  void adapt_variation(Variation& variation) {
    const bool is_foreign = variation.flavor != dialect_.flavor;
    if (variation.flavor == Flavor::jwildfire) {
      lose(formulas_differ(variation, dialect_.flavor), "jwildfire's formula for " + variation.name);
      set_flavor(variation, dialect_.flavor);
    }
    const variations::Definition& definition = variations::Catalog::builtin().at(variation.name);
    const std::string name = staged_name(variation);
    const std::string spelt = lower_case(written_name(variation, dialect_));

    lose((is_flam3() && !is_numbered(spelt)) || (definition.origin && is_foreign), "the variation " + name);
    lose(variation.weight == 0 && !formula::fades_with_weight(variation, dialect_.has_depth), name + " at weight 0");
    lose(dialect_.old_blurs && name == "pre_blur", "the pre form of blur");
    lose(dialect_.old_blurs && variation.name == "gaussian", "the variation gaussian, which is gaussian_blur there");
    lose(variation.added && !definition.adds_to_point && variation.stage != Stage::regular,
         "the stage priority of " + variation.name);
    variation.added = false;
    lose(
        formulas_differ(variation, dialect_.flavor),
        fmt::format("{}'s formula for {}", words::flavors[static_cast<std::size_t>(variation.flavor)], variation.name));
    for (const variations::Parameter& parameter : definition.parameters) {
      double& value = variation.parameters.try_emplace(parameter.name, parameter.default_value).first->second;
      lose(!is_flam3() && formula::takes_any_parameter(variation) && parameter.admit(value) != value,
           fmt::format("{}_{} of {}, which becomes {}", name, parameter.name, value, parameter.admit(value)));
      if (is_flam3() && variation.flavor != Flavor::flam3) value = parameter.admit(value);
      if (!is_flam3() || !flam3_lacks(variation.name, parameter.name)) continue;
      // The others do nothing to a flat picture.
      lose(variation.name == "log" && value != parameter.default_value, "log_base");
      value = parameter.default_value;
    }
    variation.flavor = dialect_.flavor;
  }

  const Dialect& dialect_;
  std::set<std::string>& lost_;
};

}  // namespace

double steps_in(Palette::Span span, std::size_t entries) {
  const int fewer = span == Palette::Span::nearest ? 2 : span == Palette::Span::gaps ? 1 : 0;
  return std::max(static_cast<double>(entries) - fewer, 0.0);
}

void adapt_orbits(Orbits& orbits, const Dialect& dialect, std::set<std::string>& lost) {
  const Orbits &theirs = dialect.defaults.orbits, &jwildfires = dialect_named("jwildfire").defaults.orbits;
  // The programs' own ways with a new or a bad point draw nearly all flames alike, so only a chosen one is missed.
  if (std::isfinite(orbits.escape_radius) && orbits.escape_radius != Orbits{}.escape_radius)
    lost.insert("the escape radius");
  orbits.escape_radius = theirs.escape_radius;
  const bool is_jwildfires = orbits.restart_wait == jwildfires.restart_wait;
  if (orbits.fuse == (is_jwildfires ? jwildfires : Orbits{}).fuse) orbits.fuse = theirs.fuse;
  if (is_jwildfires || orbits.restart_wait == 0) orbits.restart_wait = theirs.restart_wait;
  orbits.hiding_lasts = theirs.hiding_lasts;
  if (dialect.flavor == Flavor::fractorium) return;
  if (std::abs(std::log2(static_cast<double>(orbits.length) / theirs.length)) > 0.5) lost.insert("sub_batch_size");
  orbits.length = theirs.length;
}

Flame adapt(Flame flame, const Dialect& dialect, std::set<std::string>& lost) {
  if (dialect.jwildfire) {
    adapt_with_curves(flame, lost);
  } else if (!dialect.exact) {
    Adapter(dialect, lost).adapt(flame);
  }
  return flame;
}

}  // namespace flambeau::format
